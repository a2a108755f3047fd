import gc
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.manifold import TSNE

from sif_core.analysis.projections import checking_inside
from sif_core.base.errors import SIFError
from sif_ui.state import jobs


class Gate:
    """Work that reports progress until it is let through."""

    def __init__(self):
        self.entered, self.open, self.left = (threading.Event() for _ in range(3))
        self.runs = 0

    def __call__(self, progress):
        self.runs += 1
        try:
            progress(0.25)
            self.entered.set()
            while not self.open.wait(0.002):
                progress(0.25)
            return "result"
        finally:
            self.left.set()


@pytest.fixture
def become(monkeypatch):
    """Act as the visitor of this name from now on."""
    people = {}

    def become(name):
        people.setdefault(name, SimpleNamespace(jobs={}))
        monkeypatch.setattr(jobs, "visitor", lambda: people[name])
        return people[name]

    become("first")
    yield become
    for person in people.values():
        for job in person.jobs.values():
            job.cancel()
    for run in list(jobs._unfinished):
        assert run.ended.wait(30)


def test_a_job_reports_and_then_keeps_its_result(become):
    gate = Gate()
    job = jobs.start("key", "Working", gate)
    assert gate.entered.wait(30)
    assert (job.running, job.fraction, job.result, job.error) == (True, 0.25, None, None)
    gate.open.set()
    assert job.wait(30)
    assert (job.running, job.result, job.error) == (False, "result", None)
    assert jobs.start("key", "Working", gate) is jobs.find("key") is job
    assert gate.runs == 1


def test_cancelling_stops_the_work_and_it_can_start_again(become):
    gate = Gate()
    job = jobs.start("key", "Working", gate)
    assert gate.entered.wait(30)
    job.cancel()
    assert (job.running, job.result, job.error) == (False, None, "Cancelled.")
    assert gate.left.wait(30)
    again = jobs.start("key", "Working", lambda _: 2)
    assert again.wait(30) and again.result == 2


@pytest.mark.parametrize(
    ("error", "said"),
    [(SIFError("Mend it."), "Mend it."), (MemoryError(), "memory"), (KeyError("mine"), "KeyError")],
)
def test_a_failure_is_reported_without_internals(become, error, said):
    def work(_):
        raise error

    job = jobs.start("key", "Working", work)
    assert job.wait(30) and said in job.error and "mine" not in job.error


def test_a_job_is_private_unless_shared(become):
    jobs.start("key", "Working", lambda _: "secret").wait(30)
    become("second")
    assert jobs.find("key") is None
    job = jobs.start("key", "Working", lambda _: "own", shared=True)
    assert job.wait(30) and job.result == "own"


def test_a_shared_job_runs_once_and_one_visitor_cannot_cancel_it_for_another(become):
    gate = Gate()
    first = jobs.start("shared", "Working", gate, shared=True)
    become("second")
    second = jobs.start("shared", "Working", gate, shared=True)
    first.cancel()
    assert gate.entered.wait(30) and not gate.left.wait(0.05)
    gate.open.set()
    assert second.wait(30)
    assert (first.result, second.result, gate.runs) == (None, "result", 1)


def test_a_visitor_who_has_left_cancels(become):
    gate = Gate()
    jobs.start("key", "Working", gate)
    assert gate.entered.wait(30)
    become("first").jobs = {}
    gc.collect(0)
    assert gate.left.wait(30)


def test_then_runs_once_on_the_next_rerun_and_may_refuse(become):
    def refuse(_):
        raise SIFError("No room.")

    got = []
    good = jobs.start("good", "Working", lambda _: 7, then=got.append)
    bad = jobs.start("bad", "Working", lambda _: 8, then=refuse)
    assert good.wait(30) and bad.wait(30) and got == []
    assert [jobs.deliver(), jobs.deliver(), got] == [[good], [], [7]]
    assert (jobs.find("good"), bad.error, bad.result) == (None, "No room.", None)


def test_a_new_job_replaces_its_group(become):
    old, other = jobs.start(1, "Map", Gate(), group="map"), jobs.start(2, "Other", Gate())
    jobs.start(3, "Map", Gate(), group="map")
    assert (old.cancelled, jobs.find(1), other.running) == (True, None, True)


def test_jobs_are_bounded_for_each_visitor_and_for_the_server(become, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_UNFINISHED", 5)
    gates = [Gate() for _ in range(5)]
    for key in range(3):
        jobs.start(key, "Working", gates[key])
    assert "3 jobs running already" in jobs.start(9, "Working", Gate()).error
    become("second")
    jobs.start(3, "Working", gates[3])
    assert all(gate.entered.wait(30) for gate in gates[:4])
    queued = jobs.start(4, "Working", gates[4])
    assert not gates[4].entered.wait(0.05) and queued.waiting
    assert "server is busy" in jobs.start(9, "Working", Gate()).error
    gates[0].open.set()
    assert gates[4].entered.wait(30) and not queued.waiting


def test_quick_work_starts_at_once_on_a_full_server(become, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_UNFINISHED", jobs.MAX_RUNNING)
    for name in range(jobs.MAX_RUNNING):
        become(name)
        jobs.start("slow", "Working", gate := Gate())
        assert gate.entered.wait(30)
    job = jobs.start("upload", "Reading", lambda _: "read", quick=True)
    assert job.wait(30) and job.result == "read"


def test_a_replaced_job_leaves_the_queue_without_waiting_for_a_slot(become):
    for name in range(jobs.MAX_RUNNING):
        become(name)
        jobs.start("slow", "Working", gate := Gate())
        assert gate.entered.wait(30)
    run = jobs.start(1, "Map", never := Gate(), group="map")._run
    jobs.start(2, "Map", Gate(), group="map")
    assert run.ended.wait(30) and never.runs == 0


def test_a_replaced_job_stops_inside_a_library_that_has_no_callback(become):
    entered, ended = threading.Event(), []

    def work(_):
        endless = TSNE(max_iter=10**9, n_iter_without_progress=10**9, min_grad_norm=0)
        entered.set()
        with checking_inside("sklearn.manifold"):
            ended.append(endless.fit_transform(np.random.default_rng(0).normal(size=(200, 5))))

    run = jobs.start(1, "Map", work, group="map")._run
    assert entered.wait(30) and not run.ended.wait(0.5)
    jobs.start(2, "Map", lambda _: 2, group="map")
    assert run.ended.wait(60) and not ended


def test_old_results_are_forgotten(become):
    for key in range(jobs.MAX_FINISHED_EACH + 1):
        jobs.start(key, "Working", lambda _: 1).wait(30)
    jobs.deliver()
    assert jobs.find(0) is None and jobs.find(1).result == 1


def test_unseen_work_is_not_among_the_visitors_jobs_and_stops_when_it_is_let_go(become):
    me, gate = become("first"), Gate()
    job = jobs.start_unseen("key", gate)
    assert gate.entered.wait(30) and job.running and not me.jobs
    del job
    assert gate.left.wait(30) and not gate.open.is_set()
