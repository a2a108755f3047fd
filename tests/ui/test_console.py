import sys
import time

import pytest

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


@pytest.mark.slow
def test_a_redirected_standard_error_gets_no_bar(capsys):
    with progress("Reading") as report:
        report(0.5)
        time.sleep(1.4)  # a terminal gets its bar after one second
    assert capsys.readouterr().err == ""
