"""Settings for a process that does nothing but serve."""

import gc
import sys
from contextlib import suppress
from threading import Thread
from time import monotonic, process_time, sleep

_BETWEEN_SEARCHES = 2  # seconds
_WAIT_FOR_A_LULL = 300  # seconds, at most


def tune_process() -> None:
    # A long replay in its thread hands back this often, and not every 5 ms. A cheap solve lets go
    # of Python's lock thousands of times, and waits this long for it each time.
    sys.setswitchinterval(0.00002)
    gc.freeze()
    gc.disable()
    Thread(target=_collect_garbage, daemon=True).start()
    if sys.platform != "win32":  # The usual allowance of open files is a few hundred phones' worth.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))


def _collect_garbage() -> None:
    """Frees cycles, of which requests and sockets leave none unless something unusual happens.

    All tables stand still meanwhile, for up to half a second. So it gets a thousandth of the time,
    and waits for a lull.
    """
    due = monotonic()
    while True:
        used = process_time()
        sleep(_BETWEEN_SEARCHES)
        busy, now = process_time() - used > _BETWEEN_SEARCHES / 50, monotonic()
        if now >= due + (_WAIT_FOR_A_LULL if busy else 0):
            gc.collect()
            due = now + 1000 * (monotonic() - now)
