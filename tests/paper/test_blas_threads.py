from contextlib import ExitStack

from threadpoolctl import threadpool_info, threadpool_limits

from sif_paper.blas_threads import one_blas_thread


def blas_threads():
    return [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]


def test_the_last_to_leave_lifts_the_limit():
    with threadpool_limits(2, "blas"), ExitStack() as first, ExitStack() as second:
        before = blas_threads()
        first.enter_context(one_blas_thread())
        second.enter_context(one_blas_thread())
        first.close()
        assert blas_threads() == [1] * len(before)
        second.close()
        assert blas_threads() == before
