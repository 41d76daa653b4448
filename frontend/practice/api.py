from django.http import HttpRequest
from ninja import Router
from typing_extensions import TypedDict

from frontend.api.conventions import TOKEN_IS_OPTIONAL, errors, viewer_of
from frontend.http.handler import reviewer
from frontend.table import schemas as game_schemas
from games.rules import FREECELL, Setup, find_variant, parse_deal_number
from games.solver import Verdict
from leaderboards.deals import measuring, records
from leaderboards.profiles.statistics import player_with_id

router = Router(tags=["Deals"])


class Deal(TypedDict):
    """`par` and `difficulty` are null unless the verdict is `winnable`.

    `par_proved` means that no win with auto-play on has fewer moves than `par`.
    `played` and `won` count ended games of every kind.
    """

    deal: int
    variant: str
    board: game_schemas.Board
    verdict: Verdict
    par: int | None
    par_proved: bool
    difficulty: game_schemas.DifficultyKey | None
    played: int
    won: int


class SolvedDeals(TypedDict):
    """`next` is the lowest number that is not in `solved`, even if it cannot be won."""

    solved: list[int]
    next: int


@router.get(
    "/deals/{deal}", response={200: Deal, **errors(401, 403)}, openapi_extra=TOKEN_IS_OPTIONAL
)
def get_deal(request: HttpRequest, deal: str, variant: str = FREECELL.key) -> Deal:
    """A deal's cards and what is known about it. The first request can take a few seconds.

    It starts no game, and returns 403 `sealed` for a deal that is sealed to you. The verdict is
    `unknown` if 200,000 positions do not settle it.
    """
    setup = Setup.from_deal(parse_deal_number(deal), find_variant(variant))
    viewer = viewer_of(request)
    facts = measuring.facts_for(setup, reviewer(request, viewer))
    record = records.record_of(setup, viewer)
    return Deal(
        deal=setup.deal_number,
        variant=setup.variant.key,
        board=game_schemas.board(setup.board),
        verdict=Verdict(facts.verdict),
        par=facts.par,
        par_proved=bool(facts.par_proved),
        difficulty=facts.difficulty or None,
        played=record.played,
        won=record.won,
    )


@router.get(
    "/players/{player_id}/deals",
    response={200: SolvedDeals, **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_player_deals(
    request: HttpRequest, player_id: str, variant: str = FREECELL.key
) -> SolvedDeals:
    """The deals that a player has won without hints, except those that are sealed to you."""
    solved = records.solved_deals(
        player_with_id(player_id), find_variant(variant), viewer_of(request)
    )
    return SolvedDeals(solved=sorted(solved), next=records.lowest_missing(solved))
