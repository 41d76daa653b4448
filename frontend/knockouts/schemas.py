"""The JSON of a knockout. It is the same for every viewer."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby

from typing_extensions import TypedDict

from frontend.table import schemas as game_schemas
from games.knockouts import models
from games.knockouts.access import matches_of
from games.knockouts.models import Decided, KnockoutPhase
from leaderboards.knockouts.deals import Deal, Played
from leaderboards.knockouts.reading import champions_of


class Match(TypedDict):
    """`players`, `seeds` and `wins` each have two items. A bye or an unknown player is null.

    `tournament` is the id of its set, or `race` that of its latest race if it is `live`.
    A set is blind, so its `wins` are 0 until it is decided. `closes_at` is its deadline.

    It is `provisional` while a win in it is held. It is `disputed` if a ruling has changed its
    result after the next match had begun. `reason` is why an organiser awarded it.
    """

    number: int
    players: list[game_schemas.Player | None]
    seeds: list[int | None]
    wins: list[int]
    winner: game_schemas.Player | None
    decided_by: Decided | None
    reason: str | None
    provisional: bool
    disputed: bool
    live: bool
    tournament: str | None
    race: str | None
    closes_at: datetime | None


class MatchGame(TypedDict):
    """`counts` is false after a moderator's ruling, and the result's fields are then null."""

    id: str
    counts: bool
    held: bool
    won: bool | None
    time_ms: int | None
    score: int | None


class MatchDeal(TypedDict):
    """`games` are in the order of `players`, and `winner` is an index into them."""

    games: list[MatchGame | None]
    winner: int | None


class MatchInFull(Match):
    """`deals` is empty while its set is open."""

    deals: list[MatchDeal]


class Knockout(TypedDict):
    """`bracket` is a list of rounds. The winners of two neighbouring matches meet in the next."""

    id: str
    url: str
    name: str
    club: str
    phase: KnockoutPhase
    best_of: int
    round_length_s: int
    opens_at: datetime
    champion: game_schemas.Player | None
    provisional: bool
    bracket: list[list[Match]]


def knockouts(stored: Sequence[models.Knockout]) -> list[Knockout]:
    matches, champions = matches_of(stored), champions_of(stored)
    return [
        Knockout(
            id=one.id,
            url=one.get_absolute_url(),
            name=one.name,
            club=str(one.club_id),
            phase=one.phase,
            best_of=one.best_of,
            round_length_s=one.round_length_s,
            opens_at=one.opens_at,
            champion=game_schemas.player(champion) if champion else None,
            provisional=any(each.provisional for each, _ in matches[one]),
            bracket=[
                [match(*pair) for pair in of_round]
                for _, of_round in groupby(matches[one], lambda pair: pair[0].round)
            ],
        )
        for one, champion in champions.items()
    ]


def match(stored: models.Match, leg: models.Leg | None) -> Match:
    its_set = leg.competition if leg and not stored.live else None
    return Match(
        number=stored.number,
        players=list(map(_player, stored.sides)),
        seeds=[seed.number if seed else None for seed in stored.sides],
        wins=list(stored.wins),
        winner=_player(stored.winner),
        decided_by=Decided(stored.decided) if stored.decided else None,
        reason=stored.reason if stored.decided == Decided.ORGANISER else None,
        provisional=stored.provisional,
        disputed=stored.disputed,
        live=stored.live,
        tournament=its_set.id if its_set else None,
        race=leg.competition_id if leg and stored.live else None,
        closes_at=its_set.closes_at if its_set else None,
    )


def deal(played: Deal) -> MatchDeal:
    return MatchDeal(games=[game and _game(game) for game in played.games], winner=played.winner)


def _player(seed: models.Seed | None) -> game_schemas.Player | None:
    return game_schemas.player(seed.player) if seed else None


def _game(played: Played) -> MatchGame:
    result = played.result
    return MatchGame(
        id=played.game_id,
        counts=result is not None,
        held=played.held,
        won=result.won if result else None,
        time_ms=result.time_ms if result else None,
        score=result.score if result else None,
    )
