import fcntl
import json
import os
import pty
import signal
import struct
import subprocess
import termios
from contextlib import suppress

import pytest

from games import notation, rules
from tests.support import fc_solve
from tests.support.cases import POSITIONS, SHORTEST
from tests.support.programs import (
    assert_unusable,
    eventually,
    is_running,
    restore_ctrl_c,
    workers_of,
)
from tests.support.site import PROGRAM

TAKE_BACK = notation.write_board(next(c["board"] for c in POSITIONS if c.get("needs_take_back")))


def items(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_solve_answers_in_the_order_asked(run, tmp_path):
    (tmp_path / "1024.board").write_text(TAKE_BACK)
    done = run("solve", "#781,948", "1-60", "1024.board", "-", "3", "--json", stdin="#617")
    assert (done.returncode, done.stderr) == (0, "")
    lost, *won = items(done)
    assert [answer["deal"] for answer in won] == [*range(1, 61), None, 617, 3]
    assert (lost["deal"], lost["verdict"], lost["moves"]) == (781948, "unwinnable", [])
    for answer in won:
        start = rules.deal(answer["deal"]) if answer["deal"] else notation.read_board(TAKE_BACK)
        moves = tuple(rules.Move(**move) for move in answer["moves"])
        assert rules.Line(start, moves, answer["autoplay"]).boards()[-1].won
    assert not (tmp_path / "data").exists()


def test_a_spent_budget_is_unknown(run):
    done = run("solve", "11982", "--budget", "50")
    assert (done.returncode, done.stdout) == (0, "#11982 unknown, 50 positions\n\n")
    done = run("check", "-", stdin=done.stdout)
    assert (done.returncode, "listed as unknown" in done.stdout) == (1, True)


def test_short_is_shorter(run):
    [plain], [short] = (items(run("solve", "164", "--json", *more)) for more in ([], ["--short"]))
    assert len(short["moves"]) < len(plain["moves"])


def test_shortest_says_whether_it_has_a_proof(run):
    text, fewest = notation.write_board(SHORTEST[-1]["board"]), SHORTEST[-1]["fewest"]
    flags = ["--shortest", "--budget", "3000"]
    answers = items(run("solve", "-", "1", "781948", *flags, "--json", stdin=text))
    assert [answer["optimal"] for answer in answers] == [True, False, False]
    assert (len(answers[0]["moves"]), answers[1]["positions"]) == (fewest, 3000)
    printed = run("solve", "-", "1", *flags, stdin=text).stdout
    assert f"{fewest} moves, proved shortest" in printed
    assert "moves, not proved shortest" in printed
    assert [one["won"] for one in items(run("check", "-", "--json", stdin=printed))] == [True] * 2


def test_check_accepts_what_solve_prints(run):
    printed = run("solve", "1-3", "781948", "-", stdin=TAKE_BACK).stdout
    done = run("check", "-", "--json", stdin=printed)
    assert done.returncode == 0
    assert [(one["deal"], one["won"], one["error"]) for one in items(done)] == [
        (deal, True, None) for deal in (1, 2, 3, None)
    ]
    assert done.stderr == "Passed over, as unwinnable or unknown: 1\n"


def test_check_reads_fc_solve_and_says_how(run, tmp_path):
    (tmp_path / "board").write_text(board := run("deal", "24").stdout)
    for start, name in [(["--deal", "#24"], "#24"), (["--board", "board"], "#board")]:
        done = run("check", "-", *start, stdin=fc_solve.output(board))
        assert done.returncode == 0
        assert done.stdout.startswith(f"{name}: won in ")
        assert done.stdout.endswith(
            "auto-play off; a bare move to an empty column takes one card.\n"
        )


def test_one_bad_line_fails_the_file_and_the_others_are_still_checked(run):
    done = run("check", "-", "--json", stdin="#1\n5a 5a\n" + run("solve", "2").stdout)
    bad, good = items(done)
    assert (done.returncode, good["won"], bad["won"], bad["moves"]) == (1, True, False, 1)
    assert bad["error"] == "Move 2 (5a): That cell is taken — cell b is free"


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["solve", "1", "0"], "", "0 is not a deal"),
        (["solve", "9-1"], "", "runs backwards"),
        (["solve", "1-8589934592"], "", "8589934592 is not a deal"),
        (["solve", "1-"], "", "'1-' is not a deal"),
        (["solve", "absent.board"], "", "absent.board: No such file"),
        (["solve", "1" * 300 + "-2"], "", "is not a deal"),
        (["solve", "-"], TAKE_BACK.replace("7S", "7C"), "standard input: 7C is on line 2 and"),
        (["solve", "/dev/zero"], "", "over the limit of 16 KiB"),
        (["check", "/dev/zero"], "", "over the limit of 16 MiB"),
        (["check", "-"], "5a 26", "Line 1: These moves have no deal"),
        (["check", "-"], "#1\n5a\n#2\n5a 9x", "Line 4: '9x' is not a move"),
        (["check", "-", "--deal", "2"], "#1\n5a", "is for deal 1"),
        (["check", "-", "--deal", "1", "--board", "b"], "", "not both"),
        (["check", "-", "--board", "-"], "", "not both"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_unusable_input_is_one_line_and_exit_2(run, arguments, stdin, cause):
    assert_unusable(run(*arguments, stdin=stdin), cause)


def test_a_long_range_shows_a_bar_on_a_terminal():
    check_for_cheating, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    done = subprocess.run(
        [PROGRAM, "solve", "1-30", "--json"], stdout=subprocess.PIPE, stderr=terminal
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(check_for_cheating, "rb", buffering=0) as display:
        while more := display.read(4096):
            shown += more
    assert b"/30 [" in shown
    assert len(items(done)) == 30


@pytest.mark.parametrize("ending", ["interrupt", "closed pipe"])
def test_an_endless_range_uses_every_core_and_stops_cleanly(ending):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "preexec_fn": restore_ctrl_c}
    with subprocess.Popen([PROGRAM, "solve", f"1-{rules.LAST_DEAL}"], **options) as solving:
        try:
            assert solving.stdout.readline().startswith(b"#1 winnable")
            workers = workers_of(solving.pid)
            assert len(workers) == len(os.sched_getaffinity(0))
            if ending == "interrupt":
                solving.send_signal(signal.SIGINT)
                solving.stdout.read()
            else:
                solving.stdout.close()
            assert solving.stderr.read().strip() == b""
            eventually(lambda: not any(map(is_running, workers)))
        finally:
            solving.kill()


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "shown"),
    [
        (["check", "-"], "#1\n12", 1, "The 6♠ needs a red 7"),
        (["verify", "żółw.json"], "", 2, "żółw.json: No such file"),
    ],
    ids=["standard output", "standard error"],
)
def test_output_is_utf_8_where_the_default_is_a_windows_code_page(
    run, arguments, stdin, status, shown
):
    done = run(*arguments, stdin=stdin, PYTHONIOENCODING="cp1252")
    assert done.returncode == status
    assert shown in done.stdout + done.stderr


def test_a_variant_is_dealt_solved_and_checked(run, tmp_path):
    dealt = run("deal", "2", "--variant", "seahaven").stdout
    assert dealt.splitlines()[:2] == ["Freecells: - TH JH -", "QD JS 8S AC 3H"]
    (tmp_path / "named").write_text("#2 eight-off")
    [answer] = items(run("solve", "named", "--json"))
    assert (answer["deal"], answer["variant"], answer["verdict"]) == (2, "eight-off", "winnable")

    solved = run("solve", "2", "-", "--variant", "Seahaven", stdin=dealt).stdout
    assert solved.startswith("#2 seahaven winnable")
    checked = run("check", "-", "--deal", "2", stdin=solved)
    assert (checked.returncode, checked.stdout.count("#2 seahaven: won in ")) == (0, 2)
    assert_unusable(run("check", "-", "--variant", "8x2", stdin=solved), "Both FreeCell 8×2 and")
    assert_unusable(run("deal", "2", "--variant", "14x4"), "'14x4' is not a variant")
