import sys

import pytest


@pytest.fixture
def no_extra(monkeypatch):
    """As if neither jieba nor MeCab were installed."""
    for module in ("jieba", "MeCab", "wordfreq.chinese", "wordfreq.mecab"):
        monkeypatch.setitem(sys.modules, module, None)
