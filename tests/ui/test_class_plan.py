"""docs/class.md: its links open, its minutes add up, and its answers are what the pages show."""

import re
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from sif_core.base.wording import signed
from sif_core.store.examples import example
from sif_ui.lesson.text import read_step, read_talk
from sif_ui.state import settings
from tests.manual import doc
from tests.ui.driver import bars, cosines, csv, said, visit

APP_LINK = r"\((http://localhost:8501[^)]*)\)"
PLAN = doc("class.md").partition("## Exercises")[0]
ANSWERS = {  # what the page behind each exercise's link shows
    1: lambda app: [f"{bars(app, 'weights')['the']:.2f}"],
    2: lambda app: [on_topic(cosines(app, variant)) for variant in ("W", "R")],
    3: lambda app: re.findall(r"(\d+°) apart", said(app)),
    4: lambda app: re.findall(r"formula gives a = (\S+)\.", said(app)),
    5: lambda app: re.findall(r"best α is ([\d.]+\d)", said(app)),
    6: lambda app: [signed(cosines(app)[0, 2])],
    7: lambda app: [signed(cosine) for cosine in cosines(app)[0, [4, 1]]],
    8: lambda app: lost_to_the_lstm(app),
    9: lambda app: [
        signed(csv(app, key).loc["E5", "change"], 1, True) for key in ("search", "steps")
    ],
    10: lambda app: [signed(cosines(app)[0, 1])],
}


def on_topic(similarity):
    """As the board gives it: the mean cosine of two sentences with one label."""
    labels = example("topics").labels
    return signed(similarity[np.equal.outer(labels, labels) & ~np.eye(12, dtype=bool)].mean())


def lost_to_the_lstm(app):
    columns = [column for column in app.main.columns if column.subheader]
    return [
        c.subheader[0].value for c in columns if re.search("loses to.*LSTM", c.markdown[-1].value)
    ]


def follow(link):
    address = urlsplit(link)
    query = dict(parse_qsl(address.query))
    if "text" in query:
        query["text"] = settings.TEXT.parse(query["text"])
    return visit(address.path.strip("/") or "compare", **query)


@pytest.mark.parametrize(("part", "length"), [(1, 15), (2, 45)])
def test_each_plan_fills_its_minutes(part, length):
    spans = re.findall(r"^\| (\d+)–(\d+) ", PLAN.split("\n## ")[part], re.MULTILINE)
    minutes = [int(minute) for span in spans for minute in span]
    assert (minutes[0], minutes[-1]) == (0, length)
    assert minutes[1:-1:2] == minutes[2::2]


def test_the_short_plan_has_every_slide_and_every_exercise_is_checked():
    slides = re.findall(r"^\| \d+–\d+ \| (\d+)(?: and (\d+))?\. ", PLAN, re.MULTILINE)
    assert [n for pair in slides for n in pair if n] == [each.number for each in read_talk("en")]
    numbers = re.findall(r"^(\d+)\. ", doc("class.md"), re.MULTILINE)
    assert list(map(int, numbers)) == 2 * list(ANSWERS)


def test_each_row_of_the_plan_names_the_same_step_in_the_app_and_in_the_file():
    rows = re.findall(r"\[(\d+)\D.*/how_it_works(?:\?step=(\w+))?\) \| `#(\w+)`", PLAN)
    assert len(rows) == len(re.findall(APP_LINK, PLAN))
    for number, step, anchor in rows:
        assert (step or "start", number) == (anchor, read_step(anchor, "en").number)


@pytest.mark.slow
@pytest.mark.parametrize("link", re.findall(APP_LINK, PLAN))
def test_the_plans_links_open_without_a_complaint(link):
    app = follow(link)
    assert app.title
    assert not app.warning
    assert not app.error


@pytest.mark.slow
@pytest.mark.parametrize("number", ANSWERS)
def test_the_exercises_answers(number):
    question, answer = re.findall(rf"^{number}\. .*", doc("class.md"), re.MULTILINE)
    (link,) = re.findall(APP_LINK, question)
    assert re.findall(r"\*\*(.*?)\*\*", answer) == ANSWERS[number](follow(link))
