"""A benchmark's table."""

import platform
import sys
from pathlib import Path

import psutil


def print_table(heading, rows):
    """Each row ends with whether it met its target, or `None` if it has none. Exits 1 on a miss."""
    print(f"\n{_processor()}, {psutil.cpu_count()} cores, Python {platform.python_version()}\n")
    print(f"| {' | '.join(heading)} | |\n{'|---' * (len(heading) + 1)}|")
    for *cells, met in rows:
        print(f"| {' | '.join(cells)} | {'' if met is None else 'met' if met else '**missed**'} |")
    sys.exit(any(met is False for *_, met in rows))


def note(text):
    print(text, file=sys.stderr, flush=True)


def _processor():
    facts = Path("/proc/cpuinfo")
    lines = facts.read_text().splitlines() if facts.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())
