"""The two languages say the same thing, and every name in them leads somewhere."""

import re
from collections import Counter
from string import Formatter

import pytest

from sif_ui.lesson import text
from sif_ui.lesson.article import to_html
from sif_ui.lesson.figures import FIGURES
from sif_ui.lesson.text import FOLDER, LANGUAGES, STEPS, glossary, labels, read_step, read_talk

DISPLAYED, INLINE = r"\$\$(.*?)\$\$", r"(?<!\$)\$([^$\n]+)\$(?!\$)"


def contents(block):
    """All that a translation must keep. Only the order of a sentence's parts may change."""
    return (
        block.kind,
        "" if block.kind == "more" else block.argument,
        re.findall(DISPLAYED, block.text, re.DOTALL),
        Counter(re.findall(INLINE, block.text)),
        Counter(text.SLOT.findall(block.text)),
        Counter(re.findall(r"\]\((.*?)\)", block.text)),
        re.findall(r"\*\*([\d.e/(), -]+)\*\*", block.text),  # the numbers in answers
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_step_and_no_other(language):
    assert sorted(path.stem for path in (FOLDER / language).glob("*.md")) == sorted(
        [*STEPS, "talk"]
    )


def steps_and_slides(language):
    return [*(read_step(code, language) for code in STEPS), *read_talk(language)]


@pytest.mark.parametrize(
    ("english", "chinese"),
    list(zip(*map(steps_and_slides, LANGUAGES), strict=True)),
    ids=lambda step: step.code,
)
def test_both_languages_have_the_same_blocks_formulas_slots_and_links(english, chinese):
    assert list(map(contents, chinese.blocks)) == list(map(contents, english.blocks))
    for block in chinese.blocks:
        assert re.search("[一-鿿]", block.text)


def test_both_languages_have_the_same_labels_with_the_same_slots():
    def slots(language):
        return {
            key: {field[1:3] for field in Formatter().parse(template) if field[1]}
            for key, template in labels(language).items()
        }

    assert slots("zh") == slots("en")
    assert "model-translated" in labels("zh")["translation"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_markup_is_left_over_and_every_link_has_a_target(language):
    targets = {*STEPS, *(f"term-{code}" for code in glossary(language))}
    pieces = [block.text for step in steps_and_slides(language) for block in step.blocks]
    pieces += [text.glossary_entry(code, language) for code in glossary(language)]
    for piece in [*pieces, *labels(language).values()]:
        html = to_html(piece, language)
        assert not re.search(r"\*\*|\$|\\|\{\{|:::|<mi>&</mi>", html), html
        assert set(re.findall(r'href="#(?!part-)(.*?)"', html)) <= targets


def test_every_figure_is_used_and_those_of_one_step_run_on_the_same_data():
    used = [read_step(code, "en").figures for code in STEPS]
    assert {name for names in used for name in names} == set(FIGURES)
    assert all(len({FIGURES[name].needs for name in names}) <= 1 for names in used)


def test_a_slide_has_a_figure_of_the_lesson_at_most_two_lines_and_notes():
    for slide in (each for language in LANGUAGES for each in read_talk(language)):
        lines, notes = slide.blocks
        assert (lines.kind, notes.kind) == ("figure", "notes")
        assert lines.argument in read_step(text.step_with(lines.argument), "en").figures
        assert len(lines.text.split("\n\n")) <= 2


@pytest.mark.parametrize("code", ["estimate", "taylor", "common"])
def test_the_picture_comes_before_any_formula_and_the_derivation_is_folded(code):
    first, picture, _, derivation, *_ = read_step(code, "en").blocks
    assert "$$" not in first.text
    assert (picture.kind, derivation.kind) == ("figure", "more")


def test_the_story_ends_with_gpt2_and_its_side_trips_are_in_the_appendix():
    assert STEPS[STEPS.index(text.APPENDIX[0]) - 1] == "gpt2"
    assert {"lab", "real", "pearson"} <= set(text.APPENDIX)


def test_the_chinese_has_none_of_these_calques():
    written = "".join(path.read_text("utf-8") for path in (FOLDER / "zh").iterdir())
    assert not re.search("照片说明|配方|玩具|今天还有哪些成立", written)


def test_a_number_with_an_exponent_cannot_break():
    assert to_html("From 1e-4 to e-mail.", "en") == "<p>From 1e-\u20604 to e-mail.</p>\n"


def test_each_exercise_has_an_answer_and_each_step_of_the_story_has_an_exercise():
    for code in STEPS:
        kinds = " ".join(block.kind for block in read_step(code, "en").blocks)
        expected = 0 if code in ("start", "reading", "glossary") else 1
        assert kinds.count("exercise") == kinds.count("exercise answer") == expected


def test_the_glossary_is_plain_text_so_that_it_can_be_a_tooltip():
    for language in LANGUAGES:
        assert not any(re.search(r'["$*\[]', t.definition) for t in glossary(language).values())


@pytest.mark.parametrize(
    "term",
    [
        *("word vector", "inner product", "embedding", "token", "energy", "projection"),
        *("singular vector", "discourse", "likelihood", "gradient", "second moment"),
        *("eigenvector", "perplexity", "pearson"),
    ],
)
def test_a_term_is_first_used_where_it_is_defined(term):
    story = " ".join(b.text for code in STEPS[1:] for b in read_step(code, "en").blocks)
    story = " ".join(story.lower().split())
    assert story[: story.index(term)].count("**") % 2 == 1  # A definition is in bold.
