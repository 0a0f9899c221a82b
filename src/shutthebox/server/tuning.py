"""Settings for a process that does nothing but serve."""

import gc
import sys
from contextlib import suppress
from threading import Thread
from time import monotonic, process_time, sleep

_BETWEEN_SEARCHES = 2  # seconds
_WAIT_FOR_A_LULL = 300  # seconds, at most


def tune_process() -> None:
    # A busy thread gives up the GIL this often, and not every 5 ms. That matters to the event loop,
    # and to a cheap solve, which releases the GIL thousands of times and must get it back.
    sys.setswitchinterval(0.00002)
    gc.freeze()
    gc.disable()
    Thread(target=_collect_garbage, daemon=True).start()
    if sys.platform != "win32":  # The usual limit on open files allows only a few hundred phones.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))


def _collect_garbage() -> None:
    """Frees reference cycles now and then. Requests and sockets normally leave none.

    A collection stops every table for up to half a second. So collections get a thousandth of the
    time, and wait for a lull.
    """
    due = monotonic()
    while True:
        used = process_time()
        sleep(_BETWEEN_SEARCHES)
        busy, now = process_time() - used > _BETWEEN_SEARCHES / 50, monotonic()
        if now >= due + (_WAIT_FOR_A_LULL if busy else 0):
            gc.collect()
            due = now + 1000 * (monotonic() - now)
