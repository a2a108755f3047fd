"""Transformers in the app: a fixed list, run as background jobs within the memory budget.

A page just asks its result for numbers. If the model has not run on those sentences yet, `encode`
starts a job and raises `Pending`, and the page shows the job in place of its numbers.
"""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from sif_core.base.corpus import Corpus
from sif_core.base.inputs import Input
from sif_core.base.progress import Progress
from sif_core.base.wording import counted
from sif_core.fast.layers import MOST_SENTENCES, Layers
from sif_core.fast.states import TokenStates
from sif_core.neural import extra
from sif_core.neural.hidden_states import size_of_layers
from sif_core.neural.models import MODELS, Model, load
from sif_core.neural.prompts import PASSAGE, QUERY
from sif_core.neural.transformer import WeightedTransformer
from sif_core.pipeline.sources import ModelIdentity
from sif_core.store.home import offline
from sif_core.store.saved_fits import EmbeddingsFit
from sif_ui import runtime
from sif_ui.state import budget, jobs
from sif_ui.state.cache import weight
from sif_ui.state.settings import LAYER, OWN, PROMPT, VECTORS, WEIGHTING
from sif_ui.state.visitor import visitor

PREFIX = "model:"  # of a model's code among the vectors; no name in the library has a colon
PROMPTS = {"query": QUERY, "passage": PASSAGE, "none": ""}  # by their codes in a link
WAIT_SECONDS = 1.0  # a job that ends this soon is never shown
QUICK_SENTENCES = 100  # so few do not queue behind other jobs

_loaded: WeakValueDictionary[str, Any] = WeakValueDictionary()  # those that the budget counts


def choices() -> dict[str, str]:
    """Code → label of the models that can run here."""
    usable = [
        m for m in MODELS.values() if extra.installed() and (not offline() or m.is_downloaded)
    ]
    return {PREFIX + m.code: f"{m.label} model ({m.megabytes} MB)" for m in reversed(usable)}


def named(code: str) -> Model | None:
    return MODELS.get(code.removeprefix(PREFIX)) if code.startswith(PREFIX) else None


def layer_choices(model: Model) -> dict[str, str]:
    layers = {str(layer): f"Layer {layer}" for layer in range(model.last_layer + 1)}
    return {OWN: "The model's own embedding"} | layers | {"0": "Layer 0, the embedding layer"}


def follow_choice(has_words: bool) -> None:
    """A model starts with its own embedding, and word vectors start with SIF's weights.

    This holds however the choice is made. A link that is opened anew keeps its weighting, unless
    that was meant for a model that is not here.
    """
    screen, is_model = visitor().screen, named(VECTORS.get()) is not None
    if not is_model:
        LAYER.reset()
    was_model, screen.model_chosen = screen.model_chosen, is_model
    if is_model and was_model is False and WEIGHTING.name not in screen.just_set:
        WEIGHTING.set("none")
    absent = is_model and has_words and VECTORS.name in screen.just_set
    leaves = absent or (was_model and not is_model)
    if leaves and WEIGHTING.get() == "none":
        WEIGHTING.reset()


@dataclass
class Pending(Exception):
    """The page needs a job that has not succeeded. There is none until a download is agreed to."""

    source: "InBackground"
    job: jobs.Job | None
    start: Callable[[], Any]


@dataclass(frozen=True, eq=False)
class _Held:
    """A job's result. The budget counts it while the job is kept, even if caches drop it."""

    states: TokenStates


class Budgeted(WeightedTransformer):
    """Refuses text whose token states would not fit. For use on a job's thread."""

    def __init__(self, model: Model) -> None:
        super().__init__(model.name, model.vocabulary, model.dimensions, "en")
        self.model = model

    def could_be(self, model: ModelIdentity) -> bool:
        """Judge by the name, as a rerun cannot wait for the model to load."""
        return model.name == self.name

    def encode(self, sentences: Sequence[str], progress: Progress | None = None) -> TokenStates:
        return self._run(sentences, progress).states

    def _run(self, sentences: Sequence[str], progress: Progress | None) -> _Held:
        label, weights = self.model.label, self.model.megabytes * 10**6
        if (loaded := _loaded.get(self.name)) is None:
            with budget.reserve(weights, label):
                loaded = load(self.name)
            if _loaded.get(self.name) is not loaded:  # unless another job has just counted it
                _loaded[self.name] = budget.hold(loaded, weights, label)
        d, what = self.dimensions, f"{label}, on {len(sentences):,} sentences,"
        size = self.bytes_for(sentences)
        layers = size_of_layers(len(sentences), size // (4 * d), self.model.last_layer + 1, d)
        with budget.reserve(size + layers * self.keeps_layers, what, beside=weights):
            states = WeightedTransformer.encode(self, sentences, progress)
        if states.layers:
            _count_layers(states.layers)
        return budget.hold(_Held(states), size, what, beside=weights)


def _count_layers(layers: Layers) -> None:
    """Count them once, however many cached results share them."""
    if layers.head and not budget.is_counted(layers.head):
        budget.count(layers.head, layers.head.size)
        budget.include(layers.head)
    budget.count(layers, weight(layers))
    budget.include(layers)


class InBackground(Budgeted):
    """The source of one rerun. A visitor keeps one corpus's job; caches keep the rest.

    Without weights, a layer's vectors come from the run that gave the model's own embedding.
    """

    def __init__(self, model: Model, sentences: Input[Corpus]) -> None:
        super().__init__(model)
        self._sentences = sentences
        self._held: _Held | None = None
        self.keeps_layers = True
        self.role = "current"  # or "pinned"; neither replaces the other's jobs

    def encode(self, sentences: Sequence[str], progress: Progress | None = None) -> TokenStates:
        if self.layer is None or self.has_weights or len(sentences) > MOST_SENTENCES:
            return self._states(self, sentences, progress)
        own = copy(self)
        own.layer, own.has_weights = None, True
        return self._states(own, sentences, progress).at_layer(self.layer)

    def _states(
        self, runner: Budgeted, sentences: Sequence[str], progress: Progress | None
    ) -> TokenStates:
        is_corpus = sentences is self._sentences.value.sentences
        if is_corpus and self._held:
            return self._held.states
        work = partial(runner._run, sentences)
        if not runtime.in_rerun():
            return work(progress).states
        model = self.name, self.prompt, runner.layer, runner.has_weights
        key = ("encode", *model, len(sentences), hash(tuple(sentences)))
        finished = partial(self._finished, key, len(sentences), work)
        if is_corpus:
            shared = not self._sentences.private and self.prompt in (None, *PROMPTS.values())
            self._held = finished("corpus", shared)
            return self._held.states
        return visitor().cache.get(key, lambda: finished("text").states)

    def _finished(
        self, key: Hashable, n: int, work: jobs.Work, group: str, shared: bool = False
    ) -> _Held:
        title = f"Running {self.model.label} on {counted(n, 'sentence')}"
        quick = n <= QUICK_SENTENCES and self.model.is_downloaded
        group = f"encode {self.role} {group}"
        start = partial(jobs.start, key, title, work, shared, group=group, quick=quick)
        job = jobs.find(key)
        if job is None and self.model.is_downloaded:
            job = start()
            job.wait(WAIT_SECONDS)
        if job is None or job.result is None:
            raise Pending(self, job, start)
        return job.result


def open_source(model: Model, sentences: Input[Corpus]) -> Input[InBackground]:
    """The model with its layer and prompts: a saved fit's, or the visitor's, or its own."""
    me, source = visitor(), InBackground(model, sentences)
    fitted = me.fit.value.model if me.fit and isinstance(me.fit.value, EmbeddingsFit) else None
    fitted = fitted if fitted and source.could_be(fitted) else None
    if fitted:
        source = source.with_prompts(fitted.prompt, fitted.query_prompt)
    elif source.usual.text and PROMPT.get() in PROMPTS:
        source = source.with_chosen(PROMPTS[PROMPT.get()])
    elif me.search and me.search.joined and me.search.is_of(sentences.value):
        source = source.for_search(sentences.value.sentences, me.search.joined.queries.sentences)
    layer = LAYER.get() if LAYER.get() in layer_choices(model) else OWN
    source.layer = fitted.layer if fitted else None if layer == OWN else int(layer)
    weighting = me.fit.value.settings.weighting if me.fit else WEIGHTING.get()
    source.has_weights = source.layer is None or weighting != "none"
    key = model.name, source.prompt, source.query_prompt, source.layer, source.has_weights
    return Input(source, PREFIX + model.code, model.label, key, private=bool(fitted))
