"""Timing, and the one shape in which a figure is reported."""

import subprocess
import sys
from collections.abc import Callable
from statistics import median
from time import perf_counter


def seconds(work: Callable[[], object], runs: int = 5) -> float:
    """Gives the median time of several runs."""
    times = []
    for _ in range(runs):
        started = perf_counter()
        work()
        times.append(perf_counter() - started)
    return median(times)


def times_slower(work: Callable[[], object], baseline: Callable[[], object]) -> float:
    """Compares two jobs. They take turns, so that a busy spell on the machine slows both."""
    return median(seconds(work, 1) / seconds(baseline, 1) for _ in range(11))


def python(*arguments: str, typed: str = "") -> subprocess.CompletedProcess[str]:
    command = [sys.executable, *arguments]
    return subprocess.run(command, input=typed, capture_output=True, text=True, check=True)


def report(
    what: str, value: float, unit: str, most: float | None = None, least: float | None = None
) -> None:
    verdict = ""
    if most is not None:
        verdict = f"{'ok' if value <= most else 'MISSED'}: at most {most:,}"
    if least is not None:
        verdict = f"{'ok' if value >= least else 'MISSED'}: at least {least:,}"
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"  {what:<62}{figure:>9} {unit:<4} {verdict}", flush=True)
