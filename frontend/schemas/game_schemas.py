"""The JSON that routes and sockets share. The OpenAPI page is made from these types."""

from collections.abc import Sequence
from typing import Annotated, Any, Protocol

from django.utils import timezone
from pydantic import Field
from typing_extensions import TypeAliasType, TypedDict

from games import rules
from games.log import Event, GameState, Status
from games.modes import MODES
from games.players import models as players
from games.store import models as store
from games.visibility import Access
from leaderboards.boards.reading import LeaderboardRow
from leaderboards.scoring.distribution import percentile

Kind = TypeAliasType("Kind", Annotated[str, Field(json_schema_extra={"enum": list(MODES)})])


class Player(TypedDict):
    id: str
    name: str


class Board(TypedDict):
    """Each column has its exposed card last. `home` is the top rank of each suit."""

    columns: list[list[str]]
    cells: list[str | None]
    home: dict[str, int]


class Move(TypedDict):
    card: str
    to: str


class Line(TypedDict):
    """The moves win when they are played with that auto-play setting."""

    autoplay: bool
    moves: list[Move]


class Progress(TypedDict):
    """What anyone may know of a game."""

    id: str
    player: Player
    kind: Kind
    status: Status
    seq: int
    elapsed_ms: int
    moves: int
    cards_home: int
    score: int


class Game(Progress):
    """`deal` and `board` are null where they are held back from the viewer."""

    autoplay: bool
    best_home: int
    deal: int | None
    board: Board | None


class Entry(TypedDict):
    """A place on a board. `hash` is that of the log's last event.

    `figure` is what the board ranks by, and rests on so many `games`. Where they are several,
    `game` is a season's best, a streak's last, or a rating's latest.
    """

    rank: int
    percentile: int | None
    figure: int
    games: int
    player: Player
    game: str
    won: bool
    time_ms: int
    moves: int
    score: int
    hash: str


class Figures(Protocol):
    """What a game's state and its stored snapshot both tell."""

    @property
    def status(self) -> str: ...
    @property
    def ended(self) -> bool: ...
    @property
    def seq(self) -> int: ...
    @property
    def at_ms(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def cards_home(self) -> int: ...
    @property
    def score(self) -> int: ...


def player(person: players.Player) -> Player:
    return Player(id=person.id, name=person.username)


def columns(position: rules.Board) -> list[list[str]]:
    return [list(column) for column in position.columns]


def board(position: rules.Board) -> Board:
    home = dict(zip(rules.SUITS, position.home, strict=True))
    return Board(columns=columns(position), cells=list(position.cells), home=home)


def move(made: rules.Move) -> Move:
    return Move(card=made.card, to=made.to)


def line(found: rules.Line) -> Line:
    return Line(autoplay=found.autoplay, moves=list(map(move, found.moves)))


def progress(stored: store.Game, figures: Figures) -> Progress:
    elapsed_ms = figures.at_ms
    if not figures.ended:
        now = timezone.now()
        elapsed_ms = max(elapsed_ms, stored.clock_ms(min(now, stored.fixed_deadline or now)))
    return Progress(
        id=stored.id,
        player=player(stored.player),
        kind=stored.kind,
        status=Status(figures.status),
        seq=figures.seq,
        elapsed_ms=elapsed_ms,
        moves=figures.moves,
        cards_home=figures.cards_home,
        score=figures.score,
    )


def game(stored: store.Game, state: GameState, access: Access) -> Game:
    return Game(
        **progress(stored, state),
        autoplay=state.autoplay,
        best_home=state.best_home,
        deal=state.deal if access.log else None,
        board=board(state.board) if access.cards else None,
    )


def state_frame(
    stored: store.Game, events: Sequence[Event], state: GameState, access: Access
) -> dict[str, Any]:
    return {
        "type": "state",
        "game": game(stored, state, access),
        "layout": columns(state.layout) if access.cards else None,
        "events": events[1:] if access.cards else [],
    }


def entry(standing: LeaderboardRow, total: int) -> Entry:
    rank, result, figure, games = standing
    return Entry(
        rank=rank,
        percentile=percentile(rank, total),
        figure=figure,
        games=games,
        player=player(result.player),
        game=result.game_id,
        won=result.won,
        time_ms=result.time_ms,
        moves=result.moves,
        score=result.score,
        hash=result.hash,
    )
