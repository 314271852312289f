"""Run the command in the arguments; print its output, wall time and peak memory as JSON.

A process's peak memory starts from its parent's. This script stands between the
benchmark, which holds large graphs, and the commands that it measures.
"""

import json
import os
import subprocess
import sys
import time

start = time.perf_counter()
process = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, text=True)
output = process.stdout.read()
_, status, usage = os.wait4(process.pid, 0)
seconds = time.perf_counter() - start
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps({"Output": output, "Seconds": seconds, "Megabytes": megabytes}))
sys.exit(status != 0)
