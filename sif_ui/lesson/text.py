"""The lesson's text. Each step is one Markdown file in the folder of each language.

A file starts with `# Title`. A line that starts with `:::` begins a block of one of these kinds,
and `:::` alone returns to ordinary text:

    ::: figure NAME      the figure's caption
    ::: exercise         a question
    ::: answer           its answer, which the reader unfolds
    ::: more TITLE       other text that the reader unfolds
    ::: term CODE STEP   in the glossary: a line with the name, and a line with the definition
    ::: notes            in the talk: what the speaker says and does

`talk.md` holds all the slides, and each starts with its own `# Title`.

`{{name}}` is a slot that `facts.py` fills. A link may lead to `step:CODE` or `term:CODE`. Pointing
at a link to `part:NAME` lights that part of the step's figure.
"""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from sif_ui.text import unbroken

FOLDER = Path(__file__).parent
LANGUAGES = {"en": "English", "zh": "中文"}

# The parts of the lesson, and their steps. A step's code is its file's name, and is used in links.
STORY = {
    "problem": ("start", "vectors"),
    "algorithm": ("tokens", "frequencies", "weights", "average", "along", "left", "algorithm"),
    "theory": ("walk", "estimate", "smoothing", "taylor", "common", "fails"),
    "evidence": ("results", "limits", "today", "gpt2"),
}
APPENDIX = (
    *("pearson", "lab", "real", "z", "tangent", "map", "pca", "autoencoder"),
    *("tfidf", "word2vec", "pmi", "reading", "glossary"),
)
PARTS = STORY | {"appendix": APPENDIX}
STEPS = [code for codes in PARTS.values() for code in codes]

SLOT = re.compile(r"\{\{(\w+)\}\}")
LINK = re.compile(r"\]\((step|term|part):([\w-]+)\)")

Say = Callable[..., str]  # takes a label's key and the values of its slots
Address = Callable[[str, str], str]  # takes "step" or "term" and a code, and returns a URL


@dataclass(frozen=True)
class Block:
    kind: str  # "text", or the word after ":::"
    argument: str  # the rest of that line
    text: str


@dataclass(frozen=True)
class Step:
    code: str
    number: str  # "1", "2", … in the story, and "A", "B", … in the appendix
    title: str
    blocks: list[Block]

    @property
    def figures(self) -> list[str]:
        return [block.argument for block in self.blocks if block.kind == "figure"]


@dataclass(frozen=True)
class Term:
    name: str
    definition: str  # plain text
    step: str  # the code of the step that teaches it, or "" if only other pages use it


@cache
def read_step(code: str, language: str) -> Step:
    in_appendix = code in APPENDIX
    number = chr(ord("A") + APPENDIX.index(code)) if in_appendix else str(STEPS.index(code) + 1)
    return _parse(code, number, _source(code, language).removeprefix("# "))


@cache
def read_talk(language: str) -> list[Step]:
    _, *slides = re.split(r"^# ", _source("talk", language), flags=re.MULTILINE)
    return [_parse(f"slide-{n}", str(n), source) for n, source in enumerate(slides, 1)]


def step_with(figure: str) -> str:
    """The code of the first step that shows a figure."""
    return next(code for code in STEPS if figure in read_step(code, "en").figures)


def _source(name: str, language: str) -> str:
    return (FOLDER / language / f"{name}.md").read_text(encoding="utf-8")


def _parse(code: str, number: str, source: str) -> Step:
    title, _, body = source.partition("\n")
    pieces = ["", *re.split(r"^:::(.*)$", body, flags=re.MULTILINE)]
    blocks = []
    for opening, text in zip(pieces[::2], pieces[1::2], strict=True):
        kind, _, argument = opening.strip().partition(" ")
        if text.strip():
            blocks.append(Block(kind or "text", argument, text.strip()))
    return Step(code, number, title, blocks)


@cache
def glossary(language: str) -> dict[str, Term]:
    terms = {}
    for block in read_step("glossary", language).blocks:
        code, _, step = block.argument.partition(" ")
        name, definition = block.text.splitlines()
        terms[code] = Term(name, definition, step)
    return terms


def glossary_entry(code: str, language: str) -> str:
    """A term in Markdown, with a link to the step that teaches it."""
    term = glossary(language)[code]
    entry = f"**{term.name}**  \n{term.definition}"
    if not term.step:
        return entry
    step = read_step(term.step, language)
    return f"{entry} [→\u00a0{step.number}. {step.title}](step:{step.code})"


@cache
def labels(language: str) -> dict[str, str]:
    """The words on figures and buttons, and the templates of computed sentences."""
    return tomllib.loads((FOLDER / language / "labels.toml").read_text(encoding="utf-8"))


def speaker(language: str) -> Say:
    def say(key: str, **values: Any) -> str:
        return labels(language)[key].format(**values)

    return say


def markdown(text: str, language: str, fact: Callable[[str], str], address: Address) -> str:
    """Fill the slots and resolve the links. A link to a term shows its definition on hover."""

    def link(match: re.Match[str]) -> str:
        kind, code = match.groups()
        hint = f' "{glossary(language)[code].definition}"' if kind == "term" else ""
        return f"](#part-{code})" if kind == "part" else f"]({address(kind, code)}{hint})"

    return unbroken(LINK.sub(link, SLOT.sub(lambda slot: fact(slot[1]), text)))


def without_links(markdown: str) -> str:
    return re.sub(r"\[(.*?)\]\(.*?\)", r"\1", markdown, flags=re.DOTALL)
