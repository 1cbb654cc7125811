"""Spreads work over the cores."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from voice_game.core.errors import UserError

_Job = TypeVar("_Job")
_Done = TypeVar("_Done")

_MEGABYTES_A_WORKER = 400


def usual_workers() -> int:
    """One for each core, as far as the memory goes: each loads the model."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    megabytes = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 2**20
    return max(min(cores or 1, megabytes // _MEGABYTES_A_WORKER - 1), 1)


@contextlib.contextmanager
def spread(
    work: Callable[[_Job], _Done], jobs: Sequence[_Job], workers: int
) -> Iterator[Iterator[_Done]]:
    """Gives the results in the jobs' order. However it is left, no worker stays behind."""
    if min(workers, len(jobs)) == 1:
        yield map(work, jobs)
        return
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # The workers already fill every core.
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")  # A fork would share the voice's process.
    pool = ProcessPoolExecutor(min(workers, len(jobs)), context, _follow_the_parent)
    try:
        # Not `map`, whose cancelling of the other jobs races with the pool's own clearing up.
        futures = [pool.submit(work, job) for job in jobs]
        yield (future.result() for future in futures)
    except BrokenProcessPool:
        cause = "a process that was running tests died, perhaps for want of memory."
        raise UserError(cause, "Try --jobs 1.") from None
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown()


def _follow_the_parent() -> None:
    """Ctrl-C is its business, and if it is killed there is nobody to work for."""

    def leave_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_it, daemon=True).start()
