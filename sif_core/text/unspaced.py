"""Cutting text that has no spaces, such as Chinese, Japanese or Thai, into known words."""

import math
from functools import cached_property
from itertools import groupby
from weakref import WeakKeyDictionary

import regex

from sif_core.method.vectors import WordVectors, fold
from sif_core.text.scripts import LETTERS, PATTERNS, UNSPACED, script_language

# No cut falls inside a unit: a letter with its vowels and marks, or a stretch of another script.
_UNIT = regex.compile(rf"[เ-ไເ-ໄ]?[{LETTERS}][\p{{M}}ะาำະາຳﾞﾟ]*|[^{LETTERS}]+")
_LONGEST = 24  # characters in a word
_PER_WORD, _UNKNOWN = 2.5, 30.0  # the fixed cost of a word, and of a unit that is in no word


class Cutter:
    """Cuts text for one set of word vectors. It holds no reference to them."""

    def __init__(self, vectors: WordVectors) -> None:
        self._words, self._language = vectors.spellings, vectors.language
        self._installed: dict[str, bool] = {}

    def language_of(self, run: str) -> str | None:
        """The language to cut the run as; None if almost no word of the vectors has its script."""
        found = script_language(run)
        if found not in self._scripts:
            return None
        return "ja" if found == "zh" and "ja" in self._scripts else found

    def has_segmenter(self, language: str) -> bool:
        """Whether wordfreq can use jieba or MeCab for this language."""
        if language not in self._installed:
            import wordfreq

            try:
                found = language in ("zh", "ja", "ko") and bool(wordfreq.tokenize("a", language))
            except ImportError:
                found = False
            self._installed[language] = found
        return self._installed[language]

    def cut(self, run: str) -> list[str]:
        """The cheapest way to spell the run, where a word costs log(rank + 10) + 2.5.

        By Zipf's law that is the likeliest one. Neighbouring units that are in no word, and are
        both in or both not in an unspaced script, stay together.
        """
        units = _UNIT.findall(run)
        folded = units if fold(run) == run else [fold(unit) for unit in units]
        cost_of, n = self._costs.get, len(units)
        cheapest, ends = [0.0] * (n + 1), [0] * n  # from each unit on; 0 if it starts no word
        for start in range(n - 1, -1, -1):
            best, end, word = cheapest[start + 1] + _UNKNOWN, start + 1, folded[start]
            while (cost := cost_of(word)) is not None:
                if cost + cheapest[end] < best:
                    best, ends[start] = cost + cheapest[end], end
                if end == n:
                    break
                word += folded[end]
                end += 1
            cheapest[start] = best
        words: list[str] = []
        start = 0
        while start < n:
            if end := ends[start]:
                words.append("".join(units[start:end]))
            else:
                end = next((at for at in range(start, n) if ends[at]), n)
                by_script = groupby(units[start:end], lambda unit: bool(UNSPACED.match(unit)))
                words += ["".join(group) for _, group in by_script]
            start = end
        return words

    @cached_property
    def _costs(self) -> dict[str, float]:
        """Each word's cost. The start of a word, if it is no word itself, costs infinity."""
        costs: dict[str, float] = {}
        for rank, word in enumerate(self._words):
            if word.isascii() or len(word) > _LONGEST or not UNSPACED.search(word):
                continue
            word = fold(word)
            if costs.get(word, math.inf) == math.inf:
                costs[word] = math.log(rank + 10) + _PER_WORD
            while (word := word[:-1]) and word not in costs:
                costs[word] = math.inf
        return costs

    @cached_property
    def _scripts(self) -> set[str]:
        """The scripts in which one word in twenty starts, among the first words or among all."""
        samples = self._words[:20_000], self._words[:: 1 + len(self._words) // 2000]
        starts = ["".join(word[:1] for word in sample) for sample in samples]
        return {
            code
            for code, script in PATTERNS.items()
            if code == self._language
            or any(20 * len(script.findall(letters)) >= max(1, len(letters)) for letters in starts)
        }


_CUTTERS: WeakKeyDictionary[WordVectors, Cutter] = WeakKeyDictionary()


def cutter_for(vectors: WordVectors) -> Cutter:
    return _CUTTERS.get(vectors) or _CUTTERS.setdefault(vectors, Cutter(vectors))


def segment(run: str, cutter: Cutter, vectors: WordVectors) -> list[str]:
    """Cut with jieba or MeCab. A word without a vector falls back to its characters."""
    import wordfreq

    language = cutter.language_of(run)
    if not (language and cutter.has_segmenter(language)) or vectors.find(run) is not None:
        return [run]
    words: list[str] = []
    for part in wordfreq.tokenize(run, language):
        spelled = vectors.find(part) is None and None not in map(vectors.find, part)
        words += list(part) if spelled else [part]
    return words
