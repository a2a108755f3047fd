"""The flags that the commands share, and the fit that they describe."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.method.removals import REMOVALS
from sif_core.method.settings import C0_SOURCES, MAX_COMPONENTS, Settings
from sif_core.method.weights import WEIGHTINGS
from sif_core.neural.transformer import Transformer
from sif_core.pipeline.cautions import check_and_warn
from sif_core.pipeline.fit import Fit
from sif_core.pipeline.frequencies import FrequencySource
from sif_core.pipeline.matrix_cautions import reason_to_keep_c0
from sif_core.pipeline.result import Result
from sif_core.pipeline.sources import MatrixSource, Source, WordSource
from sif_core.pipeline.stage_keys import Inputs
from sif_core.readers.embeddings import EmbeddingsFile
from sif_core.store.loading import open_frequencies, open_vectors
from sif_core.store.origin import origin_of
from sif_core.store.saved_fits import EmbeddingsFit, SavedFit, fit_to_bytes, read_fit
from sif_core.store.writing import FIT, check_target, replacing
from sif_core.text.languages import LANGUAGES
from sif_ui.cli import model
from sif_ui.cli.console import progress, tell, warn
from sif_ui.cli.reading import FILE, Reading, reading_flags, with_flags

TARGET = click.Path(dir_okay=False, path_type=Path)
_OVERRULE = {
    "source": "--vectors builtin",
    "frequencies": "--frequencies en",
    "saved": "--force-fit",
}

FORCE_FIT_FLAG = click.option(
    "--force-fit", is_flag=True, help="Use --fit even if the embeddings seem another model's."
)
method_flags = with_flags(
    click.option(
        "--vectors",
        metavar="NAME|PATH",
        help="builtin (the default), a name in your library, or a file.",
    ),
    model.FLAG,
    model.LAYER_FLAG,
    model.PROMPT_FLAG,
    click.option(
        "--limit", type=click.IntRange(1), metavar="N", help="Use only the vectors' first N words."
    ),
    click.option(
        "--frequencies",
        metavar="SOURCE",
        help="p(w): a language code, a counts file, corpus or zipf. Default: the vectors' own.",
    ),
    click.option("-a", type=float, help="The a of a/(a + p(w)). Default 0.001."),
    click.option("--weighting", type=click.Choice(WEIGHTINGS, False), help="Default sif."),
    click.option(
        "--components",
        "n_components",
        type=click.IntRange(0, MAX_COMPONENTS),
        help="Directions to remove; 0 turns removal off. Default 1.",
    ),
    click.option("--removal", type=click.Choice(REMOVALS, False), help="Default project."),
    click.option(
        "--c0-from",
        type=click.Choice(C0_SOURCES, False),
        help="Default auto: the language for under 10 sentences or one topic, else the sentences.",
    ),
    click.option("--save-fit", type=TARGET, help="Save the fit to this file."),
    click.option("--fit", type=FILE, help="Use a saved fit instead of fitting."),
    FORCE_FIT_FLAG,
)
sentence_flags = with_flags(reading_flags, method_flags)


@dataclass(frozen=True)
class MethodOptions:
    """None stands for a flag that was not given."""

    vectors: str | None = None
    limit: int | None = None
    frequencies: str | None = None
    a: float | None = None
    weighting: str | None = None
    n_components: int | None = None
    c0_from: str | None = None
    removal: str | None = None
    save_fit: Path | None = None
    fit: Path | None = None
    force_fit: bool = False
    model: str | None = None
    layer: int | None = None
    prompt: str | None = None
    query_prompt: str | None = None
    embeddings: Path | None = None
    other_weightings: bool = True  # the command may try some besides the chosen one
    keeps_layers: bool = False  # the command looks into every layer of a model

    def __post_init__(self) -> None:
        for_words = ("vectors", "limit", "frequencies", "c0_from")
        if self.embeddings:
            self._refuse(
                (*for_words, "model", "a", "weighting"),
                "{} does not apply to finished embeddings; leave it out, or leave out "
                "--embeddings.",
            )
        if self.model is None:
            self._refuse(
                ("layer", "prompt", "query_prompt"), "{} is for a transformer; give --model too."
            )
        else:
            self._refuse(
                for_words,
                "{} is for word vectors; leave it out, or leave out --model. A model's p(w) and c0 "
                "always come from the sentences.",
            )
        if self.fit and (self._given_settings or self.frequencies):
            raise SIFError(
                "A saved fit sets -a, --weighting, --components, --removal, --c0-from and "
                "--frequencies; leave them out, or leave out --fit."
            )
        if self.force_fit and not self.fit:
            raise SIFError("--force-fit is for a saved fit; give --fit too.")
        Settings(**self._given_settings)  # refuse a bad -a before any long work

    def _refuse(self, names: Iterable[str], message: str) -> None:
        """Refuse the first of these flags that would have to be ignored."""
        harmless = {"weighting": ("none",), "c0_from": ("auto", "sentences")}
        for name in names:
            if getattr(self, name) not in (None, *harmless.get(name, ())):
                flag = "-a" if name == "a" else "--" + name.replace("_", "-")
                raise SIFError(message.format(f"{flag} language" if name == "c0_from" else flag))

    @property
    def _given_settings(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(Settings)}
        return {name: value for name, value in values.items() if value is not None}

    @cached_property
    def saved(self) -> SavedFit | EmbeddingsFit | None:
        return read_fit(self.fit) if self.fit else None

    @cached_property
    def settings(self) -> Settings:
        if self.saved:
            return self.saved.settings
        given = self._given_settings
        return Settings(**given) if self.model is None else model.settings_from(given)

    @cached_property
    def transformer(self) -> Transformer:
        """--model, with the layer and prompts of the flags, the saved fit, or the model."""
        if isinstance(self.saved, SavedFit):
            raise SIFError("This fit is for word vectors; leave out --model.")
        layer = self.saved.layer if self.saved and self.layer is None else self.layer
        source = model.source(self.model or "", self.settings, self.other_weightings, layer)
        source.keeps_layers = self.keeps_layers
        if self.saved and (fitted := self.saved.model):
            source = source.with_prompts(fitted.prompt, fitted.query_prompt)
        return source.with_chosen(self.prompt, self.query_prompt)

    @cached_property
    def source(self) -> Input[Source]:
        if self.model is not None:
            return Input(self.transformer, self.model, Path(self.model).name)
        name = self.vectors or "builtin"
        saved = self.saved if isinstance(self.saved, SavedFit) else None
        if saved and self.vectors is None and self.limit is None:
            table, origin = saved.locate()
            name = origin.vectors or name
        else:
            limit = self.limit or (saved.origin.limit if saved else None)
            with progress("Reading the vectors") as report:
                table, notes = open_vectors(name, limit, report)
                table = saved.as_fitted(table, name) if saved else table
            tell(notes)
        label = "Built-in" if name == "builtin" else Path(name).name
        return Input(WordSource(table), name, label, assumed=not self.vectors)

    @property
    def frequency_code(self) -> str:
        """--frequencies, or else what suits the vectors."""
        return self.frequencies or self.source.value.default_frequencies

    @cached_property
    def word_counts(self) -> FrequencySource:
        return open_frequencies(self.frequency_code)

    def result(
        self, corpus: Corpus, embeddings: EmbeddingsFile | None = None, queries: Sequence[str] = ()
    ) -> Result:
        """What the flags ask for, on these sentences. Nothing is computed yet."""
        sentences = Input(corpus, label=corpus.name)
        source: Input[Source]
        if embeddings:
            source = Input(MatrixSource(embeddings.matrix), str(self.embeddings), embeddings.name)
            frequencies: Input[FrequencySource] = Input("corpus")
        else:
            source, code = self.source, self.frequency_code
            label = f"{LANGUAGES[code]} (wordfreq)" if code in LANGUAGES else Path(code).name
            frequencies = Input(self.word_counts, code, label, assumed=not self.frequencies)
        has_saved_prompts = isinstance(self.saved, EmbeddingsFit) and self.saved.model
        if queries and self.model is not None and self.prompt is None and not has_saved_prompts:
            source = replace(source, value=self.transformer.for_search(corpus.sentences, queries))
        saved = (
            Input(self.saved.on(source.value), assumed=not self.force_fit) if self.saved else None
        )
        result = Result(Inputs(sentences, source, frequencies, saved), self.settings)
        is_asked = self._given_settings.keys() & {"n_components", "removal", "c0_from"}
        if self.settings.n_components and not is_asked and (reason := reason_to_keep_c0(result)):
            tell([f"{reason.text} Give --components 1 to remove it all the same."])
            return result.without_removal
        return result

    def save(self, fit: Fit, search: dict[str, float] | None = None) -> None:
        """Carry out --save-fit. It follows the work, so a failed command keeps an older fit."""
        if not self.save_fit:
            return
        origin = None
        if isinstance(self.saved, SavedFit):
            origin = self.saved.origin.moved_to(self.vectors)
        elif fit.source.has_words:
            origin = origin_of(self.vectors or "builtin", self.limit, self.frequency_code)
        elif not fit.removed and self.n_components is None and not self.saved:
            warn("The saved fit removes nothing. Add --components 1 to remove c0.")
        if isinstance(self.saved, EmbeddingsFit):
            data = replace(self.saved, search=search or self.saved.search).to_bytes()
        else:
            data = fit_to_bytes(fit, origin, search)
        with replacing(self.save_fit, FIT) as file:
            file.write(data)

    def check_targets(self, *files: Path | None, out: Path | None = None) -> None:
        """Refuse, before any work, an output that would destroy a file or cannot be written."""
        if out and self.save_fit and out.resolve() == self.save_fit.resolve():
            raise SIFError("--out and --save-fit name the same file; give each its own.")
        named = (*files, self.embeddings, self.vectors, self.frequencies, self.fit)
        inputs = [Path(os.path.expanduser(name)) for name in named if name]  # noqa: PTH111 (Path's may raise)
        if self.save_fit:
            check_target(self.save_fit, FIT, inputs)
        if out:
            check_target(out, kind_of(out), inputs)


def kind_of(out: Path) -> str:
    return {".htm": ".html"}.get(out.suffix.lower(), out.suffix.lower())


def require_web_page(out: Path | None) -> None:
    if out and kind_of(out) != ".html":
        raise SIFError(f"{out.name} is not a web page; end it in .html.")


def check(result: Result) -> Fit:
    """Refuse numbers that would be wrong, and print the cautions."""
    return check_and_warn(result, _OVERRULE)


@contextmanager
def read_and_fit(out: Path | None = None, **flags: Any) -> Iterator[Result]:
    """Print results after the block: the fit is saved as it ends, and `head` may stop a command."""
    reading = Reading.take(flags)
    options = MethodOptions(**flags, embeddings=reading.embeddings, other_weightings=False)
    options.check_targets(reading.file, out=out)
    corpus, embeddings = reading.read()
    result = encode_and_check(options, corpus, embeddings)
    yield result
    options.save(result.fit)


def encode_and_check(
    options: MethodOptions,
    corpus: Corpus,
    embeddings: EmbeddingsFile | None,
    queries: Sequence[str] = (),
) -> Result:
    result = options.result(corpus, embeddings, queries)
    tell(f"The model runs with {phrase}." for phrase in result.source.describe_prompts())
    with progress("Encoding the sentences") as report:
        result = result.with_inputs(encoding=Input(result.source.encode(corpus.sentences, report)))
    fit = check(result)
    whose = "the language" if fit.c0_from == "language" else f"{fit.n_sentences:,} sentences"
    whose = f"{whose} (saved fit)" if options.fit else whose
    tell([f"Sentences: {len(corpus):,}. c0 is from {whose}."])
    if not embeddings and (blank := len(corpus) - result.encoded.n_usable):
        why = "no word that has a vector" if result.source.has_words else "no vector"
        warn(f"Sentences with {why}: {blank:,}. Their embeddings are zero.")
    return result
