"""The rules and the log, compiled and not."""

import copy
import os
import pickle
import subprocess
import sys

import pytest

from config.cython_source import translate
from games import log, rules
from games.compiled import LOG, RULES, Unit
from games.solver.compiled import IS_COMPILED
from tests.support.programs import ROOT


@pytest.mark.skipif(not IS_COMPILED, reason="nothing is compiled")
def test_the_compiled_rules_and_log_are_the_ones_in_use():
    assert (rules.Board.__module__, log.GameState.__module__) == (RULES.name, LOG.name)


def test_a_state_reaches_a_process_that_has_imported_nothing():
    state = log.decide(log.start("game", 1), rules.Move("6S", "a"), 5)
    assert copy.deepcopy(state) == state
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).board.cells)"
    shown = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(state))
    assert shown.strip() == b"('6S', None, None, None)"


def test_a_value_cannot_be_changed():
    with pytest.raises(AttributeError):
        rules.deal(1).home = (13, 13, 13, 13)


def test_a_name_that_two_files_define_is_refused():
    with pytest.raises(ValueError, match=r"define .*RANKS"):
        translate(Unit("games.rules", ("cards", "cards")))


@pytest.mark.slow
def test_their_tests_pass_uncompiled_too(tmp_path):
    for unit in (RULES, LOG):
        (tmp_path / f"{unit.name}.py").write_text("raise ImportError")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", "not slow"]
    done = subprocess.run(
        [*command, "tests/games/rules", "tests/games/log"],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
