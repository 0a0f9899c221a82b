import importlib
import platform
import sys

PARTS = ["engine"]

print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
for part in sys.argv[1:] or PARTS:
    print(f"\n{part}")
    importlib.import_module(f"bench.{part}").run()
