"""The state of a game: what its events add up to."""

from dataclasses import dataclass, field
from enum import StrEnum

from games.log.events import Event
from games.rules import Board, Setup
from games.rules.scoring import ScoreParts, score_parts


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Position:
    """The board after a move. Each links to the one before, so undo is one step back."""

    board: Board
    moves: int = 0
    best_home: int = 0
    """The most cards that were home in this position or one before it."""
    seq: int = 0
    """The event that led here."""
    previous: "Position | None" = field(default=None, repr=False, compare=False)

    def history(self) -> list["Position"]:
        """From the start to here."""
        positions = [self]
        while (previous := positions[-1].previous) is not None:
            positions.append(previous)
        return positions[::-1]

    def boards(self) -> list[Board]:
        return [position.board for position in self.history()]


@dataclass(frozen=True, slots=True)
class GameState:
    game_id: str
    deal: int | None
    """None for a game that starts from a position."""
    layout: Board
    """The board before the first move."""
    position: Position
    autoplay: bool
    event: Event
    """The latest event."""
    status: Status = Status.PLAYING
    hinted: bool = False
    strict: bool = False
    """A strict game has no undo, restart, take-back or hint."""
    was_paused: bool = False
    """If so, its time is compared with no other game's."""
    paused_ms: int = 0
    """The length of the pauses that are over."""

    @property
    def setup(self) -> Setup:
        if self.deal is None:
            return Setup.from_position(self.layout)
        return Setup.from_deal(self.deal, self.layout.variant)

    @property
    def seq(self) -> int:
        return int(self.event["seq"])

    @property
    def at_ms(self) -> int:
        return int(self.event["at_ms"])

    @property
    def real_ms(self) -> int:
        """The time from the start to the latest event. Unlike `at_ms`, it includes pauses."""
        return self.at_ms + self.paused_ms

    @property
    def is_paused(self) -> bool:
        return bool(self.event["type"] == "paused")

    @property
    def hash(self) -> str:
        return str(self.event["hash"])

    @property
    def ended(self) -> bool:
        return self.status is not Status.PLAYING

    @property
    def board(self) -> Board:
        return self.position.board

    @property
    def moves(self) -> int:
        return self.position.moves

    @property
    def best_home(self) -> int:
        return self.position.best_home

    @property
    def cards_home(self) -> int:
        return self.board.cards_home

    @property
    def score(self) -> int:
        return sum(self.score_parts)

    @property
    def score_parts(self) -> ScoreParts:
        won = self.status is Status.WON
        return score_parts(best_home=self.best_home, won=won, moves=self.moves, time_ms=self.at_ms)
