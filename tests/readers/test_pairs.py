import pytest
from hypothesis import given
from hypothesis import strategies as st

from sif_core.base.errors import SIFError
from sif_core.readers.tables.pairs import read_pairs

PAIRS = [("A cat sat.", "A cat slept.", 4.5), ("Dogs bark loudly.", "Bread is cheap.", 0.25)]
LAYOUTS = {
    "score first": ("", "{score}\t{a}\t{b}"),
    "score last": ("", "{a},{b},{score}"),
    "decimal commas": ("Satz 1;Satz 2;Wert\n", "{a};{b};{comma}"),
    "decimal commas, no header": ("", "{a};{b};{comma}"),
    "quoted decimal commas": ("s1,s2,gold\n", '{a},{b},"{comma}"'),
    "title": ("My pairs\n\nSENTENCE1,SENTENCE2,SCORE\n", "{a},{b},{score}"),
    "title, no header": ("My pairs\n", "{score}\t{a}\t{b}"),
    "reversed": ("score,sentence2,sentence1\n", "{score},{b},{a}"),
    "id and year": ("", "{id},2012,{a},{b},{score}"),
    "score called label": ("idx,text_a,text_b,label\n", "{id},{a},{b},{score}"),
    "SICK": (
        "pair_ID\tsentence_A\tsentence_B\trelatedness_score\tentailment_judgment\n",
        "{id}\t{a}\t{b}\t{score}\tNEUTRAL",
    ),
    "STS Benchmark": ("", "main-news\tMSRpar\t2012\t000{id}\t{score:.3f}\t{a}\t{b}"),
    "tagged": ("", "5{id}\t8 Mile\t{a}\t{b}\t{score}\tA/DT cat/NN sat/VBD on/IN it/PRP"),
    "JSON Lines": ("", '{{"id": {id}, "a": "{a}", "b": "{b}", "sim": {score}}}'),
}


def read(text, **options):
    pairs = read_pairs(text.encode(), "a.csv", **options)
    return list(zip(pairs.left, pairs.right, pairs.scores, strict=True))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_pairs_in_each_layout(layout):
    header, row = LAYOUTS[layout]
    rows = (
        row.format(id=i, a=a, b=b, score=score, comma=str(score).replace(".", ","))
        for i, (a, b, score) in enumerate(PAIRS, 1)
    )
    assert read(header + "\n".join(rows)) == PAIRS


def test_whole_scores_are_told_from_ids_and_years():
    rows = "1\t2012\tA cat.\tA dog.\t5\n2\t2013\tA cow.\tA hen.\t0\n3\t2013\tA pig.\tA fox.\t3"
    assert [score for _, _, score in read(rows)] == [5, 0, 3]


def test_stray_quotes_and_extra_cells_lose_no_row():
    assert read('1\t"It opens\tA cat.\n2\tIt goes on.\tA dog.\tx\ty\n3\tIt shuts"\tA cow.') == [
        ('"It opens', "A cat.", 1),
        ("It goes on.", "A dog.", 2),
        ('It shuts"', "A cow.", 3),
    ]


def test_unscored_rows_and_totals_are_skipped_with_a_note():
    pairs = read_pairs(b"\tA cat.\tA dog.\n0\tnan\tnull\nNA\tA cow.\tA hen.\n0\t\t", "a.tsv")
    assert (pairs.left, pairs.right, list(pairs.scores)) == (["nan"], ["null"], [0])
    assert pairs.notes == ("Skipped 3 rows without a score or without sentences.",)


def test_columns_can_be_chosen():
    assert read("a,b,score,mine\nA cat.,A dog.,1,2", columns=("B", 1, "mine")) == [
        ("A dog.", "A cat.", 2)
    ]
    with pytest.raises(SIFError, match="three different columns"):
        read("a,b,score\nA cat.,A dog.,1", columns=("a", "a", "score"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A cat.\nA dog.", "lacks two columns"),
        ("id,year,left,right\n1,2012,A cat.,A dog.", "looks like scores"),
        ("".join(f"{i}\tA cat.\tA dog.\n" for i in range(9)), "looks like scores"),
        ("id,text,score\n1,A cat.,2", "two columns of sentences"),
        ("a,b,score\nA cat.,A dog.,1\nA cow.,A hen.,high", "Row 3 of a.csv has the score 'high'"),
        ("a,b,score\nA cat.,A dog.,1\nA cow.,A hen.,1e999", "has the score '1e999'"),
        ("a,b,score\nA cat.,A dog.,1,5", "4 cells, not 3"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(SIFError, match=cause):
        read(text)


WORDS = st.lists(st.sampled_from(["cat", "so,", 'a "b', 'c"', "7", "é;"]), max_size=5)
SENTENCES = WORDS.map(lambda words: " ".join(["The", *words, "end."]))
SCORES = st.floats(-5, 5).map(lambda score: round(score, 3))


@given(st.lists(st.tuples(SENTENCES, SENTENCES, SCORES), min_size=1, max_size=8), st.booleans())
def test_tab_separated_pairs_are_read_back(pairs, comma):
    mark = "," if comma else "."
    assert read("\n".join(f"{str(s).replace('.', mark)}\t{a}\t{b}" for a, b, s in pairs)) == pairs


def test_first_and_second_name_the_columns_even_above_bare_words():
    pairs = read_pairs(b"first\tsecond\tscore\ncat\tdog\t1\nthe cow\then\t2\n", "a.tsv")
    assert (pairs.left, pairs.scores.tolist()) == (["cat", "the cow"], [1, 2])
