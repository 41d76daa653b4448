"""When a league's rounds open and close, moving or cancelling one, and its reminder."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.competitions.activities import MOVED, tell
from games.competitions.changes import ANNOUNCE_RESULT, PLACE
from games.competitions.models import Admits
from games.jobs.queue import schedule
from games.leagues import changes
from games.leagues.models import League, Round
from games.outages.models import Outage
from games.players.models import Player
from games.players.rate_limits import RateLimit
from games.refusal import Malformed, Refusal, gettext_noop
from games.tournaments.drafts import MAX_SET_WINDOW, MIN_WINDOW_S
from games.tournaments.models import Tournament, TournamentPhase, Window
from games.tournaments.organising import close_early, reschedule

REMINDED = "round_reminder"
"""The kind of activity."""

_DAY = timedelta(days=1)
_FURTHEST_MOVE = timedelta(days=366)
# Each can change all of a league's rounds, and is news to all of its club.
_MOVES = RateLimit(
    "round-moves", "60/hour", gettext_noop("You have moved 60 rounds in an hour — try again later")
)


def back_to_back(opens_at: datetime, length: timedelta, zone: str, count: int) -> list[Window]:
    """Rounds of whole days keep their local time, as the editions of a series do."""
    # Python adds to a time in a zone by the clock, and to one in UTC exactly.
    start = opens_at.astimezone(UTC if length % _DAY else ZoneInfo(zone))
    later = ((start + number * length).astimezone(UTC) for number in range(1, count + 1))
    return [Window(*pair) for pair in pairwise([opens_at.astimezone(UTC), *later])]


def check_length(length: timedelta) -> None:
    if not timedelta(seconds=MIN_WINDOW_S) <= length <= MAX_SET_WINDOW:
        raise Malformed(gettext_noop("A round lasts from 20 seconds to 31 days"))


def find_round(league: League, number: int) -> Round:
    if not 1 <= number <= len(league.schedule):
        raise Refusal("not_found", gettext_noop("The league has no such round"))
    return league.schedule[number - 1]


@transaction.atomic
def move(
    league: League, organiser: Player, number: int, opens_at: datetime, closes_at: datetime | None
) -> None:
    """Without a close it has the league's usual length. It puts off later rounds in its way."""
    moved = _unopened(league, organiser, number).tournament
    if opens_at <= timezone.now():
        raise Malformed(gettext_noop("The opening time is in the past"))
    if opens_at > moved.opens_at + _FURTHEST_MOVE:
        raise Malformed(gettext_noop("A round can be put off by a year at most"))
    planned = [one for one in league.schedule if not one.tournament.cancelled]
    # A form has no seconds, so the same minute as the earlier close means that close.
    free_from = max(
        (one.tournament.closes_at for one in planned if one.number < number), default=opens_at
    )
    if opens_at < free_from.replace(second=0, microsecond=0):
        raise Malformed(gettext_noop("A round cannot open before the one before it has closed"))
    window = _usual_window(league, max(opens_at, free_from))
    if closes_at is not None:
        check_length(closes_at - window.opens_at)
        window = window._replace(closes_at=closes_at.astimezone(UTC))
    _MOVES.spend(organiser.id)
    reschedule(moved, window)
    closes_before = league.closes_at
    for later in (one.tournament for one in planned if one.number > number):
        if later.opens_at >= window.closes_at:
            break
        window = _usual_window(league, window.closes_at)
        reschedule(later, window, announce=False)
    _follow_rounds(league)
    if league.closes_at != closes_before and number < planned[-1].number:
        tell(league, MOVED)


@transaction.atomic
def cancel(league: League, organiser: Player, number: int) -> None:
    """The others keep their numbers and times."""
    close_early(_unopened(league, organiser, number).tournament)
    _follow_rounds(league)


@transaction.atomic
def remind(league: League, organiser: Player, number: int) -> None:
    changes.lock_for(league, organiser)
    running = find_round(league, number)
    if running.tournament.phase is not TournamentPhase.RUNNING:
        raise Refusal("not_open", gettext_noop("This round is not open"))
    if running.reminded:
        raise Refusal("not_allowed", gettext_noop("This round’s reminder has been sent already"))
    running.reminded = True
    running.save()
    tell(running.tournament, REMINDED, running.tournament.closes_at)


def absent_from(one_round: Tournament) -> QuerySet[Player]:
    """The members who could play in it, and have deals left."""
    members = Player.objects.filter(memberships__club=one_round.club_id, suspended=False)
    match one_round.admits:
        case Admits.NAMED:
            members = members.filter(pk__in=one_round.named)
        case Admits.ACCOUNTS | Admits.ESTABLISHED:
            members = members.filter(is_account=True)
    if not one_round.allows_bots:
        members = members.filter(is_bot=False)
    members = members.exclude(pk__in=one_round.removals.values("player"))
    done = one_round.entrants.filter(games__number=one_round.last_number)
    return members.exclude(pk__in=done.values("player"))


def follow_outage(outage: Outage, **_: object) -> None:
    """The last round's close may have been put off."""
    ending = League.objects.filter(
        kind="league", cancelled=False, closes_at__range=(outage.began_at, outage.reconnected_at)
    )
    for league in ending.order_by("pk"):
        changes.lock(league)
        _follow_rounds(league)


def call_off(league: League) -> None:
    league.cancelled, league.closes_at = True, timezone.now()
    league.opens_at = min(league.opens_at, league.closes_at)
    changes.save(league)
    plan_end(league)


def plan_end(league: League) -> None:
    for kind in (PLACE, ANNOUNCE_RESULT):
        schedule(kind, league.id, league.closes_at)


def _follow_rounds(league: League) -> None:
    planned = [one.tournament for one in league.schedule if not one.tournament.cancelled]
    if not planned:
        call_off(league)
        return
    league.opens_at, league.closes_at = planned[0].opens_at, max(one.closes_at for one in planned)
    changes.save(league)
    plan_end(league)


def _usual_window(league: League, opens_at: datetime) -> Window:
    return back_to_back(opens_at, league.round_length, league.time_zone, 1)[0]


def _unopened(league: League, organiser: Player, number: int) -> Round:
    changes.lock_for(league, organiser)
    found = find_round(league, number)
    if found.tournament.cancelled:
        raise Refusal("not_open", gettext_noop("This round was cancelled"))
    if found.has_opened:
        raise Refusal("already_open", gettext_noop("This round has opened, so it stays as it is"))
    return found
