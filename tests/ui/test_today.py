"""The page's numbers, and each claim that it makes of the stored study."""

import re

import numpy as np
import pytest

from sif_core.analysis import identity
from sif_core.method.settings import Settings
from sif_core.neural import extra
from sif_core.neural.models import MODELS
from sif_paper import today, today_c0
from sif_ui.features.today import figures, findings
from tests.manual import doc
from tests.ui.driver import charts, csv, html, said, tables, visit
from tools import today_c0 as tool

STUDY = today.load()


def units(x):
    return x / np.linalg.norm(x, axis=1, keepdims=True)


@pytest.mark.parametrize("view", ["sentences", "c0", "steps", "cost"])
def test_every_view_works_without_the_extra_and_says_where_it_comes_from(view, monkeypatch):
    monkeypatch.setattr(extra, "installed", lambda: False)
    app = visit("today", view=view, text="")
    charts(app)
    assert not [*app.error, *app.warning]
    assert "made beforehand" in said(app)
    assert extra.COMMAND in said(app)


def test_the_bars_are_the_cosines_of_the_stored_embeddings():
    shown = re.findall(r"<b>([^<]*)</b><u>", html(visit("today", model="bert")))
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


def test_the_claims_about_word_order_and_negation():
    sif = figures.contrasted(STUDY, "glove", "WR", "SIF")
    assert sif.cosines["Word order"] == pytest.approx(1, abs=1e-6)
    assert 0.99 < sif.cosines["Negation"] < 0.9999
    for each in (sif, *(figures.contrasted(STUDY, code, "average", "") for code in MODELS)):
        assert each.cosines["Word order"] > each.cosines["Passive"]
    assert "MiniLM gives those pairs 0.98 and 0.79." in said(visit("today"))


def test_the_claims_about_c0():
    rows = figures.removed(STUDY, Settings())
    assert findings.common_components(rows).values["large"] == [
        row.label for row in rows.values() if row.share > 0.5
    ]
    assert rows["minilm"].share < 0.1


def test_the_claims_about_cost():
    glove, minilm = STUDY.models["glove"], STUDY.models["minilm"]
    assert minilm.scores["average"].points > glove.scores["WR"].points + 10
    assert minilm.search["average"].points > glove.search["WR"].points + 10
    for each in (STUDY.models["bert"], STUDY.models["gpt2"]):
        assert glove.scores["WR"].points > each.scores["average"].points + 5
        assert glove.search["WR"].points > each.search["average"].points + 5
    ratio = minilm.scores["average"].seconds / glove.scores["WR"].seconds
    assert findings.cost(STUDY).values["ratio"] == pytest.approx(ratio, rel=0.05)


def test_the_advice_follows_from_both_tasks():
    def effects(code, step):
        return STUDY.models[code].scores[step].effect, STUDY.models[code].search[step].effect

    assert [code for code, each in STUDY.models.items() if each.share < 0.5] == ["minilm"]
    assert effects("glove", "R") == effects("bert", "R") == ("helps", "helps")
    assert effects("e5", "R") == ("little", "helps")
    assert effects("gpt2", "R") == effects("minilm", "R") == ("little", "little")
    assert effects("gpt2", "abtt") == ("helps", "helps")

    old, new = (STUDY.models["e5"].search[name] for name in ("average", "R"))
    assert new.threshold < old.threshold and new.rejected > old.rejected
    assert new.kept_by_old_threshold < 0.1

    for code in (code for code, model in MODELS.items() if model.trained_on_pairs):
        for task in (STUDY.models[code].scores, STUDY.models[code].search):
            assert all(task[step].gain <= task["R"].gain for step in ("W", "WR", "abtt"))
        assert "hurts" in effects(code, "abtt")


@pytest.mark.parametrize("step", [None, "W", "WR", "abtt"])
def test_it_opens_on_removal_alone_and_the_advice_has_the_numbers_of_the_charts(step):
    app = visit("today", view="steps", **{"step": step} if step else {})
    step, cards = step or "R", " ".join(each.value for each in app.markdown)
    texts = re.search(r"Search (.*?)\. Similarity (.*?)\.(?: |$)", cards).groups()
    for key, task, text in zip(("search", "steps"), ("search", "scores"), texts, strict=True):
        scores = {each.label: getattr(each, task)[step] for each in STUDY.models.values()}
        assert charts(app)[key]["data"][-1]["x"] == [each.points for each in scores.values()]
        notes = charts(app)[key]["layout"]["annotations"]
        bold = (re.findall("<b>(.*)</b>", note["text"]) for note in notes)
        drawn = {name: change[0] for name, change in zip(scores, bold, strict=True) if change}
        assert dict(re.findall(r"(\w+) \((.*?)\)", text)) == drawn
    assert f"to {STUDY.models['e5'].search[step].threshold:.2f}" in said(app)
    assert ("BERT (+2.7)" in texts[0]) == (step == "R")


# From a separate calculation: share, angle, largest coordinates and their share, nearest tokens.
EXPECTED_C0 = {
    "gpt2": (0.997, 2, [496, 430, 36], 0.97, ["everything", "lost", "off", "day"], "frequency"),
    "bert": (0.63, 33, [308, 180, 381], 0.22, ["was", "looked", "were", "is"], "frequent"),
    "e5": (0.78, 22, [319, 223, 249], 0.09, ["an", ":", "query", "[SEP]"], "prompt"),
    "minilm": (0.15, 76, [132, 382, 207], 0.07, ["was", "i", "were", "."], "none"),
}


@pytest.mark.parametrize("code", EXPECTED_C0)
def test_each_models_c0_is_shown_from_the_stored_lenses(code):
    share, degrees, largest, held, nearest, kind = EXPECTED_C0[code]
    app, stored = visit("today", view="c0", model=code), today_c0.load()[code]
    _, sentence, shown = tables(app)[0].set_index("Model", drop=False).loc[MODELS[code].label]
    assert sentence == identity.headline(stored).text and identity.headline(stored).code == kind
    coordinates = csv(app, "coordinates").iloc[:, 0].nlargest(3)
    assert coordinates.index.tolist() == largest
    assert (shown, coordinates.sum()) == pytest.approx((share, held), abs=0.01)
    assert csv(app, "nearest-tokens").index[:4].tolist() == nearest
    assert f"It lies {degrees}° from" in said(app) and "made beforehand" in said(app)
    assert ("logits" in charts(app)) != ("no trained language-model head" in said(app))
    assert ("logits" in charts(app)) == (code in ("bert", "gpt2"))


def test_the_docs_table_of_the_four_models_is_the_stored_one():
    assert tool.table(today_c0.load()) in doc("results.md")
