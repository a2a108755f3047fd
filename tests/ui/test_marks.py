import numpy as np

from sif_core.pipeline import Result
from sif_core.store.builtin import builtin_vectors
from sif_ui import text
from sif_ui.widgets import marks

RESULT = Result.of([], builtin_vectors())


def test_each_form_marks_the_skipped_words_and_keeps_text_as_text():
    sentence = "Der Hund <i> costs $5 & bellt"
    assert marks.for_hover(RESULT, sentence).replace("<br>", " ") == (
        "Der <s>Hund</s> <s>&lt;i&gt;</s> costs &#36;5 &amp; <s>bellt</s>"
    )
    assert marks.as_text(RESULT, sentence) == f"{sentence} (skipped: Hund, <i>, bellt)"
    page = marks.as_html(RESULT, sentence)
    assert page.count("<del") == 3 and ">&lt;i&gt;</del>" in page and "<i>" not in page


def test_a_word_that_is_cut_in_half_is_judged_whole():
    assert marks.clipped(RESULT, "the elephant", 10) == [("the eleph", False), ("…", False)]
    assert marks.clipped(RESULT, "the catqqqq", 8) == [("the ", False), ("cat", True), ("…", False)]


def test_hover_text_is_marked_across_its_lines():
    lines = marks.for_hover(RESULT, "the cat " * 4 + "q" * 50 + " sat").split("<br>")
    assert lines == ["the cat " * 4 + "<s>qqqqqq</s>", f"<s>{'q' * 38}</s>", "<s>qqqqqq</s> sat"]


def test_nothing_is_marked_for_embeddings():
    assert marks.for_hover(Result.of(["qqq"], np.ones((1, 2))), "qqq") == "qqq"


def test_cjk_is_clipped_by_its_width_and_right_to_left_text_is_isolated():
    assert text.clip("我们都想要一只小狗", 10) == "我们都想…"
    assert text.clip("我们 are", 8) == "我们 are"
    assert text.hover_lines("猫" * 30) == ["猫" * 19, "猫" * 11]
    assert text.for_chart("שלום!") == "\u2067שלום!\u2069"
