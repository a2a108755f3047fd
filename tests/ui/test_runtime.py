import threading

import pytest

from sif_ui.runtime import RerunQueue


def waiting_for(turns):
    """An event that is set once another thread has had its turn."""
    served = threading.Event()

    def visit():
        with turns.admit():
            served.set()

    threading.Thread(target=visit, daemon=True).start()
    return served


def test_the_next_visitor_waits_until_a_run_ends_even_by_an_exception():
    turns = RerunQueue(600)
    with pytest.raises(KeyError), turns.admit():
        served = waiting_for(turns)
        assert not served.wait(0.1)
        raise KeyError
    assert served.wait(30)


def test_long_work_does_not_hold_up_the_next_visitor():
    turns = RerunQueue(0.01)
    with turns.admit():
        assert waiting_for(turns).wait(30)
