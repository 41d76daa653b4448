"""The JSON that routes and sockets share. The OpenAPI page is made from these types."""

from typing import Annotated, Any, NotRequired, Protocol

from pydantic import Field
from typing_extensions import TypeAliasType, TypedDict

from games import rules
from games.access import Access
from games.competitions.stops import StoppedBecause
from games.log import GameState, Status
from games.modes import MODES
from games.players import models as players
from games.puzzles import tasks
from games.solver import Difficulty
from games.store import models as store
from leaderboards.boards import ghosts
from leaderboards.boards.reading import LeaderboardRow
from leaderboards.scoring.distribution import percentile

Kind = TypeAliasType("Kind", Annotated[str, Field(json_schema_extra={"enum": list(MODES)})])
DifficultyKey = TypeAliasType(
    "DifficultyKey",
    Annotated[str, Field(json_schema_extra={"enum": list(Difficulty)})],
)


class Player(TypedDict):
    """`bot` is true for a program that declared itself."""

    id: str
    name: str
    bot: bool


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
    """The part of a game's state that is always public.

    Only a game that its race or tournament ended has `stopped_because`. Its `status` is then
    `resigned`, or `expired` if the race was called off.

    `elapsed_ms` leaves out pauses. `paused` is there during one, and `paused_ms` after one: it is
    their total length.
    """

    id: str
    player: Player
    kind: Kind
    variant: str
    status: Status
    stopped_because: NotRequired[StoppedBecause]
    seq: int
    elapsed_ms: int
    paused: NotRequired[bool]
    paused_ms: NotRequired[int]
    moves: int
    cards_home: int
    score: int


class PuzzleSummary(TypedDict):
    """`moves` is how many it takes."""

    id: str
    kind: tasks.PuzzleKind
    moves: int
    rating: int


class Game(Progress):
    """`deal` and `board` are null while they are hidden from the viewer.

    A game from a position has no `deal`. `difficulty` is null unless the deal was drawn at one.
    `deadline_ms` is when it expires by its own clock, unless that depends on its last move.
    Only a game of a puzzle has `puzzle`.
    """

    strict: bool
    difficulty: DifficultyKey | None
    autoplay: bool
    best_home: int
    deadline_ms: int | None
    deal: int | None
    board: Board | None
    puzzle: NotRequired[PuzzleSummary]


class LeaderboardEntry(TypedDict):
    """A row of a leaderboard. `hash` is the hash of the last event in the game's log.

    `figure` is the value that the leaderboard ranks by, and `games` is how many games it is based
    on. If there are several, `game` is the best of a month, the last of a streak, or the latest
    for a rating.

    `percentile` is the share of the other entries that are behind, or null if there are none.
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


class Ghost(TypedDict):
    """A recorded win. `pace` is its progress, as pairs of a time in ms and the cards home."""

    role: ghosts.Role
    player: Player
    game: str
    moves: int
    pace: list[list[int]]


class GameStats(Protocol):
    """The values that a game's state and its stored snapshot both have."""

    @property
    def status(self) -> str: ...
    @property
    def ended(self) -> bool: ...
    @property
    def seq(self) -> int: ...
    @property
    def at_ms(self) -> int: ...
    @property
    def is_paused(self) -> bool: ...
    @property
    def paused_ms(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def cards_home(self) -> int: ...
    @property
    def score(self) -> int: ...


def player(person: players.Player) -> Player:
    return Player(id=person.id, name=person.username, bot=person.is_bot)


def columns(position: rules.Board) -> list[list[str]]:
    return [list(column) for column in position.columns]


def board(position: rules.Board) -> Board:
    return Board(columns=columns(position), cells=list(position.cells), home=_home(position))


def _home(position: rules.Board) -> dict[str, int]:
    return dict(zip(rules.SUITS, position.home, strict=True))


def move(made: rules.Move) -> Move:
    return Move(card=made.card, to=made.to)


def line(found: rules.Line) -> Line:
    return Line(autoplay=found.autoplay, moves=list(map(move, found.moves)))


def progress(
    stored: store.Game, stats: GameStats, stopped: StoppedBecause | None = None
) -> Progress:
    elapsed_ms = stats.at_ms
    if not (stats.ended or stats.is_paused):
        elapsed_ms = max(elapsed_ms, stored.clock_now_ms() - stats.paused_ms)
    described = Progress(
        id=stored.id,
        player=player(stored.player),
        kind=stored.kind,
        variant=stored.variant,
        status=Status(stats.status),
        seq=stats.seq,
        elapsed_ms=elapsed_ms,
        moves=stats.moves,
        cards_home=stats.cards_home,
        score=stats.score,
    )
    if stats.is_paused:
        described["paused"] = True
    if stats.paused_ms:
        described["paused_ms"] = stats.paused_ms
    if stopped:
        described["stopped_because"] = stopped
    return described


def game(
    stored: store.Game, state: GameState, access: Access, stopped: StoppedBecause | None
) -> Game:
    return Game(
        **progress(stored, state, stopped),  # type: ignore[typeddict-item]
        strict=stored.strict,
        difficulty=stored.difficulty or None,
        autoplay=state.autoplay,
        best_home=state.best_home,
        deadline_ms=stored.clock_ms(stored.fixed_deadline) if stored.fixed_deadline else None,
        deal=state.deal if access.log else None,
        board=board(state.board) if access.cards else None,
    )


def state_frame(
    stored: store.Game,
    later_events: object,
    state: GameState,
    access: Access,
    stopped: StoppedBecause | None,
) -> dict[str, Any]:
    return {
        "type": "state",
        "game": game(stored, state, access, stopped),
        "layout": columns(state.layout) if access.cards else None,
        "layout_cells": list(state.layout.cells) if access.cards else None,
        "layout_home": _home(state.layout) if access.cards else None,
        "events": later_events if access.cards else [],
    }


def ghost(found: ghosts.Ghost) -> Ghost:
    role, win, pace = found
    return Ghost(
        role=role,
        player=player(win.player),
        game=win.pk,
        moves=win.moves,
        pace=list(map(list, pace)),
    )


def entry(row: LeaderboardRow, total: int) -> LeaderboardEntry:
    rank, result, figure, games = row
    return LeaderboardEntry(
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


class Rating(TypedDict):
    points: int
    provisional: bool
