import compileall
import importlib
import os
import platform
import sys

PARTS = [
    "engine",
    "coach",
    "solvers",
    "page",
    "app",
    "server",
    "neighbours",
    "strangers",
    "load",
    "lesson",
]

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
compileall.compile_dir("src", quiet=1)  # as pip does when it installs
print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
for part in sys.argv[1:] or PARTS:
    print(f"\n{part}")
    importlib.import_module(f"bench.{part}").run()
