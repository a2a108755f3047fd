import sys
import threading
from types import SimpleNamespace
from weakref import WeakSet

import numpy as np
import psutil
import pytest

from sif_core.base.errors import SIFError
from sif_core.fast.encoded import Embeddings
from sif_ui.state import budget, jobs, served
from sif_ui.state.budget import MB
from sif_ui.state.cache import Cache, weight
from sif_ui.state.visitor import Visitor


class Upload:
    pass


@pytest.fixture(autouse=True)
def small_server(monkeypatch):
    """100 MB in all, of which 75 can be held."""
    monkeypatch.setenv("SIF_MEMORY_MB", "100")
    monkeypatch.setattr(budget, "_claims", {})
    monkeypatch.setattr(budget, "_caches", WeakSet())


def test_past_the_budget_only_the_new_upload_is_refused_until_another_goes():
    kept = [budget.hold(Upload(), 30 * MB, name) for name in ("a.vec", "b.vec")]
    with pytest.raises(
        SIFError, match=r"c\.vec needs at least 30 MB.* 15 MB free.*try again later"
    ):
        budget.hold(Upload(), 30 * MB, "c.vec")
    assert budget.held() == 60 * MB
    kept[0].cycle = kept[0]  # only the garbage collector can free it
    del kept[0]
    kept.append(budget.hold(Upload(), 30 * MB, "c.vec"))
    assert budget.room() == 15 * MB


def test_what_could_never_fit_is_not_told_to_wait():
    with pytest.raises(SIFError, match=r"allows 75 MB.*SIF_MEMORY_MB"):
        budget.hold(Upload(), 76 * MB, "a.vec")
    assert [budget.upload_megabytes(most) for most in (10, 1024)] == [10, 75]


def test_work_that_cannot_fit_beside_its_own_file_is_not_told_to_wait_either():
    file = budget.hold(Upload(), 50 * MB, "a.csv")
    never = r"at least 90 MB.*allows 75 MB, so it can never fit.*SIF_MEMORY_MB: at least 120,"
    with pytest.raises(SIFError, match=never), budget.reserve(40 * MB, "a.csv", beside=50 * MB):
        pass
    another = budget.hold(Upload(), 20 * MB, "b.csv")
    with pytest.raises(SIFError, match=r"at least 60 MB.* 55 MB free.*try again later"):
        budget.hold(Upload(), 10 * MB, "a.csv", beside=50 * MB)
    del file, another


def test_a_reservation_lasts_as_long_as_its_work_even_if_that_fails():
    with pytest.raises(SIFError, match="25 MB free"), budget.reserve(50 * MB, "Reading"):
        budget.hold(Upload(), 30 * MB, "a.vec")
    assert budget.held() == 0


def test_caches_share_what_is_left_and_the_largest_gives_way_first():
    greedy, modest = Cache(90 * MB), Cache(90 * MB)
    modest.put("small", np.empty(5 * MB, np.uint8))
    for key in range(8):
        greedy.put(key, np.empty(10 * MB, np.uint8))
    with budget.reserve(70 * MB, "Reading"):
        assert [key for key in range(8) if key in greedy._results] == [6, 7]
        greedy.put(8, np.empty(10 * MB, np.uint8))
        assert (greedy.bytes, modest.bytes) == (20 * MB, 5 * MB)


def test_the_default_follows_the_machine_and_a_bad_value_is_named(monkeypatch):
    monkeypatch.setenv("SIF_MEMORY_MB", "2GB")
    with pytest.raises(SIFError, match="whole number of megabytes"):
        budget.limit()
    monkeypatch.delenv("SIF_MEMORY_MB")
    for memory, expected in ((1024, 256), (3072, 1024), (16_384, 7680)):
        monkeypatch.setattr(budget, "_memory", lambda memory=memory: memory * MB)
        assert budget.limit() == expected * MB


def test_the_machines_memory_comes_from_psutil_where_there_are_no_limits(monkeypatch):
    monkeypatch.setitem(sys.modules, "resource", None)  # as on Windows
    monkeypatch.setattr(budget, "_CGROUP_LIMITS", ())
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=3000 * MB))
    assert budget._memory.__wrapped__() == 3000 * MB


def test_a_copy_of_some_rows_is_counted_but_the_uploads_own_matrix_only_once():
    rows = Embeddings(np.ones((4000, 768), np.float32))
    assert weight(rows.take(np.arange(2000))) == pytest.approx(2000 * 768 * 4, rel=0.01)
    budget.hold(rows, rows.matrix.nbytes, "x.npy")
    assert weight([rows, rows]) < 1000


def test_so_are_text_in_any_script_and_arrays_in_any_object():
    assert weight({"猫" * 1000: {"狗" * 1000}}) > 4000
    assert weight(SimpleNamespace(inner=SimpleNamespace(x=np.zeros(1000)))) == 8000


def test_a_jobs_result_is_counted_until_it_is_forgotten(monkeypatch):
    me = Visitor()
    monkeypatch.setattr(jobs, "visitor", lambda: me)
    assert jobs.start("key", "Work", lambda _: np.zeros(10 * MB, np.uint8)).wait(30)
    assert budget.held() == 10 * MB
    jobs.forget("key")
    for thread in threading.enumerate():
        if thread.name.endswith("(execute)"):
            thread.join(30)
    assert budget.held() == 0


def test_a_download_is_counted_until_its_tab_goes_and_one_too_many_is_refused():
    def download(me, name="a.npy"):
        return served.make(served.owner_of(me), name, lambda f: f.write(bytes(30 * MB)), 30 * MB)

    first, second, third = Visitor(), Visitor(), Visitor()
    for me in (first, first, second):  # The same file again takes the place of the earlier one.
        download(me)
    assert budget.held() == 60 * MB
    with pytest.raises(SIFError, match="15 MB free"):
        download(third)
    for me in (first, second):
        served.drop_all_of(me)
    assert budget.held() == 0
