from typing import NotRequired

from django.http import HttpRequest, HttpResponse
from ninja import Router, Status
from pydantic import Field
from typing_extensions import TypedDict

from frontend.api.conventions import (
    RETURNS_TEXT,
    TOKEN_IS_OPTIONAL,
    Body,
    Token,
    caller,
    errors,
    viewer_of,
)
from frontend.http.handler import client_ip, release_request_slot, reviewer
from frontend.schemas import board_input, game_schemas, puzzle_schemas
from games import log
from games.analysis import review_jobs
from games.log.history import KeptMove
from games.play.ranked_deals import find_difficulty, ranked_variants
from games.players.models import Player
from games.players.rate_limits import count_start
from games.refusal import Malformed, gettext_noop
from games.rules import FREECELL, LAST_DEAL, Setup, all_variants, find_variant
from games.solo import starting
from games.solo.choices import SoloChoice
from games.solver import Verdict
from games.store.models import Game
from games.store.reading import find_game
from games.store.summaries import verified_log
from games.visibility import access
from games.watching import reviews
from leaderboards.boards.ghosts import ghosts_for
from leaderboards.moderation.reports import report_game as file_report

router = Router(tags=["Games"])


class NewGame(Body):
    deal: int | None = Field(default=None, ge=1, le=LAST_DEAL)
    board: board_input.BoardInput | None = None
    autoplay: bool = True
    variant: str | None = None
    difficulty: game_schemas.DifficultyKey | None = None
    strict: bool = False


class Variant(TypedDict):
    """A variant that is not `ranked` can only be practised."""

    key: str
    name: str
    columns: int
    cells: int
    ranked: bool


class NewReport(Body):
    reason: str


class Report(TypedDict):
    game: str
    reason: str


class MoveCost(TypedDict):
    """`before` and `after` are the lengths of the shortest wins found before and after a move.

    If the move `wasted` any moves, `better` is the first of the shorter win.
    """

    before: int
    after: int
    wasted: int
    better: game_schemas.Move | None


class TimedMove(game_schemas.Move):
    """A kept move: one that was not undone.

    `spent_ms` is the time since the previous kept move, and `undone` counts the moves that were
    undone in that time. Only a win's moves have a `cost`.
    """

    seq: int
    spent_ms: int
    undone: int
    cost: NotRequired[MoveCost]


class Review(TypedDict):
    """`verdict` says whether the last position could be won.

    `losing_move` is a position in `moves`, counted from 1, and `saving_move` would have kept the
    game winnable in its place. If the game was not won, `saving_line` wins from the position
    after `last_winnable` moves.
    """

    moves: list[TimedMove]
    verdict: Verdict
    losing_move: int | None
    saving_move: game_schemas.Move | None
    last_winnable: int | None
    saving_line: game_schemas.Line | None
    solver: game_schemas.Line | None


def describe(game: Game, viewer: Player | None) -> game_schemas.Game:
    state = verified_log(game).history.state
    described = game_schemas.game(game, state, access(game, viewer, ended=state.ended))
    if game.mode.is_puzzle:
        described["puzzle"] = puzzle_schemas.summary(game.puzzle_try.puzzle)
    return described


@router.get("/variants", response=list[Variant])
def get_variants(request: HttpRequest) -> list[Variant]:
    """Every variant, with the named ones first."""
    ranked = ranked_variants()
    return [
        Variant(
            key=variant.key,
            name=variant.name,
            columns=variant.columns,
            cells=variant.cells,
            ranked=variant in ranked,
        )
        for variant in all_variants()
    ]


@router.post("/games", response={201: game_schemas.Game, **errors(401, 403, 429)}, auth=Token())
def start_game(request: HttpRequest, body: NewGame = NewGame()) -> Status[game_schemas.Game]:
    """Start a practice game on `deal` or from `board` or, with neither, a solo game.

    `board` is a Board, or text in any form that `freecell-arena solve` reads. A position that is
    close to a ranked deal which you are playing, or can still play, gets 403 `sealed`.

    Starting a solo game resigns your open one. It needs a ranked `variant`, and may either have a
    `difficulty` or be `strict`.
    """
    player = caller(request)
    variant = FREECELL if body.variant is None else find_variant(body.variant)
    difficulty = None if body.difficulty is None else find_difficulty(body.difficulty)
    count_start(player.id, client_ip(request))
    if body.deal is None and body.board is None:
        choice = SoloChoice(variant, difficulty, body.strict)
        game = starting.start_solo(
            player, choice, autoplay=body.autoplay, before_waiting=release_request_slot
        )
    elif difficulty or body.strict:
        raise Malformed(
            gettext_noop('"difficulty" and "strict" are for solo games, with no "deal" or "board"')
        )
    else:
        game = starting.start_practice(player, _chosen_setup(body), autoplay=body.autoplay)
    return Status(201, describe(game, player))


def _chosen_setup(body: NewGame) -> Setup:
    if body.deal is None:
        return board_input.read_setup(body.board, body.variant)
    if body.board is not None:
        raise Malformed(gettext_noop('Send either "deal" or "board", not both'))
    return Setup.from_deal(body.deal, find_variant(body.variant or FREECELL.key))


@router.get(
    "/games/{game_id}",
    response={200: game_schemas.Game, **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_game(request: HttpRequest, game_id: str) -> game_schemas.Game:
    """A game's current state."""
    return describe(find_game(game_id), viewer_of(request))


@router.get(
    "/games/{game_id}/log",
    response={200: log.Log, **errors(401, 403, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
    url_name="log",
)
def get_game_log(request: HttpRequest, game_id: str) -> log.Log:
    """The whole log, for `freecell-arena verify`. Returns 403 `sealed` while it is hidden."""
    events, state = reviews.visible_log(find_game(game_id), viewer_of(request)).history
    return log.export(state, events)


@router.get(
    "/games/{game_id}/notation",
    response=errors(401, 403, 404),
    openapi_extra=TOKEN_IS_OPTIONAL | RETURNS_TEXT,
    url_name="notation",
)
def get_game_notation(request: HttpRequest, game_id: str) -> HttpResponse:
    """The moves that were not undone, for `freecell-arena check`. Hidden whenever the log is."""
    text = reviews.game_in_notation(find_game(game_id), viewer_of(request))
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@router.get(
    "/games/{game_id}/review",
    response={200: Review, **errors(401, 403, 404, 409)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_game_review(request: HttpRequest, game_id: str) -> Review:
    """An ended game with the solver's analysis. The first request can take a few seconds."""
    found = reviews.review_game(find_game(game_id), reviewer(request, viewer_of(request)))
    return Review(
        moves=list(map(_timed_move, found.moves, found.costs)),
        verdict=found.loss.verdict,
        losing_move=found.loss.losing_move,
        saving_move=game_schemas.move(found.saving_move) if found.saving_move else None,
        last_winnable=found.loss.last_winnable,
        saving_line=game_schemas.line(found.saving_line) if found.saving_line else None,
        solver=game_schemas.line(found.solver_line) if found.solver_line else None,
    )


def _timed_move(kept: KeptMove, cost: review_jobs.MoveCost | None) -> TimedMove:
    move, seq, spent_ms, undone = kept
    timed = TimedMove(card=move.card, to=move.to, seq=seq, spent_ms=spent_ms, undone=undone)
    if cost:
        better = game_schemas.move(cost.better) if cost.better else None
        timed["cost"] = MoveCost(
            before=cost.before, after=cost.after, wasted=cost.wasted, better=better
        )
    return timed


@router.get(
    "/games/{game_id}/ghosts",
    response={200: list[game_schemas.Ghost], **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_game_ghosts(request: HttpRequest, game_id: str) -> list[game_schemas.Ghost]:
    """Recorded wins on the deal of a daily or practice game, to race against."""
    return list(map(game_schemas.ghost, ghosts_for(find_game(game_id), viewer_of(request))))


@router.post(
    "/games/{game_id}/reports", response={201: Report, **errors(401, 403, 404, 429)}, auth=Token()
)
def report_game(request: HttpRequest, game_id: str, body: NewReport) -> Status[Report]:
    """Ask the moderators to look at a game. Reporting it again replaces your reason."""
    filed = file_report(find_game(game_id), caller(request), body.reason)
    return Status(201, Report(game=filed.game_id, reason=filed.reason))
