"""The largest solves, each from nothing in a new process."""

import json
import subprocess
import sys
from statistics import median

from bench.measure import report

ELIMINATION = {"mode": "elimination", "shut": "scores-zero"}
LARGEST = {"tiles": 12, "operations": "add-subtract-multiply"}
GAMES = {
    "elimination at 45, 9 tiles": (2, ELIMINATION),
    "elimination at 45, 12 tiles": (2, {**ELIMINATION, "tiles": 12}),
    "elimination at 100, 12 tiles": (2, {**ELIMINATION, "tiles": 12, "limit": 100}),
    "one round of 8 players, 12 tiles": (8, {"tiles": 12}),
    "that elimination, with all operations": (2, {**ELIMINATION, **LARGEST, "limit": 100}),
    "that round, with all operations": (8, LARGEST),
}
SOLVE = """
import json, sys, time
from shutthebox import Rules, win_chances
players, rules = json.loads(sys.argv[1])
started = time.perf_counter()
win_chances(players, Rules(**rules))
print(time.perf_counter() - started)
"""


def run() -> None:
    for name, game in GAMES.items():
        command = [sys.executable, "-c", SOLVE, json.dumps(game)]
        report(name, median(float(subprocess.check_output(command)) for _ in range(3)), "s")
