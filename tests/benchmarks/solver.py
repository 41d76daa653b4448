"""The solver beside fc-solve: `make bench-solver`, or with the names of some rows as ARGS.

It prints a Markdown table, and exits 1 if a target is missed. BENCH_DEALS=10 runs only the first
ten deals in `whole_deals` and in the variants' rows.

Times are CPU time, and include the replay. Counts of moves and positions are the same on every
machine. This solver is called in one process, unless a row says otherwise. fc-solve runs as
`-l lg`. Its range solver deals only the classic layout, so in the other rows it runs once per
deal, and the time that it takes to start is taken off. No deal that is measured here was used for
tuning.
"""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from functools import cache, partial
from statistics import mean, median

from games import notation, rules, solver
from games.solver import Verdict
from games.solver.compiled import IS_COMPILED
from tests.benchmarks.figures import note
from tests.benchmarks.mining import mining
from tests.support.boards import legal_moves
from tests.support.cases import POSITIONS

SPEED_PRESET = ["-l", "lg"]
SHORT_PRESET = ["-l", "qualified-seed-improved"]
RANKED = ["freecell", "8x3", "8x2", "7x4", "6x4", "10x1", "bakers", "eight-off", "seahaven"]
SECONDS_PER_DEAL = 0.25
WHOLE_DEAL_BUDGET = 10_000_000
FEWER_DEALS = int(os.environ.get("BENCH_DEALS", 0))
ALMOST_WON = rules.Setup.from_key("freecell:KS-----------").board
COMMAND = [sys.executable, "-c", "from config.cli import main; main()"]


def classic():
    """Dealing is counted on both sides. The range solver writes no lines, and replays none."""
    began, numbers = time.thread_time(), range(1, 10_001)
    wins = sum(solver.solve(rules.deal(number)).line is not None for number in numbers)
    ours = time.thread_time() - began
    command = ["freecell-solver-range-parallel-solve", "1", "10000", "10000", *SPEED_PRESET]
    theirs = measured(command)[0]
    return (
        "winning deals 1-10,000",
        f"{wins:,} wins in {ours:.1f} s, {ours / theirs:.2f} times fc-solve's",
        f"{theirs:.1f} s",
        wins == len(numbers) and ours <= theirs,
    )


def par():
    """The length of short wins, counted as this game counts moves.

    fc-solve runs as `-l qualified-seed-improved`, the shortest of nine presets tried on these
    deals.
    """
    ours, theirs = [], []
    for board in map(rules.deal, range(1, 31)):
        seconds, answer = timed(lambda board: solver.shorten(solver.solve(board)), board)
        ours.append((len(answer.line.moves), seconds))
        seconds, text = fc_solve(board, SHORT_PRESET)
        theirs.append((length_with_autoplay(replayed_win(board, text)), seconds))
    (moves, cpu_s), (their_moves, their_cpu_s) = (
        map(mean, zip(*runs, strict=True)) for runs in (ours, theirs)
    )
    return (
        "par, deals 1-30",
        f"{moves:.2f} moves in {cpu_s:.2f} s per deal, {cpu_s / their_cpu_s:.2f} times fc-solve's",
        f"{their_moves:.1f} moves in {their_cpu_s:.2f} s",
        moves <= 33.1 and cpu_s <= their_cpu_s,
    )


def unwinnable():
    """The eight lost deals. It runs the command, and counts its start-up."""
    deals = sorted(rules.UNWINNABLE_DEALS)
    runs = [measured([*COMMAND, "solve", str(number), "--json"]) for number in deals]
    proved = sum(json.loads(output)["verdict"] == Verdict.UNWINNABLE for _, _, output in runs)
    cpu_s, megabytes = max(run[0] for run in runs), max(run[1] for run in runs)
    theirs = max(fc_solve(rules.deal(number), SPEED_PRESET)[0] for number in deals)
    return (
        "the eight unwinnable deals",
        f"{proved} proved, each within {cpu_s:.2f} s and {megabytes:.0f} MB",
        f"each within {theirs:.2f} s, with no take-backs",
        proved == len(deals) and cpu_s <= 0.42 and megabytes <= 100,
    )


def ranked_variant(key):
    """Each solver has 0.25 s per deal.

    The row fails if this solver calls a deal unwinnable on which fc-solve's line replays to a win.
    """
    ours, theirs, contradicted = Counter(), Counter(), 0
    last = FEWER_DEALS or 1000
    for number in range(1, last + 1):
        board = rules.deal(number, rules.find_variant(key))
        seconds, verdict = timed(verdict_in_time, board)
        ours.update({verdict: 1, "seconds": seconds})
        seconds, text = fc_solve(board, SPEED_PRESET, SECONDS_PER_DEAL + start_up_s(True))
        their_verdict = fc_solves_verdict(board, text)
        theirs.update({their_verdict: 1, "seconds": seconds})
        contradicted += (verdict, their_verdict) == (Verdict.UNWINNABLE, Verdict.WINNABLE)

    def decided(counts):
        return counts[Verdict.WINNABLE] + counts[Verdict.UNWINNABLE]

    def summary(counts):
        won, seconds = counts[Verdict.WINNABLE], counts["seconds"]
        return f"{decided(counts):,} decided ({won:,} won) in {seconds:.1f} s"

    return (
        f"`{key}`, deals 1-{last:,}",
        summary(ours) + (f"; {contradicted} WRONGLY UNWINNABLE" if contradicted else ""),
        summary(theirs) + (f"; {theirs['illegal']} illegal lines" if theirs["illegal"] else ""),
        decided(ours) >= decided(theirs) and not contradicted,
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


def judging():
    boards = [careless_board(number) for number in range(1, 301)]
    runs = [timed(solver.judge, board) for board in boards]
    verdicts = [[answer.verdict for answer in judgement.moves.values()] for _, judgement in runs]
    seconds = [run[0] for run in runs]
    in_time = mean(
        cpu_s <= 0.1 and Verdict.UNKNOWN not in of_moves
        for cpu_s, of_moves in zip(seconds, verdicts, strict=True)
    )
    return (
        "every move of 300 mid-game boards",
        f"{in_time:.1%} judged in full within 100 ms; median {1000 * median(seconds):.0f} ms "
        f"for {mean(map(len, verdicts)):.0f} moves",
        "",
        in_time >= 0.95,
    )


def endings():
    """Along plain wins, which leave untidier boards than short ones do.

    A board that is not proved counts as a miss if its lower bound is 10 or less.
    """
    runs = []
    for number in range(1, 101):
        for board in solver.solve(rules.deal(number)).line.boards()[-2::-1]:
            if solver.fewest_moves_bound(board) > 10:
                continue
            seconds, answer = timed(solver.shortest, board)
            if not answer.optimal or len(answer.line.moves) <= 10:
                runs.append((answer.optimal, answer.positions, seconds))
    proved, positions, seconds = zip(*runs, strict=True)
    return (
        f"{len(runs):,} boards up to 10 moves from a win",
        f"{mean(proved):.1%} proved shortest; at most {max(positions):,} positions "
        f"and {max(seconds):.2f} s",
        "",
        mean(proved) >= 0.95,
    )


def whole_deals():
    """The fewest moves. The budget, or the limit on memory, ends a search within a minute."""
    last = FEWER_DEALS or 30
    search = partial(solver.shortest, budget=WHOLE_DEAL_BUDGET)
    runs = []
    for number in range(1, last + 1):
        seconds, answer = run = timed(search, rules.deal(number))
        moves = f"{len(answer.line.moves)} moves{', proved' * answer.optimal}"
        note(f"#{number}: {moves}, {answer.positions:,} positions, {seconds:.1f} s")
        runs.append(run)
    proved = [answer.positions for seconds, answer in runs if answer.optimal and seconds <= 60]
    return (
        f"the fewest moves, deals 1-{last}",
        f"{len(proved)} proved, {sum(count <= solver.BUDGET for count in proved)} within the "
        f"default budget; {mean(len(answer.line.moves) for _, answer in runs):.2f} moves; "
        f"{sum(run[0] for run in runs):.0f} s in all, at most {max(run[0] for run in runs):.0f} s",
        "",
        None,
    )


def first_32000():
    cpu_s, _, output = measured([*COMMAND, "solve", "1-32000", "--json"])
    answers = [json.loads(line) for line in output.splitlines()]
    wins = sum(map(replays_to_a_win, answers))
    lost = [answer["deal"] for answer in answers if answer["verdict"] == Verdict.UNWINNABLE]
    return (
        "deals 1-32,000",
        f"{wins:,} wins, lost: {', '.join(map(str, lost))}, in {cpu_s:.0f} s",
        "",
        (wins, lost) == (31_999, [11982]),
    )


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


def verdict_in_time(board):
    def stop(*_):
        raise TimeoutError

    signal.signal(signal.SIGPROF, stop)
    began, verdict = time.thread_time(), Verdict.UNKNOWN
    with suppress(TimeoutError):
        limit_cpu(SECONDS_PER_DEAL)
        verdict = solver.solve(board).verdict
        limit_cpu(0)
    return verdict if time.thread_time() - began <= SECONDS_PER_DEAL else Verdict.UNKNOWN


def limit_cpu(seconds):
    """The timer survives `exec`, and its signal ends a program that does not handle it."""
    signal.setitimer(signal.ITIMER_PROF, seconds)


def fc_solves_verdict(board, text):
    if "This game is solveable" in text:
        return Verdict.WINNABLE if replayed_win(board, text) else "illegal"
    return Verdict.UNWINNABLE if "I could not solve this game" in text else Verdict.UNKNOWN


def replayed_win(board, text):
    """fc-solve's line, if the rules confirm it."""
    checked = notation.check(notation.read_solutions(text, variant=board.variant)[0], board)
    return checked.line if checked.won else None


def length_with_autoplay(line):
    """As this game counts a line: less the moves of cards that are home already."""
    board, count = line.start, 0
    for move in line.moves:
        if board.find(move.card)[0] != rules.HOME:
            board, count = rules.take_turn(board, move).board, count + 1
    return count


def timed(work, board):
    # While a CPU timer is set, Linux updates the process's clock only at each tick.
    began = time.thread_time()
    result = work(board)
    return time.thread_time() - began, result


def fc_solve(board, preset, seconds=0):
    variant = board.variant
    game = {
        "--stacks-num": variant.columns,
        "--freecells-num": variant.cells,
        "--sequences-are-built-by": "suit" if variant.builds_in_suit else "alternate_color",
        "--empty-stacks-filled-by": "kings" if variant.kings_only else "all",
    }
    # After the preset, they apply to each of its searches.
    options = [*preset, *(str(word) for option in game.items() for word in option)]
    command = ["fc-solve", *options, "-m", "--max-iters", "2000000", "-"]
    cpu_s, _, output = measured(command, notation.write_board(board), seconds)
    return cpu_s - (0 if board is ALMOST_WON else start_up_s(bool(seconds))), output


@cache
def start_up_s(is_limited):
    """A process that is given a limit on its CPU takes longer to start."""
    return mean(fc_solve(ALMOST_WON, SPEED_PRESET, int(is_limited))[0] for _ in range(200))


def measured(command, text="", seconds=0):
    """The CPU seconds of a process and its children, its peak megabytes, and its output."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = os.environ | {"FREECELL_SOLVER_QUIET": "1"}
    before_exec = partial(limit_cpu, seconds) if seconds else None
    with subprocess.Popen(command, env=environment, preexec_fn=before_exec, **pipes) as run:
        run.stdin.write(text)
        run.stdin.close()
        output = run.stdout.read()
        usage = os.wait4(run.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 10**6, output


# A child's peak memory counts from its parent's, so that row comes while this process is small.
ROWS = {
    **{row.__name__: row for row in (unwinnable, classic, par)},
    **{key: partial(ranked_variant, key) for key in RANKED},
    **{row.__name__: row for row in (mid_game, judging, endings, mining, whole_deals, first_32000)},
}


def main(names):
    if unknown := set(names) - set(ROWS):
        sys.exit(f"No such row: {', '.join(unknown)}. The rows are {', '.join(ROWS)}.")
    if not shutil.which("fc-solve"):
        sys.exit("fc-solve is not installed: on Debian, it is in freecell-solver-bin")
    if not IS_COMPILED:
        sys.exit("The solver is not compiled: see docs/solver.md")
    print("| job | this solver | fc-solve | target |\n|---|---|---|---|")
    missed = False
    for name in names or ROWS:
        job, ours, theirs, met = ROWS[name]()
        target = {True: "met", False: "**missed**", None: "none"}[met]
        print(f"| {job} | {ours} | {theirs} | {target} |", flush=True)
        missed = missed or met is False
    sys.exit(missed)


if __name__ == "__main__":
    main(sys.argv[1:])
