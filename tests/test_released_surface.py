"""A program written against a release keeps working: things may be added, but not taken away.

`released_surface.json` is what `tests/support/surface.py` printed for version 0.1.0. Never remove
a line from it to make this pass: keep the old name working beside the new one.
"""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import ROOT
from tests.support.site import clean_environment

RELEASED = json.loads(Path(__file__).with_name("released_surface.json").read_text())


def breaks(released, current):
    """A fact that is gone, or an argument that an old call is now required to give."""
    gone = [f"gone: {fact}" for fact in released - current if " requires " not in fact]
    added = (fact.partition(" requires ") for fact in current - released)
    required = [f"new: {call} requires {name}" for call, _, name in added if call in released]
    return sorted(gone + required)


def test_everything_that_was_released_is_still_offered(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "tests.support.surface"],
        cwd=ROOT,
        env=clean_environment(FREECELL_DATA_DIR=str(tmp_path)),
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert done.returncode == 0, done.stderr
    current = json.loads(done.stdout)
    found = [one for part in RELEASED for one in breaks({*RELEASED[part]}, {*current[part]})]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("current", "expected"),
    [
        ({"f()", "f() requires a", "g()", "g() requires b", "f() takes c by name"}, []),
        ({"f()"}, []),
        ({"g()"}, ["gone: f()"]),
        ({"f()", "f() requires a", "f() requires b"}, ["new: f() requires b"]),
    ],
)
def test_only_removals_and_new_requirements_count_as_breaks(current, expected):
    assert breaks({"f()", "f() requires a"}, current) == expected
