from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NotRequired

from django.http import HttpRequest
from ninja import Query, Router, Status
from typing_extensions import TypedDict

from frontend.api.conventions import Body, EmptyBody, Token, caller, errors
from frontend.clubs.api import ListPage
from frontend.http.handler import client_ip
from frontend.table import schemas as game_schemas
from frontend.table.api import describe
from frontend.tournaments import schemas as tournament_schemas
from frontend.tournaments.api import NextGame
from games.access import VisibleGame
from games.challenges import ending, models, starting
from games.challenges.access import challenges_of, find_challenge
from games.players.models import Player
from games.rules import FREECELL, find_variant
from leaderboards.challenges.outcomes import Ending, Outcome, outcomes_of, score_between
from leaderboards.profiles.statistics import player_with_id
from leaderboards.tournaments.reading import Standings

router = Router(tags=["Challenges"])

_REFUSALS = errors(401, 403, 404, 409)


class NewChallenge(Body):
    """`to` is a player's id. Without it, the first other player to start a deal takes the place.

    `deals` is 1, 3 or 5.
    """

    to: str | None = None
    deals: int = 1
    variant: str = FREECELL.key


class Score(TypedDict):
    """Of all challenges between you and this opponent."""

    won: int
    lost: int
    drawn: int


class Challenge(TypedDict):
    """`players` has the challenger first, and then the opponent once there is one.

    `ending` is null while it is `running`, and `winner` unless it was `won`.

    A list has no `score` or `standings`. Until the close, `standings` has only your own entry.
    """

    id: str
    url: str
    phase: Literal["running", "finished", "declined"]
    players: list[game_schemas.Player]
    winner: game_schemas.Player | None
    ending: Ending | None
    deals: int
    variant: str
    opens_at: datetime
    closes_at: datetime
    score: NotRequired[Score]
    standings: NotRequired[list[tournament_schemas.Standing]]


@router.post("/challenges", response={201: Challenge, **_REFUSALS, **errors(429)}, auth=Token())
def create_challenge(
    request: HttpRequest, body: NewChallenge = NewChallenge()
) -> Status[Challenge]:
    """Each of you has a week to play. More wins decide it, and then the lower time."""
    opponent = None if body.to is None else player_with_id(body.to)
    variant = find_variant(body.variant)
    made = starting.create(caller(request), client_ip(request), opponent, body.deals, variant)
    return Status(201, _in_full(made, caller(request)))


@router.get("/challenges", response={200: list[Challenge], **errors(401)}, auth=Token())
def list_challenges(request: HttpRequest, page: Query[ListPage]) -> list[Challenge]:
    """Your own, the newest first."""
    return _described(list(challenges_of(caller(request))[page.rows]))


@router.get(
    "/challenges/{challenge_id}", response={200: Challenge, **errors(401, 404)}, auth=Token()
)
def get_challenge(request: HttpRequest, challenge_id: str) -> Challenge:
    """Once it has two players, it is 404 to everyone else."""
    return _in_full(find_challenge(challenge_id, caller(request)), caller(request))


@router.post(
    "/challenges/{challenge_id}/next",
    response={200: game_schemas.Game, 201: game_schemas.Game, **_REFUSALS, **errors(429)},
    auth=Token(),
)
def start_challenge_game(
    request: HttpRequest, challenge_id: str, body: NextGame = NextGame()
) -> Status[game_schemas.Game]:
    """Start your next deal, or get the game that you have open (200), as in a tournament."""
    challenge = find_challenge(challenge_id, caller(request))
    game, is_new = starting.next_game(challenge, caller(request), autoplay=body.autoplay)
    return Status(201 if is_new else 200, describe(VisibleGame.own(game)))


@router.post(
    "/challenges/{challenge_id}/decline", response={200: Challenge, **_REFUSALS}, auth=Token()
)
def decline_challenge(
    request: HttpRequest, challenge_id: str, body: EmptyBody = EmptyBody()
) -> Challenge:
    """Either player can, before their own first game."""
    ending.decline(challenge := find_challenge(challenge_id, caller(request)), caller(request))
    return _in_full(challenge, caller(request))


@router.post(
    "/challenges/{challenge_id}/rematch",
    response={200: Challenge, **_REFUSALS, **errors(429)},
    auth=Token(),
)
def rematch_challenge(
    request: HttpRequest, challenge_id: str, body: EmptyBody = EmptyBody()
) -> Challenge:
    """A new one on the same terms, or the one that your opponent has already made."""
    challenge = find_challenge(challenge_id, player := caller(request))
    return _in_full(starting.rematch(challenge, player, client_ip(request)), player)


def _described(challenges: Sequence[models.Challenge]) -> list[Challenge]:
    return [_describe(*pair) for pair in outcomes_of(challenges).items()]


def _describe(stored: models.Challenge, outcome: Outcome) -> Challenge:
    return Challenge(
        id=stored.id,
        url=stored.get_absolute_url(),
        phase="declined" if stored.cancelled else "finished" if outcome.ending else "running",
        players=[game_schemas.player(one) for one in (stored.organiser, stored.opponent) if one],
        winner=game_schemas.player(outcome.winner) if outcome.winner else None,
        ending=outcome.ending,
        deals=stored.last_number,
        variant=stored.card_rules.key,
        opens_at=stored.opens_at,
        closes_at=stored.closes_at,
    )


def _in_full(stored: models.Challenge, viewer: Player) -> Challenge:
    [described] = _described([stored])
    if not stored.has_player(viewer):
        return described
    found = Standings(stored).excerpt(viewer, limit=2)
    rows = found.rows or filter(None, [found.mine])
    described["standings"] = list(map(tournament_schemas.standing, rows))
    if rival := stored.rival_of(viewer):
        won, lost, drawn = score_between(viewer, rival)
        described["score"] = Score(won=won, lost=lost, drawn=drawn)
    return described
