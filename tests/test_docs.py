"""The docs' examples run, their links lead somewhere, and their tables match the code."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from sif_core.readers import bounds
from sif_paper import published
from sif_paper.datasets import SICK, TWENTY
from sif_ui import cli, shell  # noqa: F401 (the shell declares every page's parameters)
from sif_ui.features.your_data.exporting import MOST_IN_MATRIX
from sif_ui.state import settings
from sif_ui.state.cache import MOST_NUMBERS
from sif_ui.state.params import MAX_LINK_TEXT, Param
from tests.manual import ROOT, doc, figures

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# No code stands for the defaults of these.
UNWRITTEN_DEFAULTS = settings.TEXT, settings.REMOVE, settings.VECTORS, settings.PIN
NUMBER = r"-?\d+\.\d+"


def test_the_python_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(str(ROOT / "docs" / "api.md"), False, encoding="utf-8")
    assert outcome.attempted > 10
    assert not outcome.failed


def test_the_command_line_examples(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    sessions = "".join(re.findall(r"```console\n(.*?)```", doc("api.md"), re.DOTALL))
    commands = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", sessions, re.MULTILINE)
    assert len(commands) > 10
    for command, shown in commands:
        program, *arguments = shlex.split(command)
        if program == "cat":
            Path(*arguments).write_text(shown, encoding="utf-8")
            continue
        cli.main(arguments)
        printed = capsys.readouterr().out
        assert re.sub(NUMBER, "#", printed) == re.sub(NUMBER, "#", shown)
        ours, theirs = (list(map(float, re.findall(NUMBER, text))) for text in (printed, shown))
        assert ours == pytest.approx(theirs, abs=2e-4)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_source_paths_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists()
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [title.lower().replace(" ", "-") for title in headings]
    for path in re.findall(r"`((?:sif_core|sif_ui|tests|tools|pages)/[\w/.]*)`", text):
        assert (ROOT / path).exists() or (ROOT / f"{path}.py").exists()


def test_the_table_of_links_has_every_parameter_and_no_other():
    listed = set()
    for page, names, values in re.findall(
        r"^\| (all|`/\w*`) \| (.*?) \| (.*) \|$", doc("api.md"), re.MULTILINE
    ):
        where = None if page == "all" else page.strip("`/")
        listed |= {(where, name) for name in re.findall(r"`(\w+)`", names)}
        for param in (p for p in Param.ALL if (p.page, f"`{p.name}`") == (where, names)):
            parsed = [param.parse(code) for code in re.findall(r"`(\w+)`", values)]
            assert param in UNWRITTEN_DEFAULTS or parsed[0] == param.default
    assert listed == {(param.page, param.name) for param in Param.ALL}


def test_the_stated_limits_are_the_real_ones():
    table = doc("formats.md").partition("## Limits")[2]
    counts = (MOST_NUMBERS, MOST_IN_MATRIX, MAX_LINK_TEXT)
    for name, value in vars(bounds).items():
        if name.endswith("_BYTES"):
            assert f"{value >> 20} MB" in table or f"{value >> 30} GB" in table
        elif name.startswith("MAX_"):
            counts += (value,)
    assert all(f" {count:,} " in table for count in counts)


def test_the_published_rows_are_the_papers():
    for row, methods in (
        ("Published: GloVe", list(published.GLOVE_METHODS.values())),
        ("Published: PSL", ["avg-PSL", "PSL+W", "PSL+R", "PSL+WR"]),
    ):
        means = [published.mean(TWENTY, method) for method in methods]
        expected = [*means, published.similarity(SICK, methods[-1])]
        assert figures("results.md", row) == pytest.approx(expected, abs=0.051)


def test_the_workflow_uses_actions_that_run_on_node_24():
    used = re.findall(
        r"actions/([\w-]+)@v(\d+)", (ROOT / ".github/workflows/pages.yml").read_text()
    )
    least = {"checkout": 6, "setup-python": 6, "upload-pages-artifact": 5, "deploy-pages": 5}
    assert {name for name, version in used if int(version) >= least[name]} == least.keys()
