import sys
import time
from functools import partial

from sif_ui.cli import console
from sif_ui.cli.console import progress


def test_long_work_shows_a_clock_and_then_a_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)

    def eventually_shown(text):
        shown, deadline = "", time.monotonic() + 30
        while text not in shown and time.monotonic() < deadline:
            time.sleep(0.05)
            shown += capsys.readouterr().err
        return text in shown

    with progress("Reading") as report:
        assert eventually_shown("Reading 00:")
        report(0.5)
        assert eventually_shown("Reading  50% |")


def test_a_redirected_standard_error_gets_no_bar(capsys, monkeypatch):
    monkeypatch.setattr(console, "tqdm", partial(tqdm_at_once, console.tqdm))
    for is_terminal in (False, True):
        monkeypatch.setattr(sys.stderr, "isatty", lambda is_terminal=is_terminal: is_terminal)
        with progress("Reading") as report:
            report(0.5)
        assert ("Reading" in capsys.readouterr().err) == is_terminal


def tqdm_at_once(tqdm, **options):
    return tqdm(**options | {"delay": 0})
