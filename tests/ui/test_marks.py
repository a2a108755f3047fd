import numpy as np

from sif_core.base.display import clip
from sif_core.pipeline.result import Result
from sif_core.report.charts.text import for_chart, for_hover, hover_lines
from sif_core.store.builtin import builtin_vectors
from sif_ui import marks

RESULT = Result.of([], builtin_vectors())


def test_each_form_marks_the_skipped_words_and_keeps_text_as_text():
    sentence = "Der Hund <i> costs $5 & bellt"
    assert for_hover(sentence, marks.skipped(RESULT, sentence)) == (
        "Der Hund &lt;i&gt; costs &#36;5 &amp; bellt<br>(skipped: Hund, &lt;i&gt;, bellt)"
    )
    assert marks.as_text(RESULT, sentence) == f"{sentence} (skipped: Hund, <i>, bellt)"
    page = marks.as_html(RESULT, sentence)
    assert page.count("<del") == 3 and ">&lt;i&gt;</del>" in page and "<i>" not in page


def test_a_word_that_is_cut_in_half_is_judged_whole():
    assert marks.clipped(RESULT, "the elephant", 10) == [("the eleph", False), ("…", False)]
    assert marks.clipped(RESULT, "the catqqqq", 8) == [("the ", False), ("cat", True), ("…", False)]


def test_hover_text_is_cut_into_lines():
    lines = for_hover("the cat " * 4 + "q" * 50 + " sat").split("<br>")
    assert lines == ["the cat " * 4 + "qqqqqq", "q" * 38, "qqqqqq sat"]


def test_nothing_is_marked_for_embeddings():
    assert marks.as_text(Result.of(["qqq"], np.ones((1, 2))), "qqq") == "qqq"


def test_cjk_is_clipped_by_its_width_and_right_to_left_text_is_isolated():
    assert clip("我们都想要一只小狗", 10) == "我们都想…"
    assert clip("我们 are", 8) == "我们 are"
    assert hover_lines("猫" * 30) == ["猫" * 19, "猫" * 11]
    assert for_chart("שלום!") == "\u2067שלום!\u2069"
