"""The Limits page, and the train command."""

import json
import re
import threading
from dataclasses import replace
from math import nan

import numpy as np
import pytest

from sif_core.base.wording import signed
from sif_core.neural import extra
from sif_core.store import library
from sif_paper import datasets, published, recipes
from sif_paper.runs import negated_rows, stored
from sif_paper.tasks import TASKS
from sif_paper.training import ENCODERS
from sif_ui import cli
from sif_ui.features.limits import experiments, findings
from sif_ui.features.limits.failures import ANTONYMS
from tests.runs import made_up
from tests.ui.driver import (
    bars,
    charts,
    click,
    finish_jobs,
    go_to,
    html,
    run,
    said,
    visit,
    widget,
)


def traces(app, key):
    return {trace["name"]: trace for trace in charts(app)[key]["data"]}


def trained(**query):
    return finish_jobs(click(visit("limits", view="heads", **query), "Train"))


@pytest.fixture
def sst(mirror, monkeypatch):
    """SST-2, with short recipes."""
    short = replace(recipes.FOR_SENTENCES["sif"], epochs=1)
    monkeypatch.setitem(recipes.FOR_SENTENCES, "sif", short)
    datasets.download([datasets.SST])


def test_shuffling_changes_nothing_for_sif_but_does_for_its_rivals():
    app = click(visit("limits", query="The dog bit the old man."), "Shuffle again")
    written, shuffled = app.text[0].value.splitlines()
    assert written.split()[2:] != shuffled.split()[1:]
    assert app.metric[0].value == "1.000"
    drawn = traces(app, "order")
    assert drawn["published"]["x"][0] == round(73.13 - 54.50, 2)
    lost = stored("sentiment", "lstm").mean - stored("sentiment", "lstm", True).mean
    assert drawn["ours"]["x"][-1] == round(lost, 1)
    assert "made beforehand with GloVe" in said(app)
    assert widget(run(app.text_input[0].set_value("dog")), "button", "Shuffle again").disabled


def test_restoring_negations():
    app = visit("limits", view="negation")
    assert bars(app, "weights")["not"] == pytest.approx(0.001 / (0.001 + 0.0049))
    assert "still look alike" in said(app) and "Stored results" in said(app)
    assert bars(run(widget(app, "toggle", "Give full").set_value(True)), "weights")["not"] == 1


def test_antonyms_are_neighbours():
    app = visit("limits", view="antonyms", word="Always")
    assert bars(app, "antonyms")["always – never"] == bars(app, "neighbours")["never"]
    assert "always – never<em>no. 1</em>" in html(app)
    assert "always" not in bars(app, "neighbours")
    assert "their vectors are alike" in said(app)
    assert widget(app, "button", "Get").disabled and "counter-fitted" in said(app)


@pytest.mark.slow
def test_with_counter_fitted_vectors_the_findings_turn(tmp_path):
    rng = np.random.default_rng(0)
    words = [
        *(f"w{i}" for i in range(600)),
        "the",
        "film",
        "was",
        "not",
        "n't",
        "no",
        "soup",
        "way",
    ]
    table = {word: rng.normal(size=8) for word in words}
    for word, opposite in ANTONYMS:
        table[word] = rng.normal(size=8)
        table[opposite] = -table[word]
    table |= dict.fromkeys(("not", "n't", "no"), np.full(8, 1000))
    path = tmp_path / "opposed.txt"
    path.write_text("".join(f"{w} {' '.join(map(str, v))}\n" for w, v in table.items()))
    cli.main(["vectors", "add", str(path), "--name", "counter-fitted"])
    assert library.find("counter-fitted")
    app = click(visit("limits", view="antonyms"), "Switch to")
    assert bars(app, "antonyms")["good – bad"] == pytest.approx(-1) and "no. 623" in html(app)
    assert "For 0 of 8" in said(app) and "keep at least half of them apart" in said(app)
    assert "The paper suggests" not in said(app)
    assert "told apart" in said(
        visit("limits", view="negation", vectors="counter-fitted", remove=0)
    )


def test_the_rivals_need_no_download_and_no_torch(monkeypatch):
    monkeypatch.setattr(extra, "installed", lambda: False)
    app = visit("limits", view="rivals")
    drawn, lstm = traces(app, "sentiment"), stored("sentiment", "lstm")
    assert drawn["published"]["x"] == [82.2, 83.4, 86.5, 89.2]
    assert drawn["ours"]["x"][3] == round(lstm.mean, 1)
    assert drawn["ours"]["error_x"]["array"][3] == pytest.approx(lstm.span[1] - lstm.mean, abs=0.1)
    for words in (
        "Stored results",
        f"{len(lstm.each)} seeds",
        "clearly differ",
        "first trained on paraphrases",
    ):
        assert words in said(app)
    app = click(app, "Train an LSTM")
    assert widget(app, "button", "Train").disabled and "make neural" in app.info[0].value
    assert bars(app, "table-2")["stored, GloVe: LSTM"] == round(
        stored("relatedness", "lstm").mean, 1
    )
    assert bars(app, "table-2")["published: LSTM, no output gate"] == 85.45


def test_the_lstms_wins_are_shown_once_the_set_is_here(mirror):
    app = finish_jobs(click(visit("limits", view="rivals"), "Download"))
    texts, labels = datasets.load_sentiment("test")
    lstm, sif = stored("sentiment", "lstm").each, stored("sentiment", "sif").each
    won = set.intersection(*({*r.wrong} for r in sif)) - set.union(*({*r.wrong} for r in lstm))
    row = min(sorted(won), key=lambda row: len(texts[row]))
    shown = f"<td><bdi>{texts[row]}</bdi></td><td><bdi>{('negative', 'positive')[labels[row]]}"
    assert f"On {len(won)} of the 1,821" in said(app)
    assert shown in html(app).replace("&#x27;", "'")
    assert "Sentences 5 to 8" in html(click(app, "Show others"))


def test_learned_weights_show_who_rose_and_fell():
    app, moved = visit("limits", view="negation"), stored("sentiment", "learned").each[0].moved
    assert "not" in charts(app)["rose"]["layout"]["yaxis"]["ticktext"]
    shown = [x for key in ("rose", "fell") for x in traces(app, key)["learned"]["x"]]
    assert shown == [word.after for word in moved]
    assert "learned weights gain 1.4 ± 1.3" in said(app)


def test_the_illustrative_pairs_are_too_few_and_the_caption_is_the_heads_own():
    app = trained(task="pairs", a=1e-5, weighting="tfidf")
    assert traces(app, "curve")["now"]["x"] == list(range(1, 13))
    scores = bars(app, "table-2")
    untrained = scores["untrained, Built-in: SIF's cosine"]
    assert f"cosine scores {signed(untrained, 1)}" in said(app)
    assert f"It scores {signed(scores['now, Built-in: SIF'], 1)} ±" in said(app)
    assert "72 pairs are too few" in said(app) and "24 test examples" in said(app)
    caption = app.main.caption[0].value
    assert "3e-2" in caption and "no removal" in caption and "c₀" not in caption


@pytest.mark.slow
def test_training_outlives_other_controls_and_pages(monkeypatch):
    go_on, real = threading.Event(), experiments.train

    def held(*arguments, **options):
        go_on.wait(60)
        return real(*arguments, **options)

    monkeypatch.setattr(experiments, "train", held)
    app = click(visit("limits", view="heads", task="pairs"), "Train")
    run(widget(app, "selectbox", "Encoder").set_value("learned"))
    go_to(go_to(app, "weights"), "limits")
    go_on.set()
    assert list(bars(finish_jobs(app), "table-2")) == ["now, Built-in: SIF"]


def test_the_sentiment_head_scores_a_typed_sentence(sst):
    app = trained(task="sentiment")
    scores = bars(app, "table-2")
    assert scores["published: SIF"] == 82.2 and scores["now, Built-in: SIF"] > 76

    def positive(sentence):
        return int(run(app.text_input[0].set_value(sentence)).metric[0].value[:-1])

    assert positive("A wonderful, moving film.") > 80 > 20 > positive("A dull and stupid mess.")


@pytest.mark.neural
def test_a_rival_trains_on_the_page():
    app = trained(task="pairs", encoder="lstm", shuffled=1)
    assert "now, Built-in: LSTM, shuffled" in bars(app, "table-2")
    assert len(traces(app, "curve")["now"]["y"]) == recipes.FOR_PAIRS["lstm"].epochs
    assert "p(w)" not in app.main.caption[0].value


def noise(runs):
    """A smaller difference from this score is not clear."""
    return max(np.mean([run.margin for run in runs.each]), runs.span[1] - runs.span[0])


def clear_lead(first, second):
    lead = first.mean - second.mean
    return np.sign(lead) if abs(lead) > max(noise(first), noise(second)) else 0


def test_the_standings_that_the_page_states():
    leads = {
        task: [clear_lead(stored(task, "sif"), stored(task, e)) for e in ("dan", "rnn", "lstm")]
        for task in findings.STANDINGS
    }
    assert leads == {"relatedness": [0, 1, 0], "entailment": [0, 1, 0], "sentiment": [0, 0, -1]}


def test_the_disagreements_that_the_page_states():
    found = {}
    for task, about in TASKS.items():
        for code in ("sif", "dan", "rnn", "lstm"):
            ours, theirs = stored(task, code), published.supervised(about.published)
            if abs(gap := ours.mean - theirs[ENCODERS[code].published]) > noise(ours):
                found[task, code] = np.sign(gap)
    better = {("relatedness", code): 1 for code in ("rnn", "lstm")}
    assert found == better | {("sentiment", code): -1 for code in ("dan", "rnn", "lstm")}


def test_the_losses_from_shuffling_that_the_page_states():
    leads = {
        code: [clear_lead(stored(task, code), stored(task, code, True)) for task in TASKS]
        for code in ("rnn", "lstm")
    }
    assert leads == {"rnn": [1, 0, 0], "lstm": [1, 0, 1]}


@pytest.mark.parametrize("code", ["restored", "learned"])
def test_no_change_of_weights_clearly_helps_with_negations(code):
    gain, margin = stored("sentiment", code).gain_over(stored("sentiment", "sif"), negated_rows())
    assert abs(gain) < margin


@pytest.mark.parametrize(("view", "keys"), [("order", ["order"]), ("rivals", TASKS)])
def test_every_stored_score_is_inside_its_axis(view, keys):
    drawn = charts(visit("limits", view=view))
    for key in keys:
        (low, high), (ours, _, theirs, _) = (
            drawn[key]["layout"]["xaxis"]["range"],
            drawn[key]["data"],
        )
        ends = np.add(
            ours["x"], [ours["error_x"]["array"], -np.array(ours["error_x"]["arrayminus"])]
        )
        assert all(low < x < high for x in (*ends.ravel(), *theirs["x"]))


@pytest.mark.parametrize(
    ("test", "untrained", "pairs", "verdict"),
    [
        (70, 60, 72, "training helped"),
        (60.5, 60, 4500, "no clear difference"),
        (10, 60, 72, "72 pairs are too few"),
        (10, 60, 4500, "did harm."),
        (10, nan, 4500, "24 test examples."),
        (nan, 60, 72, "never vary"),
    ],
)
def test_whether_training_was_worth_it(test, untrained, pairs, verdict):
    done = replace(made_up([]).each[0], test=test, examples=(pairs, 24, 24))
    assert verdict in str(findings.tested(done, untrained))


def test_what_to_expect_of_own_pairs():
    found = [findings.describe_split(n) for n in (49, 120, 5000)]
    assert [each.code for each in found] == ["cannot split", "small split", "split"]
    assert found[1].values == {"train": 72, "dev": 24, "test": 24}


def test_the_train_command(sst, capsys):
    cli.main(["train", "sentiment", "--shuffle", "--json"])
    record = json.loads(capsys.readouterr().out)
    scores = {name: pytest.approx(80, abs=4) for name in ("dev", "test")}
    assert record == {"task": "sentiment", "encoder": "sif", "shuffled": True, **scores}
    cli.main(["train", "sentiment"])
    text = capsys.readouterr().out
    assert re.search(rf"test +{record['test']:.1f}", text) and "published  82.2" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["relatedness", "--encoder", "lstm"], "make neural"),
        (["relatedness"], "SIF_OFFLINE"),
        (["pairs"], "'relatedness', 'entailment', 'sentiment'"),
    ],
)
def test_what_the_train_command_refuses(arguments, message, capsys, monkeypatch):
    monkeypatch.setattr(extra, "installed", lambda: False)
    with pytest.raises(SystemExit):
        cli.main(["train", *arguments])
    assert message in capsys.readouterr().err
