"""Comparing runs, and the runs that were made beforehand."""

import json
import re
from dataclasses import replace
from math import nan

import pytest

from sif_core.pipeline.result import Result
from sif_paper import datasets, published, runs
from sif_paper.recipes import recipe_for
from sif_paper.runs import Moved, Run, stored
from sif_paper.tasks import TASKS, load_task
from sif_paper.training import ENCODERS, train
from tests.manual import doc
from tests.runs import made_up
from tools.train_rivals import SEEDS, experiments, has_negation, to_json


def test_the_best_epoch():
    assert [Run.best_of(c) for c in ([1, 3, 2], [3, 3, 2], [nan, -5, nan], [nan, nan])] == [2] * 4


def test_a_run_survives_its_json():
    run = replace(made_up([3, 4]).each[0], moved=[Moved("not", 0.25, 4.0)])
    assert Run.from_dict(json.loads(to_json(run))) == run


def test_comparing_runs_sentence_by_sentence():
    first, second = made_up([0], [0, 1], n=4), made_up([1, 2], [1, 2, 3], n=4)
    assert (first.mean, first.span, first.accuracy([1, 2])) == (62.5, (50, 75), 75)
    assert (first.wins_over(second), second.wins_over(first)) == ([2], [0])
    assert first.lead_over(second) == (25, (25, 25))
    # The sentences gain −100, 50, 100 and 50, whose standard deviation is 50 √3.
    assert first.gain_over(second) == pytest.approx((25, 1.96 * 50 * 3**0.5 / 2))


def test_every_experiment_is_stored_and_follows_todays_recipe():
    for task, encoder, shuffled in experiments():
        found, pairs = stored(task, encoder.code, shuffled), task != "sentiment"
        recipe = recipe_for(encoder.code, pairs)
        assert [(r.seed, len(r.curve)) for r in found.each] == [(s, recipe.epochs) for s in SEEDS]
        assert pairs or found.accuracy() == pytest.approx(found.mean, abs=1e-3)


def test_the_stored_file_holds_no_sentence():
    texts = re.findall(r'"([^"]*)"', runs.STORED_FILE.read_text(encoding="utf-8"))
    assert "lstm" in texts
    assert not [text for text in texts if " " in text]


@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize("encoder", ENCODERS.values(), ids=ENCODERS)
def test_the_docs_give_the_stored_and_the_published_figures(encoder, shuffled):
    title = f"| {encoder.label}{', shuffled' * shuffled} |"
    lines = [line for line in doc("results.md").splitlines() if line.startswith(title)]
    expected = []
    for task, about in TASKS.items():
        if encoder.reads_order or not shuffled:
            found = stored(task, encoder.code, shuffled)
            column = encoder.published + " random" * shuffled
            theirs = published.table(3 if shuffled else 2)[about.published].get(column)
            expected += [found.mean, *found.span, *filter(None, [theirs])]
    shown = [float(figure) for figure in re.findall(r"\d+\.\d+", "".join(lines))]
    assert shown == pytest.approx(expected, abs=0.051)


@pytest.mark.usefixtures("downloaded")
def test_the_stored_rows_with_a_negation():
    texts, _ = datasets.load_sentiment("test")
    assert runs.negated_rows() == [row for row, text in enumerate(texts) if has_negation(text)]


@pytest.mark.usefixtures("downloaded")
@pytest.mark.parametrize(
    ("task", "encoder", "least"),
    [
        ("relatedness", "sif", 85.5),
        ("entailment", "sif", 83),
        ("sentiment", "sif", 80.5),
        pytest.param("relatedness", "dan", 84, marks=pytest.mark.neural),
        pytest.param("entailment", "dan", 83, marks=pytest.mark.neural),
        pytest.param("relatedness", "lstm", 84, marks=pytest.mark.neural),
    ],
)
def test_training_with_glove_gives_what_is_stored(glove, task, encoder, least):
    """Rounding differs between processors, and training magnifies it as a new seed would."""
    score = train(load_task(task), ENCODERS[encoder], Result.of([], glove)).run.test
    assert score >= least
    assert score == pytest.approx(stored(task, encoder).mean, abs=1)
