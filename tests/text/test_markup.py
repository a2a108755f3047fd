import pytest

from sif_core.fast.counts import count_words
from sif_core.store.builtin import builtin_vectors
from sif_core.text.tokens import tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("see https://example.com/a_(b)?c=d&e#f, www.example.org/news", "see"),
        ("[the report](http://example.com/x), then pic.twitter.com/abc", "the report then"),
        ("HTTP://WIKI.EXAMPLE.COM/NEWS/åk 看http://example.com/news很好", "看 很好"),
        ("write to jane.doe+news@mail.example.co.uk today", "write to today"),
        ('<p class="big red">hot<br/>dog</p><img alt="a cat" src=x.png>', "hot dog"),
        ("<seg id=3>cat</seg><!-- old dog --><style>p { color: red }</style>", "cat"),
        ("don&#39;t&nbsp;go &amp; [b]stay[/b]", "do n't go stay"),
        ("if a<b and c>d press <Enter>", "if a b and c d press Enter"),
        ("and/or @home, awww.so R&D; 3 < 5", "and or home awww so R D 3 5"),
    ],
)
def test_links_addresses_and_tags_are_not_words(text, tokens):
    vectors = builtin_vectors()
    assert tokenize(text, vectors) == tokens.split()
    counts, clean = count_words(["cat <", text, "b >"], vectors), count_words([tokens], vectors)
    assert counts.lengths.tolist() == [1, clean.lengths[0], 1]
    assert counts.missing == clean.missing
