"""Reading the deals of a match from its verified results, and the rulings on them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.competitions.models import StopCause
from games.knockouts.models import Leg, Match
from games.outages.heartbeat import confirmed_now
from games.races.models import Race
from games.store.models import Game
from games.tournaments.models import Tournament, TournamentGame
from leaderboards.moderation.effects import is_damaged, is_held, is_removed
from leaderboards.results.models import Finish, RaceResult, Result
from leaderboards.scoring import brackets
from leaderboards.tournaments.reading import awaits_results


class Played(NamedTuple):
    game_id: str
    result: Result | Finish | None
    """None if it does not count."""
    held: bool


class Deal(NamedTuple):
    games: tuple[Played | None, Played | None]
    """By side. None if that player had not started it by the deadline."""

    @property
    def winner(self) -> int | None:
        return brackets.deal_winner([game and game.result for game in self.games])


class Play(NamedTuple):
    """What has been played in a match. While a set is open, its players must not see this."""

    deals: list[Deal]
    """Those that count towards `score`."""
    score: brackets.Score
    is_open: bool
    """Its latest leg can still give results."""
    is_played_out: bool
    """Its latest leg is an open set, of which both have played every deal."""
    is_past_deadline: bool

    @property
    def held(self) -> bool:
        return any(game.held for deal in self.deals for game in deal.games if game)


class _Reading(NamedTuple):
    deals: list[Deal]
    is_open: bool = False
    is_played_out: bool = False
    is_past_deadline: bool = False


def play_of(match: Match, legs: Sequence[Leg]) -> Play:
    readings = [_read(match, leg) for leg in legs]
    deals = [deal for reading in readings for deal in reading.deals]
    score = brackets.score([deal.winner for deal in deals], match.knockout.best_of)
    latest = readings[-1] if readings else _Reading([])
    return Play(
        deals[: score.deals], score, latest.is_open, latest.is_played_out, latest.is_past_deadline
    )


def shown_deals(match: Match, legs: Sequence[Leg]) -> list[Deal]:
    """For anyone who can see the knockout: none while a set of the match is blind."""
    return [] if any(leg.competition.hides_games for leg in legs) else play_of(match, legs).deals


def _read(match: Match, leg: Leg) -> _Reading:
    if isinstance(part := leg.part, Race):
        return _Reading([]) if leg.cut_short or part.called_off else _read_race(match, part)
    assert isinstance(part, Tournament)
    # This is read first, so that a set that is over has all of its results.
    is_over = leg.cut_short or (part.closes_at <= confirmed_now() and not awaits_results(part))
    is_past_deadline = is_over and not leg.cut_short
    deals = list(_deals_of_set(match, part, with_unplayed=is_past_deadline))
    is_played_out = not is_over and len(deals) == part.last_number
    return _Reading(deals, not is_over, is_played_out, is_past_deadline)


def _deals_of_set(match: Match, tournament: Tournament, *, with_unplayed: bool) -> Iterator[Deal]:
    ended = defaultdict[int, dict[int | None, Played]](dict)
    games = TournamentGame.objects.filter(game__competition=tournament).exclude(
        game__stopped__cause=StopCause.CANCELLED
    )
    for one in games.select_related("game__result").annotate(
        removed=is_removed(), held=is_held(), damaged=is_damaged()
    ):
        if (result := getattr(one.game, "result", None)) or one.damaged:
            played = Played(one.game_id, None if one.removed else result, one.held)
            ended[one.number][_side_of(match, one.game)] = played
    for number in range(1, tournament.last_number + 1):
        deal = Deal((ended[number].get(0), ended[number].get(1)))
        if not (with_unplayed or all(deal.games)):
            return
        yield deal


def _read_race(match: Match, race: Race) -> _Reading:
    if not RaceResult.objects.filter(race=race).exists():
        return _Reading([], is_open=True)
    finishes = Finish.objects.filter(result_id=race.id).select_related("game").defer("progress")
    ended = {
        _side_of(match, one.game): Played(one.game_id, None if one.removed else one, one.held)
        for one in finishes.annotate(removed=is_removed(), held=is_held())
    }
    return _Reading([Deal((ended.get(0), ended.get(1)))])


def _side_of(match: Match, game: Game) -> int | None:
    """A guest who was seeded beside the account that adopted them keeps their own place."""
    ids = match.player_ids
    return next((ids.index(one) for one in (game.adopted_from, game.player_id) if one in ids), None)
