from django.http import HttpRequest, HttpResponse
from ninja import Router, Status
from pydantic import Field
from typing_extensions import TypedDict

from frontend.api.conventions import (
    ANSWERS_IN_TEXT,
    TOKEN_IS_OPTIONAL,
    Body,
    Token,
    caller,
    errors,
    viewer_of,
)
from frontend.http.handler import release_request_slot
from frontend.schemas import game_schemas
from games import log
from games.players.models import Player
from games.rules import LAST_DEAL, Setup
from games.solo import starting
from games.solver import Verdict
from games.store.models import Game
from games.store.reading import find_game, replay
from games.visibility import access
from games.watching import reviews
from leaderboards.boards.ghosts import Role, ghosts_for
from leaderboards.moderation.reports import report_game

router = Router(tags=["Games"])


class NewGame(Body):
    deal: int | None = Field(default=None, ge=1, le=LAST_DEAL)
    autoplay: bool = True


class NewReport(Body):
    reason: str


class Report(TypedDict):
    game: str
    reason: str


class TimedMove(game_schemas.Move):
    """`spent_ms` is since the standing move before. `undone` moves were tried in that time."""

    seq: int
    spent_ms: int
    undone: int


class Review(TypedDict):
    """`verdict` is on the last board. `losing_move` counts `moves` from 1."""

    moves: list[TimedMove]
    verdict: Verdict
    losing_move: int | None
    solver: game_schemas.Line | None


class Ghost(TypedDict):
    """A recorded win. `pace` is pairs of a time in ms and the cards home from then on."""

    role: Role
    player: game_schemas.Player
    game: str
    pace: list[list[int]]


def describe(game: Game, viewer: Player | None) -> game_schemas.Game:
    state = replay(game).state
    return game_schemas.game(game, state, access(game, viewer, ended=state.ended))


@router.post("/games", response={201: game_schemas.Game, **errors(401, 403)}, auth=Token())
def start_game(request: HttpRequest, body: NewGame = NewGame()) -> Status[game_schemas.Game]:
    """With a deal, start practice. With none, start a solo game, which resigns your open one."""
    player = caller(request)
    if body.deal is None:
        game = starting.start_solo(player, autoplay=body.autoplay)
    else:
        game = starting.start_practice(player, Setup.from_deal(body.deal), autoplay=body.autoplay)
    return Status(201, describe(game, player))


@router.get(
    "/games/{game_id}",
    response={200: game_schemas.Game, **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_game(request: HttpRequest, game_id: str) -> game_schemas.Game:
    """A game as it stands."""
    return describe(find_game(game_id), viewer_of(request))


@router.get(
    "/games/{game_id}/log",
    response={200: log.Log, **errors(401, 403, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
    url_name="log",
)
def get_log(request: HttpRequest, game_id: str) -> log.Log:
    """The whole log, as `freecell-arena verify` reads it. 403 `sealed` while it is held back."""
    game = find_game(game_id)
    events, state = replay(game)
    access(game, viewer_of(request), ended=state.ended).require_log()
    return log.export(state, events)


@router.get(
    "/games/{game_id}/notation",
    response=errors(401, 403, 404),
    openapi_extra=TOKEN_IS_OPTIONAL | ANSWERS_IN_TEXT,
    url_name="notation",
)
def get_notation(request: HttpRequest, game_id: str) -> HttpResponse:
    """The standing moves, as `freecell-arena check` reads them. Held back as the log is."""
    text = reviews.game_in_notation(find_game(game_id), viewer_of(request))
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@router.get(
    "/games/{game_id}/review",
    response={200: Review, **errors(401, 403, 404, 409)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_review(request: HttpRequest, game_id: str) -> Review:
    """An ended game beside the solver. The first request for it can take a few seconds."""
    found = reviews.review_game(find_game(game_id), viewer_of(request), release_request_slot)
    return Review(
        moves=[
            TimedMove(**game_schemas.move(move), seq=seq, spent_ms=spent_ms, undone=undone)
            for move, seq, spent_ms, undone in found.moves
        ],
        verdict=found.loss.verdict,
        losing_move=found.loss.losing_move,
        solver=game_schemas.line(found.solver_line) if found.solver_line else None,
    )


@router.get(
    "/games/{game_id}/ghosts",
    response={200: list[Ghost], **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_ghosts(request: HttpRequest, game_id: str) -> list[Ghost]:
    """Real wins on a daily or practice game's deal, to race against."""
    return [
        Ghost(
            role=role,
            player=game_schemas.player(win.player),
            game=win.pk,
            pace=list(map(list, pace)),
        )
        for role, win, pace in ghosts_for(find_game(game_id), viewer_of(request))
    ]


@router.post(
    "/games/{game_id}/reports", response={201: Report, **errors(401, 403, 404, 429)}, auth=Token()
)
def report(request: HttpRequest, game_id: str, body: NewReport) -> Status[Report]:
    """Ask the moderators to look at a game. Reporting it again rewords your report."""
    filed = report_game(find_game(game_id), caller(request), body.reason)
    return Status(201, Report(game=filed.game_id, reason=filed.reason))
