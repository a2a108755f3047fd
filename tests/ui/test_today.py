"""The page's numbers, and each of its sentences on figures for which it would be false."""

import re
from dataclasses import replace

import numpy as np
import pytest

from sif_core.neural import extra
from sif_paper import today
from sif_ui.features.today import findings
from sif_ui.features.today.figures import Contrasted, Removed, Spread
from tests.ui.driver import charts, html, said, visit

STUDY = today.load()


def with_scores(**changes):
    """The study, with `model_method={field: value}` changed."""
    models = dict(STUDY.models)
    for name, values in changes.items():
        code, method = name.split("_")
        scores = models[code].scores | {method: replace(models[code].scores[method], **values)}
        models[code] = replace(models[code], scores=scores)
    return replace(STUDY, models=models)


def gain(points):
    return {"gain": points, "low": points - 1, "high": points + 1}


def units(x):
    return x / np.linalg.norm(x, axis=1, keepdims=True)


@pytest.mark.parametrize("view", ["sentences", "c0", "steps", "cost", "advice"])
def test_every_view_works_without_the_extra_and_says_where_it_comes_from(view, monkeypatch):
    monkeypatch.setattr(extra, "installed", lambda: False)
    app = visit("today", view=view, text="")
    charts(app)
    assert not [*app.error, *app.warning]
    assert "made beforehand" in said(app)
    assert "make neural" in said(app)


def test_the_bars_are_the_cosines_of_the_stored_embeddings():
    shown = re.findall(r"</u><b>(.*?)</b>", html(visit("today", model="bert")))
    row, expected = STUDY.examples.sentences.index, []
    sides = [STUDY.models["glove"].embeddings["WR"], STUDY.models["bert"].embeddings["average"]]
    for pair in STUDY.contrasts:
        expected += [x[row(pair.first)] @ x[row(pair.second)] for x in map(units, sides)]
    assert list(map(float, shown)) == pytest.approx(expected, abs=0.0051)


def test_the_histograms_follow_the_removal_in_the_sidebar():
    topics = np.array(STUDY.examples.labels)
    x, topics = STUDY.models["e5"].embeddings["average"][topics != ""], topics[topics != ""]
    _, values, directions = np.linalg.svd(x, full_matrices=False)
    after = x - np.outer(x @ directions[0], directions[0])
    means = [(y @ y.T)[topics[:, None] != topics].mean() for y in (units(x), units(after))]

    figure = charts(visit("today", view="c0", remove=0))["ridges"]
    notes = [note for note in figure["layout"]["annotations"] if note["yref"] == "y4"]
    assert [note["x"] for note in notes] == pytest.approx(means, abs=1e-4)
    share = values[0] ** 2 / (values**2).sum()
    assert figure["layout"]["yaxis4"]["ticktext"] == [f"<b>E5</b><br>c₀: {share:.0%}"]
    other = charts(visit("today", view="c0", removal="abtt", components=8))["ridges"]
    assert other["data"][2]["y"] == figure["data"][2]["y"]
    assert other["data"][3]["y"] != figure["data"][3]["y"]


def test_what_is_said_of_word_order_and_negation():
    def method(name, swapped, negated, unrelated=0.0):
        found = {"Word order": swapped, "Negation": negated}
        return Contrasted(name, [found.get(p.kind, 0.9) for p in STUDY.contrasts], unrelated)

    def text(*methods):
        return findings.contrasts(STUDY.contrasts, *methods).replace("**", "")

    assert text(method("A", 1, 0.996), method("B", 0.5, 0.9, unrelated=0.8)).startswith(
        "Word order: A cannot see it (1.00), and B sees it (0.50). "
        "Negation: A barely sees it (0.996), and B sees it (0.90). Only A puts"
    )
    assert "Neither puts" in text(method("A", 0.1, 1), method("B", 0.1, 1))
    assert "Both put" in text(method("A", 0.95, 1), method("B", 0.95, 1))


def test_what_is_said_of_c0():
    def text(*shares):
        spreads = [(Spread(share, None), Spread(0.4, None)) for share in shares]
        rows = [Removed(n, s, *both) for n, s, both in zip("AB", shares, spreads, strict=True)]
        return findings.common_components(rows).replace("**", "")

    assert text(0.1, 0.2) == "c₀ is small in A and B: 0.10 to 0.20 before, and 0.40 after."
    assert "small" not in text(0.5, 0.9)
    assert re.match(r"c₀ is large in B,.* it is 0.40. It is small in A", text(0.1, 0.9))


def test_what_is_said_of_the_steps():
    text = findings.steps(with_scores(bert_W=gain(-5), gpt2_W=gain(0.5)), "W").replace("**", "")
    assert re.match(r"A clear gain for GloVe \(\+\S+\)\. A clear loss for BERT \(−5.0\)", text)
    assert text.endswith("Little or no change for DistilGPT2 (+0.5).")


def test_what_is_said_of_cost():
    def both(**changes):
        study = with_scores(**{"glove_WR": {"spearman": 70, "seconds": 1e-5}} | changes)
        return f"{findings.cost(study)} {findings.verdict(study)}"

    text = both(e5_average={"spearman": 90, "seconds": 1e-3})
    assert "10 µs a sentence. That is better than plain BERT and DistilGPT2." in text
    assert "is E5: **20 points more, for about 100 times the time" in text
    assert "not even much faster" in both(e5_average={"seconds": 1e-5})
    text = both(e5_average={"spearman": 71}, minilm_average={"spearman": 69})
    assert "No transformer here does clearly better. **Use SIF**" in text
    assert "E5" not in text


def test_advice_is_given_only_where_the_figures_bear_it_out():
    def rules(**changes):
        return [each.rule for each in findings.advice(with_scores(**changes))]

    helps, rescales, hurts = rules()
    assert "never trained" in helps
    assert "SIF's weights or more directions" in helps
    assert "trained to compare" in rescales
    assert "stop at c₀" in hurts
    assert "never trained" not in rules(e5_R=gain(5))[0]
    assert "weights" not in rules(bert_WR=gain(2))[0]
    assert rules(e5_average={"unrelated": 0.1})[1].startswith("For no model")
    assert "stop at c₀" not in rules(minilm_R=gain(-5))[2]
    assert "stop at c₀" not in rules(bert_W=gain(-5))[2]
    flat = {f"{code}_{step}": gain(0) for code in STUDY.models for step in findings.STEPS}
    helps, rescales, hurts = rules(**flat)
    assert "helped no model" in helps
    assert "trained" not in rescales
    assert hurts.startswith("Nothing")
