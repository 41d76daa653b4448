"""The kernel's tables, and its compiled module against its source."""

import random
import subprocess
import sys

import pytest

from games.compiled import KERNEL
from games.rules import deal
from games.solver import compiled, find_loss, kernel, losses, searches, shorten, solve
from games.solver.difficulty import effort
from games.solver.kernel.positions import HASH_WORD
from games.solver.kernel.tables import Queue
from games.solver.searches import position_of
from tests.support.cases import POSITIONS
from tests.support.programs import ROOT
from tests.support.variants import variant


def test_a_table_tells_apart_positions_with_one_hash_and_keeps_them_as_it_grows():
    table, positions = compiled.kernel.Table(), [position_of(deal(n)) for n in range(1, 301)]
    for position in positions:
        position.key[HASH_WORD] = 7
        assert not table.has(position)
        assert table.add(position, 0, 0)
    assert not any(table.add(position, 0, 0) for position in positions)
    loaded = position_of(deal(1))
    table.load(299, loaded)
    assert list(loaded.key) == list(positions[299].key)


def test_a_queue_gives_the_lowest_estimate_first_and_of_equals_the_newest():
    chance, queue = random.Random(1), Queue()
    estimates = [chance.randint(-50, 50) for _ in range(600)]
    for index, estimate in enumerate(estimates):
        queue.push(index, estimate)
    expected = sorted(range(600), key=lambda index: (estimates[index], -index))
    assert [queue.pop() for _ in estimates] == expected


def answers():
    keys = ["freecell", "8x2", "4x10", "13x0", "13x10", "8x0", "bakers", "eight-off", "seahaven"]
    boards = [deal(3, variant(key)) for key in keys] + [case["board"] for case in POSITIONS[::4]]
    lost = next(case["board"] for case in POSITIONS if case["verdict"] == "unwinnable")
    return [
        *(solve(board, budget=1200) for board in boards),
        shorten(solve(deal(1)), width=10),
        find_loss([deal(1), lost, lost]),
        effort(deal(164)),
    ]


@pytest.mark.skipif(not compiled.IS_COMPILED, reason="the solver is not compiled")
def test_the_answers_are_the_same_compiled_or_not(monkeypatch):
    assert compiled.kernel is not kernel
    when_compiled = answers()
    for module in (searches, losses):
        monkeypatch.setattr(module, "kernel", kernel)
    assert answers() == when_compiled


def test_every_file_of_the_kernel_is_compiled():
    files = set((ROOT / "games/solver/kernel").glob("[!_]*.py"))
    assert {source.name for source in KERNEL.sources} == {file.name for file in files}


def test_a_web_process_loads_no_compiler_even_to_solve():
    script = """
import sys
import config.asgi, config.urls
from games import rules, solver
assert solver.solve(rules.deal(1)).line
print(*sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    loaded = {name.partition(".")[0] for name in done.stdout.split()}
    assert {"django", "channels", "games"} <= loaded, done.stderr
    assert not loaded & {"Cython", "pyximport", "setuptools", "numba", "llvmlite", "mypyc"}
