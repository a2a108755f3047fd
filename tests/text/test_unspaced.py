import math
from itertools import product

import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st

from sif_core.text.tokens import tokenize
from sif_core.text.unspaced import Cutter
from tests.tables import FIVE, table_of
from tests.text.inputs import found_in


def test_thai_is_cut_as_its_spaced_copy_is(no_extra):
    assert found_in("thai") == ["ฉัน รัก แมว"] * 2


@pytest.mark.parametrize(
    ("text", "words", "tokens"),
    [
        ("我喜欢北京。", "我 喜 欢 喜欢 北京", "我 喜欢 北京"),
        ("研究生命起源", "研究 生命 起源 研究生 命", "研究 生命 起源"),  # not the longest first
        ("我爱麒麟和猫", "我 爱 和 猫", "我 爱 麒麟 和 猫"),
        ("我买T恤和iPhone，3.5元", "我 买 T恤 和 3.5 5元 元", "我 买 T恤 和 iPhone 3.5 元"),
        ("我用C++写don't", "我 用 写 c++ c do n't", "我 用 C++ 写 do n't"),
        ("私はｺｰﾋｰが好きです", "私 は コーヒー が 好き です", "私 は ｺｰﾋｰ が 好き です"),
        ("ตากลม", "ตา กลม ตาก ลม", "ตา กลม"),  # the commoner words win
        ("เขากิน", "ขา ก น", "เขากิ น"),  # a vowel stays with its consonant
        ("고양이가 잔다", "고양이 가 잔다", "고양이 가 잔다"),
    ],
)
def test_text_is_cut_by_the_tables_own_words(no_extra, text, words, tokens):
    assert tokenize(text, table_of(*words.split())) == tokens.split()


def test_chinese_is_left_whole_for_a_table_that_has_next_to_none():
    assert tokenize("我爱猫。", FIVE) == ["我爱猫"]
    assert tokenize("我爱猫。", table_of("猫", *(f"w{i}" for i in range(50)))) == ["我爱猫"]


def test_an_installed_segmenter_is_used():
    pytest.importorskip("jieba")
    text = "我喜欢北京"
    assert wordfreq.tokenize(text, "zh") == ["我", "喜欢", "北京"]
    assert tokenize(text, table_of("我喜", "欢北京", "我", "喜欢", "北", "京")) == [
        *("我", "喜欢", "北", "京")
    ]


@given(st.text("猫狗鱼", min_size=1, max_size=7))
def test_the_cut_is_the_cheapest_of_all(run):
    words = ["猫", "狗鱼", "猫狗", "鱼", "狗", "鱼猫狗", "猫猫"]

    def cost(cut):
        return sum(math.log(words.index(w) + 10) + 2.5 if w in words else math.inf for w in cut)

    every = (
        "".join(map(str.__add__, run, (*gaps, ""))).split()
        for gaps in product(("", " "), repeat=len(run) - 1)
    )
    cut = Cutter(table_of(*words)).cut(run)
    assert "".join(cut) == run
    assert cost(cut) == pytest.approx(min(map(cost, every)))
