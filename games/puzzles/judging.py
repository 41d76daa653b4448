"""Judging a try at a puzzle from the events of its game."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.log import Event
from games.puzzles.tasks import PuzzleKind, Task, fingerprint
from games.rules import Board, Move, take_turn


class LineStatus(StrEnum):
    """Whether the moves that have not been undone lead to the solution."""

    RIGHT = "right"
    WRONG = "wrong"
    SOLVED = "solved"


class Outcome(NamedTuple):
    solved: bool | None
    """None if the game expired first, which says nothing about the player or the puzzle."""
    at_ms: int


class _Step(NamedTuple):
    board: Board
    passed: frozenset[str]
    """The fingerprints of this board and those before it."""

    @property
    def counted(self) -> int:
        """A move back to an earlier board does not count, or any rescue could be sat out."""
        return len(self.passed) - 1


class Judge:
    """It trusts the events, so give it only those of a verified log."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.outcome: Outcome | None = None
        """Fixed by the first wrong move, the solution, or the end of the game."""
        self._seq = 0
        self._steps = [_Step(task.line.start, frozenset([fingerprint(task.line.start)]))]
        # The kept moves after the last step: a wrong move and those after it, or moves that were
        # made with the puzzle already solved.
        self._beyond = 0

    @property
    def moves_left(self) -> int:
        return self.task.moves - self._steps[-1].counted

    @property
    def standing(self) -> LineStatus:
        if self.moves_left == 0:
            return LineStatus.SOLVED
        return LineStatus.WRONG if self._beyond else LineStatus.RIGHT

    @property
    def moves_to_undo(self) -> int:
        """How many undos take back the wrong move."""
        return self._beyond if self.standing is LineStatus.WRONG else 0

    def read(self, events: Sequence[Event]) -> "Judge":
        """Events that it has read before are skipped."""
        for event in events:
            if event["seq"] > self._seq:
                self._seq = event["seq"]
                self._apply(event)
                self.outcome = self.outcome or self._outcome_after(event)
        return self

    def _apply(self, event: Event) -> None:
        match event["type"]:
            case "moved":
                self._move(Move(event["card"], event["to"]))
            case "undone" if self._beyond:
                self._beyond -= 1
            case "undone":
                self._steps.pop()
            case "restarted":
                self._steps, self._beyond = self._steps[:1], 0

    def _move(self, move: Move) -> None:
        if self.standing is LineStatus.RIGHT:
            last = self._steps[-1]
            board = take_turn(last.board, move).board
            depth = self.task.answers.get(reached := fingerprint(board))
            if depth is not None and (
                self.task.kind is PuzzleKind.RESCUE or depth == last.counted + 1
            ):
                self._steps.append(_Step(board, last.passed | {reached}))
                return
        self._beyond += 1

    def _outcome_after(self, event: Event) -> Outcome | None:
        if event["type"] == "expired":
            return Outcome(None, event["at_ms"])
        if event["type"] == "resigned" or self.standing is not LineStatus.RIGHT:
            return Outcome(self.standing is LineStatus.SOLVED, event["at_ms"])
        return None
