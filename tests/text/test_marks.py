import pytest
from hypothesis import given
from hypothesis import strategies as st

from sif_core.store.builtin import builtin_vectors
from sif_core.text.marks import stretches
from tests.tables import table_of


def shown(sentence, vectors):
    return "".join(f"[{t}]" if skipped else t for t, skipped in stretches(sentence, vectors))


@pytest.mark.parametrize(
    "marked",
    [
        "Der [Hund] [bellt] im [Garten].",
        "I won’t pay, she can't!",
        "The (“[qqq]”)-cat and [zzq]’s dog [😀]",
        'See [<a href="x y">]this[</a>] at [https://a.org/b] or [me@a.org].',
        "hy\u00adphen cat&amp;dog [qq\u00adq]",
    ],
)
def test_what_is_skipped_is_marked(marked):
    assert shown(marked.replace("[", "").replace("]", ""), builtin_vectors()) == marked


def test_unspaced_text_is_marked_word_by_word(no_extra):
    assert shown("我爱麒麟和猫😀。", table_of("我", "爱", "和", "猫", "😀")) == "我爱[麒麟]和猫😀。"


@given(st.text("ab '’-.<>/@&;😀猫\u00ad\n", max_size=20))
def test_the_stretches_spell_the_sentence(text):
    assert "".join(part for part, _ in stretches(text, table_of("a", "猫"))) == text
