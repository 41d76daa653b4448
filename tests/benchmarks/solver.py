"""The solver beside fc-solve: `make bench-solver`, or with the names of some jobs as ARGS.

It prints a Markdown table, and exits 1 if a target is missed. docs/speed.md has the method.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from statistics import mean, median, quantiles

from games import notation, rules, solver
from games.solver import Verdict
from games.solver.difficulty import effort
from tests.support.boards import legal_moves
from tests.support.cases import POSITIONS
from tests.support.site import PROGRAM

SPEED_PRESET = ["-l", "lg"]
SHORT_PRESET = ["-l", "qualified-seed-improved"]


def first_32000():
    cpu_s, _, output = measured([PROGRAM, "solve", "1-32000", "--json"])
    answers = [json.loads(line) for line in output.splitlines()]
    wins = sum(map(replays_to_a_win, answers))
    lost = [answer["deal"] for answer in answers if answer["verdict"] == Verdict.UNWINNABLE]
    unknown = sum(answer["verdict"] == Verdict.UNKNOWN for answer in answers)
    theirs = [fc_solve(rules.deal(number), SPEED_PRESET) for number in range(1, 32_001)]
    their_wins = sum("is solveable" in text for _, text in theirs)
    return (
        "deals 1-32,000",
        f"{wins:,} wins, lost: {lost}, {unknown} unknown, in {cpu_s / 60:.1f} CPU minutes",
        f"{their_wins:,} wins in {sum(seconds for seconds, _ in theirs) / 60:.1f}",
        (wins, lost, unknown) == (31_999, [11982], 0) and cpu_s <= 600,
    )


def any_1000():
    ours, theirs, positions = [], [], []
    for number in random.Random(1).sample(range(1_000_001, 2**31), 1000):
        board = rules.deal(number)
        seconds, answer = timed(solver.solve, board)
        ours.append(seconds)
        positions.append(answer.positions)
        theirs.append(fc_solve(board, SPEED_PRESET)[0])
    ratio, quick = median(ours) / median(theirs), mean(count <= 10_000 for count in positions)
    return (
        "1,000 ranked deals",
        f"median {median(ours) * 1000:.1f} ms, {ratio:.1f} times fc-solve's; "
        f"{quick:.1%} within 10,000 positions",
        f"median {median(theirs) * 1000:.1f} ms",
        ratio <= 5 and quick >= 0.99,
    )


def par():
    ours, theirs = [], []
    for board in map(rules.deal, range(1, 31)):
        seconds, answer = timed(lambda board: solver.shorten(solver.solve(board)), board)
        ours.append((len(answer.line.moves), seconds))
        seconds, text = fc_solve(board, SHORT_PRESET)
        theirs.append((length_with_autoplay(board, text), seconds))
    (moves, cpu_s), (their_moves, their_cpu_s) = (
        map(mean, zip(*runs, strict=True)) for runs in (ours, theirs)
    )
    return (
        "par, deals 1-30",
        f"mean {moves:.1f} moves, {cpu_s:.1f} CPU s a deal",
        f"{their_moves:.1f} moves, {their_cpu_s:.1f} s",
        moves <= 33.5 and cpu_s <= 5.5,
    )


def unwinnable():
    deals = sorted(rules.UNWINNABLE_DEALS)
    runs = [measured([PROGRAM, "solve", str(number), "--json"]) for number in deals]
    proved = sum(json.loads(output)["verdict"] == Verdict.UNWINNABLE for _, _, output in runs)
    cpu_s, megabytes = max(run[0] for run in runs), max(run[1] for run in runs)
    theirs = max(fc_solve(rules.deal(number), SPEED_PRESET)[0] for number in deals)
    return (
        "the eight unwinnable deals",
        f"{proved} proved; at most {cpu_s:.1f} CPU s and {megabytes:.0f} MB",
        f"at most {theirs:.1f} s, with no take-backs",
        proved == len(deals) and cpu_s <= 3 and megabytes <= 100,
    )


def mid_game():
    boards = [careless_board(number) for number in range(1, 1001)]
    runs = [timed(solver.solve, board) for board in boards]
    verdicts = Counter(answer.verdict.value for _, answer in runs)
    quick = mean(seconds <= 0.25 and answer.verdict != Verdict.UNKNOWN for seconds, answer in runs)
    theirs = mean(fc_solve(board, SPEED_PRESET)[0] <= 0.25 for board in boards)
    right = sum(solver.solve(case["board"]).verdict == case["verdict"] for case in POSITIONS)
    return (
        "1,000 mid-game boards",
        f"{quick:.1%} within 250 ms ({', '.join(f'{n} {name}' for name, n in verdicts.items())}); "
        f"{right} of {len(POSITIONS)} worked cases right",
        f"{theirs:.1%}, with no take-backs",
        quick >= 0.97 and right == len(POSITIONS),
    )


def difficulty():
    efforts = [effort(rules.deal(number)) for number in range(100_001, 101_001)]
    tenths = quantiles(efforts, n=10)
    marks = ", ".join(f"{tenths[at - 1]:.0f}" for at in (3, 7, 9))
    return "effort at 30%, 70% and 90% of deals", f"{marks} positions", "", None


def careless_board(number):
    """Up to 25 moves of a win, then one to eight legal moves at random."""
    chance = random.Random(number)
    boards = solver.solve(rules.deal(number)).line.boards()
    board = chance.choice(boards[:-1][:26])
    for _ in range(chance.randint(1, 8)):
        if moves := legal_moves(board):
            board = rules.take_turn(board, chance.choice(moves)).board
    return board


def replays_to_a_win(answer):
    moves = tuple(rules.Move(**move) for move in answer["moves"])
    return rules.Line(rules.deal(answer["deal"]), moves, answer["autoplay"]).boards()[-1].won


def length_with_autoplay(board, text):
    """fc-solve's line as this game counts it: less the moves of cards that are home already."""
    count = 0
    for move in notation.check(notation.read_solutions(text)[0], board).line.moves:
        if board.find(move.card)[0] != rules.HOME:
            board, count = rules.take_turn(board, move).board, count + 1
    return count


def timed(work, board):
    began = time.process_time()
    result = work(board)
    return time.process_time() - began, result


def fc_solve(board, preset):
    command = ["fc-solve", *preset, "-m", "-snx", "--max-iters", "2000000", "-"]
    cpu_s, _, output = measured(command, notation.write_board(board))
    return cpu_s, output


def measured(command, text=""):
    """The CPU seconds of a process and its children, its peak megabytes, and its output."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"FREECELL_SOLVER_QUIET": "1"}, **pipes) as run:
        run.stdin.write(text)
        run.stdin.close()
        output = run.stdout.read()
        usage = os.wait4(run.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 10**6, output


# A child's peak memory counts from its parent's, so that job comes while this process is small.
JOBS = {job.__name__: job for job in (unwinnable, any_1000, par, mid_game, difficulty, first_32000)}


def main(names):
    if unknown := set(names) - set(JOBS):
        sys.exit(f"No such job: {', '.join(unknown)}. The jobs are {', '.join(JOBS)}.")
    if not shutil.which("fc-solve"):
        sys.exit("fc-solve is not installed: on Debian, it is in freecell-solver-bin")
    print("| job | this solver | fc-solve | target |\n|---|---|---|---|")
    missed = False
    for name in names or JOBS:
        job, ours, theirs, met = JOBS[name]()
        print(f"| {job} | {ours} | {theirs} | {VERDICTS[met]} |", flush=True)
        missed = missed or met is False
    sys.exit(missed)


VERDICTS = {True: "met", False: "MISSED", None: ""}

if __name__ == "__main__":
    main(sys.argv[1:])
