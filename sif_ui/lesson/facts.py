"""The values of the text's slots.

They come from the built-in examples and from stored studies, never from a reader's data. So the
text round them can be fixed, and `tests/lesson/test_claims.py` checks what it says about them.
"""

from functools import cache
from typing import Any

import numpy as np

from sif_core.base.wording import percent, signed
from sif_core.method.settings import FEW_SENTENCES
from sif_core.pipeline.result import Result
from sif_core.pipeline.word_lists import nearest_words
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from sif_paper import laboratory, published, today, today_c0
from sif_paper.datasets import TWENTY
from sif_ui.text import codes

PAPER_METHODS = {
    "average": "avg-GloVe",
    "w": "GloVe+W",
    "r": "GloVe+R",
    "wr": "GloVe+WR",
    "tfidf": "tfidf-GloVe",
    "lstm": "LSTM(no)",  # the better of the paper's two
    "pp": "PP",
    "psl": "PSL+WR",
}


def fact(name: str) -> str:
    """Compute one group after another until the slot is found, so that step 1 opens at once."""
    return next(group()[name] for group in (_paper, _examples, _today, _gpt2) if name in group())


@cache
def _paper() -> dict[str, str]:
    means = {name: published.mean(TWENTY, method) for name, method in PAPER_METHODS.items()}
    losses = sum(
        published.similarity(name, "GloVe+WR") < published.similarity(name, "avg-GloVe")
        for name in TWENTY
    )
    sentiment = published.table(2)["SST"]
    return {f"paper_{name}": f"{mean:.1f}" for name, mean in means.items()} | {
        "paper_url": published.PAPER_URL,
        "smallest_gap": str(laboratory.SMALLEST_GAP),
        "paper_losses": str(losses),
        "paper_sst_sif": f"{sentiment['Ours']:.1f}",
        "paper_sst_lstm": f"{sentiment['LSTM(o.g.)']:.1f}",
    }


@cache
def _examples() -> dict[str, str]:
    vectors, corpus = builtin_vectors(), example("topics")
    topics = Result.of(corpus, vectors)
    coffee = topics.subset(np.flatnonzero(np.array(corpus.labels) == "coffee"))
    plain = topics.plain_average.similarity(np.arange(len(corpus)))

    def cosine(first: str, second: str, **settings: Any) -> str:
        pair = Result.of([first, second], vectors).with_settings(**settings)
        return signed(pair.similarity(np.arange(2))[0, 1])

    row = {word: vectors.words.index(word) for word in ("the", "not", "good", "puppy")}
    good = "The film was good"
    return {
        **{f"weight_{word}": f"{topics.weights[i]:.2f}" for word, i in row.items()},
        "one_in_the": f"{1 / topics.p[row['the']]:,.0f}",
        "one_in_puppy": f"{1 / topics.p[row['puppy']]:,.0f}",
        "few_sentences": str(FEW_SENTENCES),
        "dimensions": str(vectors.dimensions),
        "cosine_dog_puppy": cosine("dog", "puppy", n_components=0),
        "cosine_dog_coffee": cosine("dog", "coffee", n_components=0),
        "cosine_good_bad": cosine("good", "bad", n_components=0),
        "topics_plain_cosine": signed(plain[np.triu_indices(len(corpus), 1)].mean()),
        "topics_share": percent(topics.shares(1)[0]),
        "coffee_c0_words": codes(
            word for word, _ in nearest_words(coffee.with_settings(c0_from="sentences"), 3)
        ),
        "two_sentences_cosine": cosine("A dog runs", "A puppy runs", c0_from="sentences"),
        "order_cosine": cosine("The dog bit the man", "The man bit the dog"),
        "not_good_cosine": cosine(good, "The film was not good"),
        "not_bad_cosine": cosine(good, "The film was not bad"),
    }


@cache
def _today() -> dict[str, str]:
    study = today.load()
    glove, bert, minilm, e5 = (study.models[code] for code in ("glove", "bert", "minilm", "e5"))
    lead = round(minilm.scores["average"].spearman, 1) - round(glove.scores["WR"].spearman, 1)
    return {
        "today_pairs": f"{study.n_pairs:,}",
        "bert_share": percent(bert.share),
        "bert_gain": signed(bert.scores["WR"].gain, 1),
        "minilm_share": percent(minilm.share),
        "minilm_gain": signed(minilm.scores["WR"].gain, 1, plus=True),
        "minilm_lead": signed(lead, 1),
        "e5_before": signed(e5.scores["average"].unrelated),
        "e5_search_gain": signed(e5.search["R"].gain, 1),
        "e5_after": signed(e5.scores["R"].unrelated),
    }


@cache
def _gpt2() -> dict[str, str]:
    found = today_c0.load()["gpt2"]
    head = found.head or {}
    return {
        "gpt2_share": percent(found.share),
        "gpt2_words": codes(head["tokens"][:5]),
        **{f"gpt2_{key}": signed(head[key]) for key in ("r", "r_random", "r_before", "r_after")},
    }
