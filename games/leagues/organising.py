"""Making, editing and cancelling a league."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.clubs import membership
from games.competitions.activities import OPEN_TO_JOIN, tell
from games.competitions.entry import stop_games
from games.competitions.models import StopCause
from games.leagues import changes, players, rounds
from games.leagues.models import ROUND_NAME, League
from games.players.models import Player
from games.players.rate_limits import RateLimit
from games.refusal import Malformed, Refusal, gettext_noop
from games.store.models import Game
from games.tournaments import timetable
from games.tournaments.drafts import Draft, check_opening, check_time_zone
from games.tournaments.models import RankBy, Tournament, TournamentPhase, copy_settings
from games.tournaments.organising import close_early

ROUND_COUNTS = range(2, 53)
MAX_DIVISIONS = 10
MAX_UNFINISHED_PER_CLUB = 10
DEFAULT_ROUND_LENGTH = timedelta(weeks=1)

_NEW_LEAGUES = RateLimit(
    "leagues",
    "30/hour",
    gettext_noop("This IP address has made 30 leagues in an hour — try again later"),
)


@dataclass(frozen=True, kw_only=True)
class LeagueDraft:
    each_round: Draft
    """It has the league's name, club, opening and time zone too. Its close is not used."""
    rounds: int
    counted: int | None = None
    """None for all."""
    round_length: timedelta = DEFAULT_ROUND_LENGTH
    divisions: int = 1
    handicaps: bool = False

    @classmethod
    def after(cls, league: League, name: str, opens_at: datetime | None) -> "LeagueDraft":
        """That of its next season."""
        rules = Draft.of(league.schedule[0].tournament)
        return cls(
            each_round=replace(rules, name=name, opens_at=opens_at, time_zone=league.time_zone),
            rounds=len(league.schedule),
            counted=league.counted,
            round_length=league.round_length,
            divisions=league.divisions,
            handicaps=league.handicaps,
        )


def create(organiser: Player, ip_address: str, draft: LeagueDraft) -> League:
    """Raises `Refusal`."""
    if (club := draft.each_round.club) is None:
        raise Malformed(gettext_noop("A league belongs to a club"))
    membership.require_guests_allowed(organiser)
    membership.require_organiser(club, organiser)
    _check(draft)
    zone, opens_at = draft.each_round.time_zone, draft.each_round.opens_at or timezone.now()
    windows = rounds.back_to_back(opens_at, draft.round_length, zone, draft.rounds)
    rules = Tournament(organiser=organiser)
    # By the clock, the first round may be an hour longer than a set can be.
    replace(
        draft.each_round, opens_at=opens_at, closes_at=windows[0].opens_at + draft.round_length
    ).apply_to(rules)
    league = League(
        name=rules.name,
        organiser=organiser,
        club=club,
        admits=rules.admits,
        named=rules.named,
        opens_at=windows[0].opens_at,
        closes_at=windows[-1].closes_at,
        counted=draft.counted or draft.rounds,
        round_length=draft.round_length,
        time_zone=zone,
        divisions=draft.divisions,
        handicaps=draft.handicaps,
    )
    _NEW_LEAGUES.check(ip_address)
    with transaction.atomic():
        membership.lock(club)
        unfinished = League.objects.filter(club=club, closes_at__gt=timezone.now())
        if unfinished.count() >= MAX_UNFINISHED_PER_CLUB:
            raise Refusal(
                "too_many",
                gettext_noop("A club can have at most %(max)d unfinished leagues"),
                max=MAX_UNFINISHED_PER_CLUB,
            )
        league.save(force_insert=True)
        for number, window in enumerate(windows, 1):
            name = ROUND_NAME % {"number": number, "count": draft.rounds}
            tournament = Tournament(name=name, part_of=league, **window._asdict())
            copy_settings(rules, tournament)
            tournament.save(force_insert=True)
            league.rounds.create(tournament=tournament, number=number)
            timetable.plan(tournament)
        rounds.plan_end(league)
        changes.queue_estimates(league)
        if league.phase is TournamentPhase.SCHEDULED:
            tell(league, OPEN_TO_JOIN, league.opens_at)
    _NEW_LEAGUES.count(ip_address)
    return league


@transaction.atomic
def create_next_season(
    league: League,
    organiser: Player,
    ip_address: str,
    draft: LeagueDraft,
    divisions: Mapping[str, int],
) -> League:
    """`divisions` has each player's new one. The overrides that were in force go on."""
    membership.lock(league.club)
    if league.next_seasons.filter(cancelled=False).exists():
        raise Refusal("not_allowed", gettext_noop("This league has a next season already"))
    following = create(organiser, ip_address, draft)
    following.previous = league
    following.save(update_fields=["previous"])
    players.carry_over(league, following, divisions)
    return following


@transaction.atomic
def edit(league: League, organiser: Player, name: str | None, counted: int | None) -> None:
    """What is None stays. The rules are fixed once a round is over."""
    changes.lock_for(league, organiser)
    if name is not None:
        league.set_name(name)
    if counted is not None and counted != league.counted:
        if has_results(league):
            raise Refusal(
                "not_allowed",
                gettext_noop("A round is over, so the number of rounds that count is fixed"),
            )
        _check_counted(counted, len(league.schedule))
        league.counted = counted
    changes.save(league)


def has_results(league: League) -> bool:
    return any(one.tournament.phase is TournamentPhase.FINISHED for one in league.opened_rounds)


def cancel(league: League, organiser: Player) -> None:
    """It ends at once, with no champion. The rounds that are over keep their results."""
    with transaction.atomic():
        changes.lock_for(league, organiser)
        for one in league.schedule:
            if one.tournament.phase is not TournamentPhase.FINISHED:
                close_early(one.tournament, announce=False)
        rounds.call_off(league)
    stopped = Game.objects.filter(competition__part_of=league, competition__cancelled=True)
    stop_games(stopped, StopCause.CANCELLED)


def _check(draft: LeagueDraft) -> None:
    if draft.rounds not in ROUND_COUNTS:
        raise Malformed(gettext_noop("A league has 2 to 52 rounds"))
    if draft.counted is not None:
        _check_counted(draft.counted, draft.rounds)
    rounds.check_length(draft.round_length)
    if not 1 <= draft.divisions <= MAX_DIVISIONS:
        raise Malformed(gettext_noop("A league has 1 to %(max)d divisions"), max=MAX_DIVISIONS)
    if draft.handicaps and draft.each_round.by not in (None, RankBy.TIME):
        raise Malformed(gettext_noop("Handicaps scale times, so the rounds must be ranked by time"))
    check_time_zone(draft.each_round.time_zone)
    if draft.each_round.opens_at:
        check_opening(draft.each_round.opens_at)


def _check_counted(counted: int, round_count: int) -> None:
    if not 1 <= counted <= round_count:
        raise Malformed(
            gettext_noop("The rounds that count must be from 1 to %(max)d, the number of rounds"),
            max=round_count,
        )
