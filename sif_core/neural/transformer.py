"""A transformer as a source of vectors."""

from collections.abc import Iterator, Sequence
from copy import copy
from threading import Lock
from typing import Any, Self

import numpy as np

from sif_core.base.progress import Progress, reporting
from sif_core.base.wording import shortened
from sif_core.fast.states import TOKEN_COUNTS, TokenStates
from sif_core.neural import cautions
from sif_core.neural.models import MODELS, Model, card, full_name, load
from sif_core.neural.prompts import Prompts, usual_prompts
from sif_core.pipeline.sources import ModelIdentity, Source

_BATCH_SENTENCES = 32
_BATCH_CHARACTERS = 4000  # bounds a batch's memory, and the wait for a cancellation
# Saved fits know their model by its embedding of this sentence. Never change it.
_PROBE = "The quick brown fox jumps over the lazy dog."

_running = Lock()  # A tokenizer holds its settings as state, so two threads cannot share one.


class Transformer(Source):
    """A model's own embeddings only. The model is loaded when text is first encoded."""

    noun = "embeddings"
    has_weights = False
    lacks = "This model gives one vector a sentence, and none for its words."
    checks = cautions.CHECKS

    def __init__(
        self,
        name: str,
        vocabulary: int,
        dimensions: int,
        language: str | None,
        usual: Prompts | None = None,
    ) -> None:
        self.name, self.vocabulary, self.dimensions = name, vocabulary, dimensions
        self.language, self.usual = language, usual or usual_prompts(name)
        self.prompt = self.usual.text  # put before every text; None is the model's own default
        self.query_prompt = self.usual.query  # put before a query; None is the same as `prompt`

    def with_chosen(self, prompt: str | None, query_prompt: str | None = None) -> Self:
        """With the user's prompts, where they gave any. Queries follow any but the usual ones."""
        is_usual = prompt is None or prompt in (self.usual.text, self.usual.document)
        if query_prompt is None and is_usual:
            query_prompt = self.query_prompt
        return self.with_prompts(self.prompt if prompt is None else prompt, query_prompt)

    def for_search(self, documents: Sequence[str], queries: Sequence[str]) -> Self:
        return self.with_prompts(self.usual.for_documents(documents, queries), self.query_prompt)

    def describe_prompts(self) -> list[str]:
        """Phrases for a caption. A model that asks for no prompt, and gets none, has none."""
        if self.query_prompt not in (None, self.prompt):
            return [f"{_named(self.prompt)}, and {_named(self.query_prompt)} for queries"]
        return [_named(self.prompt)] if self.prompt or self.usual.text else []

    def with_prompts(self, prompt: str | None, query_prompt: str | None = None) -> Self:
        changed = copy(self)
        changed.prompt, changed.query_prompt = prompt, query_prompt
        return changed

    def for_queries(self) -> Self:
        return self if self.query_prompt is None else self.with_prompts(self.query_prompt)

    def identify(self) -> ModelIdentity:
        model = load(self.name)
        with _running:
            probe = model.encode(_PROBE, prompt="", show_progress_bar=False)
        return ModelIdentity(self.name, probe.tolist(), self.prompt, self.query_prompt)

    def could_be(self, model: ModelIdentity) -> bool:
        """Judge by the numbers: a model may be moved, and a folder may be trained further."""
        difference = np.subtract(self.identify().probe, model.probe)
        return bool(np.linalg.norm(difference) <= 1e-3 * np.linalg.norm(model.probe))

    def encode(self, sentences: Sequence[str], progress: Progress | None = None) -> TokenStates:
        """Run the model once on each distinct sentence, longest first, so batches pad little."""
        model, texts = load(self.name), _distinct(sentences)
        own = np.zeros((len(texts) + 1, self.dimensions), np.float32)  # The last row is for blanks.
        tokens, lengths = np.zeros(len(own), TOKEN_COUNTS), np.zeros(len(own), np.int64)
        ids, states = bytearray(), bytearray()  # These grow in place; joining arrays would copy.
        options = {"prompt": self.prompt, "show_progress_bar": False}
        pools_prompt = all(getattr(module, "include_prompt", True) for module in model)
        batches = list(_batches(texts))
        for at in reporting(batches, progress, [sum(map(len, texts[at])) for at in batches]):
            batch = [_whole_characters(text) for text in texts[at]]
            with _running:
                tokens[at] = _count_tokens(model, batch, self.prompt)
                if not self.has_weights:
                    own[at] = model.encode(batch, **options)
                    continue
                outputs = model.encode(batch, output_value=None, **options)
            for i, output in enumerate(outputs, at.start):
                first = 0 if pools_prompt else output.get("prompt_length", 0)
                kept = output["attention_mask"].nonzero()[first:, 0]
                own[i], lengths[i] = output["sentence_embedding"].cpu().numpy(), len(kept)
                ids += output["input_ids"][kept].long().cpu().numpy().tobytes()
                states += output["token_embeddings"][kept].float().cpu().numpy().tobytes()
        place = {text: i for i, text in enumerate(texts)}
        rows = np.array([place.get(text, len(texts)) for text in sentences], np.intp)
        return TokenStates(
            own[rows],
            tokens[rows],
            (np.cumsum(lengths) - lengths)[rows],
            lengths[rows],
            np.frombuffer(ids, np.int64),
            np.frombuffer(states, np.float32).reshape(-1, self.dimensions),
            self.vocabulary,
            _limit(model),
            tuple(type(module).__name__ for module in [*model][1:] if [*module.parameters()]),
        )


class WeightedTransformer(Transformer):
    """Keeps every token's state too, so that a weighting can be applied afterwards."""

    has_weights = True
    lacks = "A transformer's tokens have no fixed vectors: each depends on its sentence."

    @classmethod
    def of(cls, model: Model) -> "WeightedTransformer":
        return cls(model.name, model.vocabulary, model.dimensions, "en")

    def bytes_for(self, sentences: Sequence[str]) -> int:
        """The size of what `encode` returns, found by tokenising alone."""
        model, texts, tokens = load(self.name), _distinct(sentences), 0
        for at in _batches(texts):
            with _running:
                counts = _count_tokens(model, [*map(_whole_characters, texts[at])], self.prompt)
            tokens += int(np.minimum(counts["all"], _limit(model)).sum())
        return tokens * (4 * self.dimensions + 16) + len(sentences) * (4 * self.dimensions + 34)


def open_model(name: str, weights: bool = True) -> Transformer:
    """Load any hub name or folder. Token states take about 15 times the memory of embeddings,
    so they are kept only if `weights` are wanted and the model's states can stand in for them."""
    name = full_name(name)
    model, language = load(name), _language(name)
    usual = usual_prompts(name, model.prompts)
    with _running:
        dimensions = len(model.encode(_PROBE, show_progress_bar=False))
        if weights and hasattr(model.tokenizer, "pad_token"):
            states = model.encode(_PROBE, output_value=None, show_progress_bar=False)
            if "token_embeddings" in states and states["token_embeddings"].shape[-1] == dimensions:
                return WeightedTransformer(name, len(model.tokenizer), dimensions, language, usual)
    return Transformer(name, 0, dimensions, language, usual)


def _language(name: str) -> str | None:
    """The language of a model whose card names exactly one."""
    if any(row.name == name for row in MODELS.values()):
        return "en"
    stated = card(name).get("language")
    only = stated[0] if isinstance(stated, list) and len(stated) == 1 else stated
    return only if isinstance(only, str) and len(only) == 2 else None


def _named(prompt: str | None) -> str:
    return f"prompt “{shortened(prompt, 60)}”" if prompt else "no prompt"


def _distinct(sentences: Sequence[str]) -> list[str]:
    return sorted(filter(str.strip, dict.fromkeys(sentences)), key=len, reverse=True)


def _batches(texts: list[str]) -> Iterator[slice]:
    start = 0
    while start < len(texts):
        size = min(_BATCH_SENTENCES, max(1, _BATCH_CHARACTERS // len(texts[start])))
        yield slice(start, min(start + size, len(texts)))
        start += size


def _whole_characters(text: str) -> str:
    """Replace half of an emoji, cut off by some other program. Tokenizers refuse it."""
    return text.encode(errors="replace").decode()


def _limit(model: Any) -> int:
    """The most tokens that the model reads. A static model keeps its limit in its tokenizer."""
    truncation = getattr(model.tokenizer, "truncation", None) or {}
    return int(min(truncation.get("max_length") or model.max_seq_length or 2**30, 2**30))


def _count_tokens(model: Any, texts: list[str], prompt: str | None) -> np.ndarray:
    """TOKEN_COUNTS of each text, or zeros if the model's tokenizer is of an unknown kind."""
    tokenizer, counts = model.tokenizer, np.zeros(len(texts), TOKEN_COUNTS)
    prompt = model.prompts.get(model.default_prompt_name) or "" if prompt is None else prompt
    if hasattr(tokenizer, "pad_token"):
        # Ask the model itself, which may add a chat template as well as the prompt.
        uncut = {"text": {"truncation": False, "max_length": 2**30, "verbose": False}}
        whole = model.preprocess(texts, prompt=prompt, processing_kwargs=uncut)
        counts["all"] = whole["attention_mask"].sum(dim=1)
        ids = tokenizer(texts, add_special_tokens=False, verbose=False)["input_ids"]
        unknown = tokenizer.unk_token_id
    elif hasattr(tokenizer, "encode_batch"):  # a static model
        whole = tokenizer.encode_batch([prompt + text for text in texts], add_special_tokens=False)
        counts["all"] = [len(each) + sum(map(len, each.overflowing)) for each in whole]
        ids = [each.ids for each in tokenizer.encode_batch(texts, add_special_tokens=False)]
        unknown = tokenizer.token_to_id(getattr(tokenizer.model, "unk_token", None) or "<unk>")
    else:
        return counts
    counts["text"], counts["unknown"] = [*map(len, ids)], [each.count(unknown) for each in ids]
    return counts
