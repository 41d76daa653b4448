"""The benchmarks take too long for CI, which can at least find that their imports have broken."""

import subprocess
import sys

import pytest

from tests.support.programs import ROOT


@pytest.mark.slow
@pytest.mark.parametrize("name", ["load", "fair_play"])
def test_a_benchmark_starts(name):
    command = [sys.executable, "-m", f"tests.benchmarks.{name}", "--help"]
    assert "--help" in subprocess.check_output(command, cwd=ROOT, text=True, timeout=120)
