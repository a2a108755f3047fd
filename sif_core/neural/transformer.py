"""A transformer as a source of vectors."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from numbers import Integral
from typing import Any, Self

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.base.progress import Progress, reporting
from sif_core.base.wording import shortened
from sif_core.fast.layers import Layers
from sif_core.fast.states import TOKEN_COUNTS, TokenStates
from sif_core.neural import cautions, running
from sif_core.neural.head import load_head
from sif_core.neural.hidden_states import HIDDEN_STATES, LayerSums, sampled_rows
from sif_core.neural.models import MODELS, Model, card, full_name, load
from sif_core.neural.prompts import Prompts, usual_prompts
from sif_core.pipeline.sources import ModelIdentity, Source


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
        self.layer = None
        self.keeps_layers = False  # `encode` also sums up every layer, for the analysis of c₀

    @property
    def space(self) -> str:
        return self.name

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
        with running.LOCK:
            probe = model.encode(running.PROBE, prompt="", show_progress_bar=False)
        return ModelIdentity(self.name, probe.tolist(), self.prompt, self.query_prompt, self.layer)

    def could_be(self, model: ModelIdentity) -> bool:
        """Judge by the numbers: a model may be moved, and a folder may be trained further."""
        if len(probe := self.identify().probe) != len(model.probe):
            return False
        difference = np.subtract(probe, model.probe)
        return bool(np.linalg.norm(difference) <= 1e-3 * np.linalg.norm(model.probe))

    def encode(self, sentences: Sequence[str], progress: Progress | None = None) -> TokenStates:
        """Run the model once on each distinct sentence, longest first, so batches pad little."""
        model, texts = load(self.name), running.distinct_texts(sentences)
        own = np.zeros((len(texts) + 1, self.dimensions), np.float32)  # The last row is for blanks.
        tokens, lengths = np.zeros(len(own), TOKEN_COUNTS), np.zeros(len(own), np.int64)
        ids, states = bytearray(), bytearray()  # These grow in place; joining arrays would copy.
        sums = self._layer_sums(model, sentences) if self.keeps_layers else None
        batches = list(running.batches_of(texts))
        for at in reporting(batches, progress, [sum(map(len, texts[at])) for at in batches]):
            batch = [running.whole_characters(text) for text in texts[at]]
            with running.LOCK:
                tokens[at] = running.count_tokens(model, batch, self.prompt)
                if not (self.has_weights or sums or self.layer is not None):
                    own[at] = model.encode(batch, prompt=self.prompt, show_progress_bar=False)
                    continue
                outputs = running.outputs_of(
                    model, batch, self.prompt, bool(sums) or self.layer is not None
                )
            for i, output in enumerate(outputs, at.start):
                if self.layer is None:
                    own[i], found = output["sentence_embedding"], output["token_embeddings"]
                else:
                    found = output[HIDDEN_STATES][:, self.layer]
                    own[i] = found.sum(axis=0) / max(1, len(found))
                if self.has_weights:
                    lengths[i] = len(found)
                    ids += output["input_ids"].tobytes()
                    states += found.tobytes()
                if sums:
                    sums.add(texts[i], output["input_ids"], output[HIDDEN_STATES])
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
            running.token_limit(model),
            running.later_layers(model) if self.layer is None else (),
            self._layers(model, sums) if sums else None,
        )

    def _layer_sums(self, model: Any, sentences: Sequence[str]) -> LayerSums | None:
        """Count the tokens first, so that only the commonest ones' states need to be summed."""
        if (shape := running.hidden_shape(model)) is None:
            return None
        sample = [running.whole_characters(sentences[row]) for row in sampled_rows(len(sentences))]
        texts, counts = sorted(filter(str.strip, sample), key=len, reverse=True), Counter[int]()
        for at in running.batches_of(texts):
            with running.LOCK:
                found = model.preprocess(
                    texts[at], prompt=running.prompt_in_use(model, self.prompt)
                )
            counts.update(found["input_ids"][found["attention_mask"].bool()].tolist())
        return LayerSums(sentences, counts, shape)

    def _layers(self, model: Any, sums: LayerSums) -> Layers:
        with running.LOCK:
            head = load_head(self.name, self.language)
            return sums.finish(model.tokenizer, running.prompt_in_use(model, self.prompt), head)


class WeightedTransformer(Transformer):
    """Keeps every token's state too, so that a weighting can be applied afterwards."""

    has_weights = True
    lacks = "A transformer's tokens have no fixed vectors: each depends on its sentence."

    @classmethod
    def of(cls, model: Model) -> "WeightedTransformer":
        return cls(model.name, model.vocabulary, model.dimensions, "en")

    def bytes_for(self, sentences: Sequence[str]) -> int:
        """The size of what `encode` returns, found by tokenising alone."""
        model, texts, tokens = load(self.name), running.distinct_texts(sentences), 0
        for at in running.batches_of(texts):
            with running.LOCK:
                counts = running.count_tokens(
                    model, [*map(running.whole_characters, texts[at])], self.prompt
                )
            tokens += int(np.minimum(counts["all"], running.token_limit(model)).sum())
        return tokens * (4 * self.dimensions + 16) + len(sentences) * (4 * self.dimensions + 34)


def open_model(name: str, weights: bool = True, layer: int | None = None) -> Transformer:
    """Load any hub name or folder. Token states take about 15 times the memory of embeddings,
    so they are kept only if `weights` are wanted and the model's states can stand in for them."""
    name = full_name(name)
    model, language = load(name), _language(name)
    usual = usual_prompts(name, model.prompts)
    if layer is None:
        with running.LOCK:
            dimensions = len(model.encode(running.PROBE, show_progress_bar=False))
            weights = weights and running.width_of_states(model) == dimensions
    else:
        dimensions = _width_of_layer(model, name, layer)
    kind, vocabulary = (WeightedTransformer, len(model.tokenizer)) if weights else (Transformer, 0)
    source = kind(name, vocabulary, dimensions, language, usual)
    source.layer = None if layer is None else int(layer)
    return source


def _width_of_layer(model: Any, name: str, layer: int) -> int:
    if (shape := running.hidden_shape(model)) is None:
        raise SIFError(
            f"The model {name!r:.200} gives no hidden states, so it has no layer to choose. Leave "
            "out the layer to get its own embedding."
        )
    if not (isinstance(layer, Integral) and 0 <= int(layer) < shape[0]):
        raise SIFError(
            f"The model {name!r:.200} has no layer {layer!r}. Choose one from 0, the embedding "
            f"layer, to {shape[0] - 1}."
        )
    return shape[1]


def _language(name: str) -> str | None:
    """The language of a model whose card names exactly one."""
    if any(row.name == name for row in MODELS.values()):
        return "en"
    stated = card(name).get("language")
    only = stated[0] if isinstance(stated, list) and len(stated) == 1 else stated
    return only if isinstance(only, str) and len(only) == 2 else None


def _named(prompt: str | None) -> str:
    return f"prompt “{shortened(prompt, 60)}”" if prompt else "no prompt"
