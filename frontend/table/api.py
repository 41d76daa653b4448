from typing import cast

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
from frontend.http.handler import client_ip
from frontend.table import board_input, schemas
from frontend.table.presenting import presentation_of
from games import log
from games.access import VisibleGame, find_game
from games.competitions.stops import why_stopped
from games.play.ranked_deals import find_difficulty, ranked_variants
from games.players.rate_limits import count_start
from games.refusal import Malformed, gettext_noop
from games.rules import FREECELL, LAST_DEAL, Setup, all_variants, find_variant
from games.signing.keys import signed_log
from games.solo import starting
from games.solo.choices import SoloChoice
from games.store.summaries import verified_log
from games.watching import reviews
from leaderboards.boards.ghosts import ghosts_for

router = Router(tags=["Games"])


class NewGame(Body):
    deal: int | None = Field(default=None, ge=1, le=LAST_DEAL)
    board: board_input.BoardInput | None = None
    autoplay: bool = True
    variant: str | None = None
    difficulty: schemas.DifficultyKey | None = None
    strict: bool = False


class Variant(TypedDict):
    """A variant that is not `ranked` can only be practised."""

    key: str
    name: str
    columns: int
    cells: int
    ranked: bool


def describe(visible: VisibleGame) -> schemas.Game:
    game = visible.game
    state = verified_log(game).state
    access = visible.access(ended=state.ended)
    described = schemas.game(game, state, access, why_stopped(game, state.status))
    return cast(schemas.Game, described | presentation_of(visible).api_fields(visible))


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


@router.post("/games", response={201: schemas.Game, **errors(401, 403, 429)}, auth=Token())
def start_game(request: HttpRequest, body: NewGame = NewGame()) -> Status[schemas.Game]:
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
        game = starting.start_solo(player, choice, autoplay=body.autoplay)
    elif difficulty or body.strict:
        raise Malformed(
            gettext_noop('"difficulty" and "strict" are for solo games, with no "deal" or "board"')
        )
    else:
        game = starting.start_practice(player, _chosen_setup(body), autoplay=body.autoplay)
    return Status(201, describe(VisibleGame.own(game)))


def _chosen_setup(body: NewGame) -> Setup:
    if body.deal is None:
        return board_input.read_setup(body.board, body.variant)
    if body.board is not None:
        raise Malformed(gettext_noop('Send either "deal" or "board", not both'))
    return Setup.from_deal(body.deal, find_variant(body.variant or FREECELL.key))


@router.get(
    "/games/{game_id}",
    response={200: schemas.Game, **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_game(request: HttpRequest, game_id: str) -> schemas.Game:
    """A game's current state."""
    return describe(find_game(game_id, viewer_of(request)))


@router.get(
    "/games/{game_id}/log",
    response={200: log.Log, **errors(401, 403, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
    url_name="log",
)
def get_game_log(request: HttpRequest, game_id: str) -> log.Log:
    """The whole log, for `freecell-arena verify`. Returns 403 `sealed` while it is hidden.

    That of an ended game has the site's `signature`.
    """
    events, state = reviews.visible_log(find_game(game_id, viewer_of(request))).history
    return signed_log(state, events)


@router.get(
    "/games/{game_id}/notation",
    response=errors(401, 403, 404),
    openapi_extra=TOKEN_IS_OPTIONAL | RETURNS_TEXT,
    url_name="notation",
)
def get_game_notation(request: HttpRequest, game_id: str) -> HttpResponse:
    """The moves that were not undone, for `freecell-arena check`. Hidden whenever the log is."""
    text = reviews.game_in_notation(find_game(game_id, viewer_of(request)))
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@router.get(
    "/games/{game_id}/ghosts",
    response={200: list[schemas.Ghost], **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_game_ghosts(request: HttpRequest, game_id: str) -> list[schemas.Ghost]:
    """Recorded wins on the deal of a daily or practice game, to race against."""
    return list(map(schemas.ghost, ghosts_for(find_game(game_id, viewer_of(request)))))
