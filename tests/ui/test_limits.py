"""The Limits page, and the train command."""

import json
import re
import threading
from dataclasses import replace
from math import nan

import numpy as np
import pytest

from sif_core.neural import extra
from sif_core.store import library
from sif_core.wording import signed
from sif_paper import datasets, rivals_recipes, tasks
from sif_paper.runs import stored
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
    monkeypatch.setattr(tasks, "FOR_SENTENCES", replace(tasks.FOR_SENTENCES, epochs=1))
    datasets.download([datasets.SST])


def test_shuffling_changes_nothing_for_sif_but_does_for_its_rivals():
    app = click(visit("limits", query="The dog bit the old man."), "Shuffle again")
    written, shuffled = app.text[0].value.splitlines()
    assert written.split()[2:] != shuffled.split()[1:]
    assert app.metric[0].value == "1.000"
    drawn = traces(app, "order")
    assert drawn["published"]["x"][0] == pytest.approx(73.13 - 54.50)
    lost = stored("sentiment", "lstm").mean - stored("sentiment", "lstm", True).mean
    assert drawn["ours"]["x"][-1] == pytest.approx(lost)
    assert "made beforehand with GloVe" in said(app)
    assert widget(run(app.text_input[0].set_value("dog")), "button", "Shuffle again").disabled


def test_restoring_negations():
    app = visit("limits", view="negation")
    assert bars(app, "weights")["not"] == pytest.approx(0.001 / (0.001 + 0.0049))
    assert "still look alike" in said(app) and "Made beforehand" in said(app)
    assert bars(run(widget(app, "toggle", "Restore").set_value(True)), "weights")["not"] == 1


def test_antonyms_are_neighbours():
    app = visit("limits", view="antonyms", word="Always")
    assert bars(app, "antonyms")["always – never (no. 1)"] == bars(app, "neighbours")["never"]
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
    assert bars(app, "antonyms")["good – bad (no. 623)"] == pytest.approx(-1)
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
    assert drawn["ours"]["x"][3] == lstm.mean
    assert drawn["ours"]["error_x"]["array"][3] == pytest.approx(lstm.span[1] - lstm.mean)
    for words in (
        "Made beforehand",
        f"{len(lstm.each)} seeds",
        "disagree",
        "first trained on paraphrases",
    ):
        assert words in said(app)
    app = click(app, "Train an LSTM")
    assert widget(app, "button", "Train").disabled and "make neural" in app.info[0].value
    assert bars(app, "table-2")["LSTM, made beforehand"] == stored("relatedness", "lstm").mean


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
    app, moved = visit("limits", view="learned"), stored("sentiment", "learned").each[0].moved
    assert "not" in charts(app)["rose"]["layout"]["yaxis"]["ticktext"]
    shown = [x for key in ("rose", "fell") for x in traces(app, key)["learned"]["x"]]
    assert shown == [word.after for word in moved]
    assert f"to {stored('sentiment', 'learned').mean:.1f}%" in said(app)


def test_the_illustrative_pairs_are_too_few_and_the_caption_is_the_heads_own():
    app = trained(task="pairs", a=1e-5, weighting="tfidf")
    assert traces(app, "curve")["now"]["x"] == list(range(1, 13))
    scores = bars(app, "table-2")
    untrained = scores["SIF's cosine, untrained"]
    assert f"cosine scores {signed(untrained, 1)} on them" in said(app)
    assert f"It scores {signed(scores['now: SIF'], 1)} ±" in said(app)
    assert "72 pairs are too few" in said(app) and "24 test pairs" in said(app)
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
    assert list(bars(finish_jobs(app), "table-2")) == ["now: SIF"]


def test_the_sentiment_head_scores_a_typed_sentence_and_serves_the_remedies(sst):
    app = trained(task="sentiment")
    scores = bars(app, "table-2")
    assert scores["published SIF"] == 82.2 and scores["now: SIF"] > 76

    def positive(sentence):
        return int(run(app.text_input[0].set_value(sentence)).metric[0].value[:-1])

    assert positive("A wonderful, moving film.") > 80 > 20 > positive("A dull and stupid mess.")
    for view in ("negation", "learned"):
        app.query_params["view"] = view
        app = finish_jobs(click(run(app), "Train both ways"))
        assert "Trained just now" in said(app) and "beforehand" not in said(app)
    assert f"from {scores['now: SIF']:.1f}%" in said(app)


@pytest.mark.neural
def test_a_rival_trains_on_the_page():
    app = trained(task="pairs", encoder="lstm", shuffled=1)
    assert "now: LSTM, shuffled" in bars(app, "table-2")
    assert len(traces(app, "curve")["now"]["y"]) == rivals_recipes.FOR_PAIRS["lstm"].epochs
    assert "p(w)" not in app.main.caption[0].value


def test_who_leads():
    sif = made_up(range(20))
    rivals = {"A": made_up(range(30)), "B": made_up(range(21)), "C": made_up(range(10))}
    assert findings.standing(sif, rivals) == "SIF beats A, is within the noise of B, and loses to C"
    unsteady = made_up(range(20), range(40))
    assert findings.standing(sif, {"A": unsteady, "B": sif}) == "SIF is within the noise of A and B"


def test_disagreements_with_the_paper():
    ours = made_up(range(20))
    assert "All 1 of our scores are within" in findings.disagreements({"A": (ours, 80.9)})
    found = findings.disagreements({"A": (ours, 82), "B": (ours, 80), "C": (ours, 75)})
    assert "2 of our 3" in found and found.endswith("C (+5.0) and A (−2.0).")


def test_whether_order_matters():
    good, bad = made_up(range(10)), made_up(range(15))
    assert "In none" in findings.order_matters({"A": (good, good), "B": (bad, good)})
    found = findings.order_matters({"A": (good, bad), "B": (bad, good)})
    assert "**5.0** points in 1 of 2" in found and "No loss is clear for B" in found


def test_whether_a_score_moved():
    usual = made_up(range(30))
    assert "rises from 70.0% to 90.0%" in findings.change(usual, made_up(range(10)))
    assert "falls from 70.0% to 50.0%" in findings.change(usual, made_up(range(50)))
    assert "no clear change" in findings.change(usual, made_up(range(10, 38)))
    assert "no clear change" in findings.change(usual, usual)
    assert "too few" in findings.change(usual, made_up([]), [0])


def test_an_lstm_that_wins_nothing():
    found = findings.wins(made_up([1, 2]), made_up([1]), [1])
    assert "On **0** of" in found and found.endswith("holds for 1.")


@pytest.mark.parametrize(
    ("test", "pairs", "verdict"),
    [
        (70, 72, "training helped"),
        (60.5, 72, "no clear difference. **72 pairs are too few"),
        (10, 72, "72 pairs are too few"),
        (10, 4500, "did harm."),
        (nan, 72, "never vary"),
    ],
)
def test_whether_training_was_worth_it(test, pairs, verdict):
    done = replace(made_up([]).each[0], test=test, examples=(pairs, 24, 24))
    assert verdict in findings.tested(done) + findings.against_untrained(done, 60)


def test_what_to_expect_of_own_pairs():
    assert "at least 50" in findings.dealt(49)
    assert "**72**" in findings.dealt(120) and "few" in findings.dealt(120)
    assert "few" not in findings.dealt(5000)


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
