"""Run a command and write its exit code, wall time, CPU time and peak memory to a file.

A child's peak memory starts at its parent's, so the parent must be this small script and not the benchmark.
"""

import os
import sys
import time

if __name__ == "__main__":
    result, *command = sys.argv[1:]
    start = time.monotonic()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    wall = time.monotonic() - start
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    with open(result, "w") as file:  # noqa: PTH123 (pathlib would add to the memory)
        print(os.waitstatus_to_exitcode(status), wall, usage.ru_utime + usage.ru_stime, peak_bytes, file=file)
