import html
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sif_core.base.display import clip
from sif_core.base.wording import counted, scientific, signed
from sif_core.report.charts.text import for_chart
from sif_ui import text


def test_clip():
    assert clip(" a\n b\t", 5) == "a b"
    assert clip("abcde", 5) == "abcde"
    assert clip("abc def", 5) == "abc…"
    assert clip("a" + " " * 99 + "b", 5) == "a…"


@given(st.text(), st.integers(1, 30))
def test_clipped_text_is_one_short_line(given_text, most):
    line = clip(given_text, most)
    assert len(line) <= most and len(line.splitlines()) <= 1


def test_a_code_span_cannot_be_closed_from_inside():
    assert text.code("a `` b`\n\n# c") == "``` a `` b` # c ```"
    assert text.codes(["*a*", "b"]) == "` *a* ` ` b `"


@pytest.mark.parametrize(
    "word",
    [
        *("**b**", "_i_", "<b>", "[a](b)", "![a](b)", "$x$", ":red[a]", ":smile:", "~~s~~", "#"),
        *("&amp;", "http://example.com", "www.example.com", "a@example.com", "->", "\\"),
    ],
)
def test_what_markdown_would_act_on_becomes_code(word):
    assert text.literal(f"See {word} here.") == f"See ` {word} ` here."


def test_prose_stays_prose():
    message = "Only 25% of the words, such as 'café', don't count. Is p(w) right (−1 or +1)?"
    assert text.literal(message) == message
    assert text.literal("prompt “query: ”, a = 2.5e-4 ± 1") == "prompt “query: ”, a = 2.5e-4 ± 1"
    assert text.literal("“Films – new (…”, too") == "“Films – new (…”, too"


@given(st.text("<>&$ab/;#", max_size=40))
def test_chart_text_holds_no_markup_and_reads_the_same(given_text):
    shown = for_chart(given_text)
    assert not set(shown) & set("<>$")
    assert html.unescape(shown) == given_text


def test_numbers():
    values = [-0.256, -0.001, 1, math.nan]
    assert list(map(signed, values)) == ["−0.26", "0.00", "1.00", "undefined"]
    values = [0.001, 0.00025, 0.0009999, 0.5, 1, 0]
    assert list(map(scientific, values)) == ["1e-3", "2.5e-4", "1e-3", "0.5", "1", "0"]
    assert [counted(n, "word") for n in (0, 1, 1200)] == ["0 words", "1 word", "1,200 words"]


def test_a_number_stays_on_one_line_with_its_margin():
    assert (
        text.literal(" W  +0.1\xa0±\xa00.03,\n\n*R*\xa0x ") == "W +0.1\xa0±\xa00.03, ` *R* `\xa0x"
    )


def test_the_mark_after_a_formula_goes_inside_it():
    before = "Take $x$ and $y$, then $z$。\n\n$$\nx, y\n$$. So, $u$"
    after = "Take $x$ and $y\\text{,}$ then $z\\text{。}$\n\n$$\nx, y\n$$. So, $u$"
    assert text.with_punctuation_in_formulas(before) == after
    assert text.with_punctuation_in_formulas("$x$。$y$ 是") == "$x$。$y$ 是"
