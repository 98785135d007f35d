"""Measure Seamline on the simulated endpoint. SEAMLINE_SHARED names the folder that holds books/.

The exit code is 1 if a suite fails or misses a Must.
"""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.process import ToolError
from benchmarks.suites import (
    bill,
    editions,
    forecast,
    formats,
    lanes,
    large,
    long_text,
    meaning,
    names,
    peer,
    replay,
    report,
    scale,
    study,
    typography,
    web,
)
from benchmarks.tables import Targets

SUITES = {
    "peer": peer,
    "bill": bill,
    "names": names,
    "lanes": lanes,
    "scale": scale,
    "large": large,
    "long_text": long_text,
    "forecast": forecast,
    "report": report,
    "editions": editions,
    "formats": formats,
    "study": study,
    "web": web,
    "replay": replay,
    "typography": typography,
    "meaning": meaning,
}
ON_REAL_TEXT = (replay, typography, meaning)


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if unknown := [name for name in options.suites if name not in SUITES]:
        parser.error(f"no such suite: {', '.join(unknown)}")
    shared = os.environ.get("SEAMLINE_SHARED")
    if not shared or not Path(shared, "books").is_dir():
        parser.error("set SEAMLINE_SHARED to the folder that holds books/")

    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(shared, "books"), Path(scratch), rerun_peer=options.rerun_peer)
        passed = [_run(name, bench) for name in options.suites or SUITES]
    return 0 if all(passed) else 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        description=__doc__,
        epilog="\n".join(f"{name:12}{_summary(name)}" for name in SUITES),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("suites", nargs="*", metavar="SUITE", help="all of them by default")
    parser.add_argument(
        "--rerun-peer",
        action="store_true",
        help="do not reuse the stored results of the peer and the release",
    )
    return parser


def _summary(name: str) -> str:
    return str(SUITES[name].__doc__).splitlines()[0]


def _run(name: str, bench: Bench) -> bool:
    kind = "replayed" if SUITES[name] in ON_REAL_TEXT else "simulated"
    print(f"\n## {name} ({kind})\n\n{_summary(name)}", flush=True)
    passed = True
    try:
        for table in SUITES[name].measure(bench):
            print(f"\n{table}", flush=True)
            if isinstance(table, Targets) and not table.met:
                passed = False
    except ToolError as error:
        print(f"\n{error}", file=sys.stderr)
        return False
    return passed


if __name__ == "__main__":
    sys.exit(main())
