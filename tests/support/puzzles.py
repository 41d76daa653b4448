"""Two puzzles that the miner accepts, for the test database and for real servers."""

from dataclasses import replace
from functools import cache
from itertools import permutations

from django.core import serializers
from django.utils import timezone

from games import solver
from games.puzzles.mining import mine_game
from games.puzzles.models import Puzzle
from games.puzzles.tasks import PuzzleKind, fingerprint
from games.rules import Setup, take_turn

POSITIONS = {
    PuzzleKind.FINISH: (
        "freecell:KD9D8D6CQCJDTS9H8S7H--JSTD9C-KH-8C7D-KC-KSQDJCTH9S8H7C--QH-QS-JH-TC"
    ),
    PuzzleKind.RESCUE: (
        "freecell:6D3S2C2S3DQC6C-AS4S7H8C8D-AD5D8SQS9D-5H7S7CKH3HTC"
        "JSTH-2D6S6H5CKCTD-AC9SQDJHQH3C-9CJD7D2H5SKD-JC9H4CTSKS-4D-4H-8H-"
    ),
}


@cache
def _mined(kind):
    [found] = mine_game([Setup.from_key(POSITIONS[kind]).board], [kind])
    return found


def task_of(kind):
    return _mined(kind).task


def unsaved_puzzle(kind, deal=None):
    return Puzzle.of(*_mined(kind), deal)


def stored_puzzle(kind=PuzzleKind.FINISH, deal=None):
    (puzzle := unsaved_puzzle(kind, deal)).save()
    return puzzle


def stored_puzzles(*difficulties, kind=PuzzleKind.FINISH):
    pairs = zip(different_tasks(kind), difficulties, strict=False)
    return Puzzle.objects.bulk_create(Puzzle.of(task, difficulty) for task, difficulty in pairs)


def wrong_move(task, after=0):
    """One that no solution makes, after so many of the stored solution's."""
    board = task.line.boards()[after]
    moves = solver.distinct_moves(board)
    return next(m for m in moves if fingerprint(take_turn(board, m).board) not in task.answers)


def add_puzzles(site):
    """Gives a server both puzzles, with their kinds as ids. It is quicker than mining there."""
    puzzles = [unsaved_puzzle(kind) for kind in PuzzleKind]
    for puzzle in puzzles:
        puzzle.id, puzzle.mined_at = puzzle.kind, timezone.now()
    fixture = site.folder / "puzzles.json"
    fixture.write_text(serializers.serialize("json", puzzles))
    site.manage("loaddata", str(fixture))


def different_tasks(kind):
    """The same puzzle with its columns in one order after another, which are different setups."""
    task = task_of(kind)
    start = task.line.start
    filled = [column for column in start.columns if column]
    empty = ((),) * (len(start.columns) - len(filled))
    for columns in permutations(filled):
        yield replace(task, line=task.line.resumed_at(replace(start, columns=columns + empty)))
