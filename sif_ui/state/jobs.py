"""Background jobs: work that outlives a rerun or a change of page.

`work(progress)` runs on a thread of its own, so it must not use Streamlit or the visitor's state.
A job belongs to the visitor who started it. Visitors who start a shared job under one key get one
run between them, which stops only when all of them have cancelled or left.
"""

import logging
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from copy import copy
from typing import Any
from weakref import WeakSet, WeakValueDictionary

from sif_core.base.errors import SIFError
from sif_core.base.progress import Progress, cancellable
from sif_ui.state import budget
from sif_ui.state.cache import weight
from sif_ui.state.visitor import visitor

MAX_RUNNING = 4  # slow jobs on the server; the others wait
MAX_UNFINISHED = 64  # on the server, running or waiting
MAX_UNFINISHED_EACH = 3  # for one visitor, who therefore cannot take every thread
MAX_FINISHED_EACH = 16  # a visitor's older results are forgotten

Work = Callable[[Progress], Any]

_lock = threading.Lock()
_slots = threading.Semaphore(MAX_RUNNING)
_unfinished: set["_Run"] = set()
_shared: WeakValueDictionary[Hashable, "_Run"] = WeakValueDictionary()


class Cancelled(BaseException):
    """Raised inside the work to stop it. Like KeyboardInterrupt, it is not an Exception."""


class _Run:
    """One execution of some work, for the jobs that wait for it."""

    def __init__(self) -> None:
        self.jobs: WeakSet[Job] = WeakSet()  # weak, so that an expired tab cancels its jobs
        self.ended = threading.Event()
        self.started = self.abandoned = False
        self.fraction = 0.0
        self.result: Any = None
        self.error: str | None = None

    @classmethod
    def already_ended(cls, error: str | None) -> "_Run":
        run = cls()
        run.error = error
        run.ended.set()
        return run

    def check(self) -> None:
        with _lock:
            self.abandoned = self.abandoned or not self.jobs
        if self.abandoned:
            raise Cancelled

    def report(self, fraction: float) -> None:
        self.check()
        self.fraction = min(1.0, max(0.0, fraction))

    @contextmanager
    def _slot(self) -> Iterator[None]:
        while not _slots.acquire(timeout=0.2):
            self.check()
        try:
            yield
        finally:
            _slots.release()

    def execute(self, work: Work, quick: bool) -> None:
        try:
            with nullcontext() if quick else self._slot(), cancellable(self.check):
                self.check()
                self.started = True
                self.result = work(self.report)
                budget.count(self, weight(self.result))
        except Cancelled:
            pass
        except SIFError as error:
            self.error = str(error)
        except MemoryError:
            self.error = "The server ran out of memory; try again with less data."
        except Exception as error:
            logging.getLogger(__name__).exception("A background job failed")
            self.error = f"It failed with {type(error).__name__}; the server's log has the details."
        finally:
            with _lock:
                _unfinished.discard(self)
            self.ended.set()


class Job:
    """A visitor's handle on background work."""

    def __init__(self, key: Hashable, title: str, run: _Run) -> None:
        self.key, self.title, self._run = key, title, run
        self.then: Callable[[Any], object] | None = None
        self.group: str | None = None
        self.cancelled = False
        self.delivered = False  # a rerun has begun since it ended
        self.shown = False  # the page has drawn it during this rerun
        self.watched = False  # its progress has been drawn at all
        self.in_tray = True  # the tray, not a page, will say how it ended
        run.jobs.add(self)

    def for_another_tab(self) -> "Job":
        """Its own handle on the same run, which goes on until both have cancelled."""
        twin = copy(self)
        with _lock:
            if self in self._run.jobs:
                self._run.jobs.add(twin)
        return twin

    @property
    def running(self) -> bool:
        return not (self.cancelled or self._run.ended.is_set())

    @property
    def waiting(self) -> bool:
        """Whether it is queued behind other jobs."""
        return self.running and not self._run.started

    @property
    def fraction(self) -> float:
        return self._run.fraction

    @property
    def error(self) -> str | None:
        """Why it ended without a result, as plain text."""
        return "Cancelled." if self.cancelled else self._run.error

    @property
    def result(self) -> Any:
        """What the work returned; None until then, or if it failed."""
        return None if self.running or self.error else self._run.result

    def wait(self, seconds: float | None = None) -> bool:
        """Block until it ends, or for at most `seconds`. Return whether it has ended."""
        return self.cancelled or self._run.ended.wait(seconds)

    def cancel(self) -> None:
        if self.running:
            self.cancelled = True
            with _lock:
                self._run.jobs.discard(self)

    def drop(self, error: str | None = None) -> None:
        """Cancel it and let go of its result, as Streamlit's callbacks may keep the job itself."""
        self.cancel()
        self._run = _Run.already_ended(error or self._run.error)


def start(
    key: Hashable,
    title: str,
    work: Work,
    shared: bool = False,
    *,
    then: Callable[[Any], object] | None = None,
    group: str | None = None,
    quick: bool = False,
) -> Job:
    """Start `work`, unless the job of this key is running or has succeeded.

    A failed or cancelled job is started again, so a page that starts work unasked writes
    `find(key) or start(key, ...)`. `then(result)` runs once, at the start of the visitor's first
    rerun after a success, on whatever page; the job is then forgotten. A new job replaces the
    visitor's other jobs of its `group`. A `quick` job, such as reading an upload, starts at once
    however many others are running.
    """
    mine = visitor().jobs
    if (job := mine.get(key)) and not job.error:
        return job
    for other in list(mine.values()):
        if other.key == key or (group and other.group == group):
            forget(other.key)
    with _lock:
        run = _shared.get(key) if shared else None
        # Work with a `then` is done for its effect, which may have been undone since.
        if run is None or run.error or run.abandoned or (then and run.ended.is_set()):
            if not quick and (refusal := _refusal(sum(each.running for each in mine.values()))):
                run = _Run.already_ended(refusal)
            else:
                run = _Run()
                _unfinished.add(run)
                threading.Thread(target=run.execute, args=(work, quick), daemon=True).start()
            if shared:
                _shared[key] = run
        job = mine[key] = Job(key, title, run)  # inside the lock, or the run would find no job
    job.then, job.group = then, group
    return job


def start_unseen(key: Hashable, work: Work) -> Job:
    """Start work that nobody waits for. It is never shown, and it stops when its job is let go."""
    run = _Run()
    job = Job(key, "", run)
    threading.Thread(target=run.execute, args=(work, False), daemon=True).start()
    return job


def find(key: Hashable) -> Job | None:
    """This visitor's job of that key: running, finished, failed or cancelled."""
    return visitor().jobs.get(key)


def forget(key: Hashable) -> None:
    """Cancel this visitor's job of that key, if there is one, and drop its result."""
    if job := visitor().jobs.pop(key, None):
        job.drop()


def deliver() -> list[Job]:
    """Begin a rerun: call `then` for the jobs that have succeeded, and return those."""
    mine = visitor().jobs
    for job in mine.values():
        job.shown = False
    ended = [job for job in mine.values() if not job.running]
    fresh = [job for job in ended if not job.delivered]
    for job in fresh:
        job.delivered = True
        if job.then and not job.error:
            try:
                job.then(job.result)
                forget(job.key)
            except SIFError as error:
                job.drop(str(error))
    for job in ended[:-MAX_FINISHED_EACH]:
        forget(job.key)
    return [job for job in fresh if not job.error]


def _refusal(own: int) -> str | None:
    if own >= MAX_UNFINISHED_EACH:
        return f"You have {own} jobs running already; wait for one to end, or cancel it."
    if len(_unfinished) >= MAX_UNFINISHED:
        return "The server is busy with other visitors' jobs; try again in a minute."
    return None
