"""What an organiser asks for, and the limits that it must keep to."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.utils import timezone

from games.clubs.models import Club
from games.competitions.admission import Admission
from games.play.ranked_deals import find_difficulty, require_ranked
from games.refusal import Malformed, excerpt, gettext_noop
from games.rules import FREECELL, find_variant
from games.tournaments.models import (
    Format,
    PlannedDeal,
    RankBy,
    Repeat,
    Series,
    Tournament,
    TournamentRules,
)
from games.tournaments.schedule import LONGEST_PERIOD

MAX_SET_DEALS = 50
DEFAULT_SET_DEALS = 10
TIME_LIMITS_S = range(5, 24 * 3600 + 1)
MAX_ARENA_WINDOW = timedelta(hours=3)
MIN_WINDOW_S = 20
MAX_SET_WINDOW = timedelta(days=31)
_MAX_NOTICE = timedelta(days=366)
# A form takes a while to fill in, and a program's clock may differ from the server's.
_MAX_BACKDATING = timedelta(minutes=15)
_ANYONE = Admission()


@dataclass(frozen=True, kw_only=True)
class Draft:
    name: str
    format: Format
    opens_at: datetime | None = None
    """None to open at once."""
    closes_at: datetime
    plan: list[PlannedDeal]
    by: RankBy | None = None
    strict: bool = False
    blind: bool = False
    time_limit_s: int | None = None
    allows_bots: bool = False
    admission: Admission = _ANYONE
    club: Club | None = None
    repeat: Repeat | None = None
    time_zone: str = "UTC"
    """The zone in which a repeating tournament keeps its local time."""

    @classmethod
    def of(cls, tournament: Tournament) -> "Draft":
        series = tournament.series
        return cls(
            name=tournament.name,
            format=Format(tournament.format),
            opens_at=tournament.opens_at,
            closes_at=tournament.closes_at,
            plan=tournament.plan,
            by=RankBy(tournament.rank_by) if tournament.rank_by else None,
            strict=tournament.strict,
            blind=tournament.blind,
            time_limit_s=tournament.time_limit_s,
            allows_bots=tournament.allows_bots,
            admission=Admission.of(tournament),
            club=tournament.club,
            repeat=Repeat(series.repeat) if series and not series.stopped else None,
            time_zone=series.time_zone if series else "UTC",
        )

    def apply_to(self, tournament: Tournament) -> None:
        """Set the tournament's fields, without saving it. Raises `Refusal`."""
        tournament.set_name(self.name)
        for field in ("format", "plan", "strict", "blind", "time_limit_s", "allows_bots", "club"):
            setattr(tournament, field, getattr(self, field))
        self.admission.apply_to(tournament)
        tournament.rank_by = self.by or ("" if tournament.is_arena else RankBy.TIME)
        check_rules(tournament)
        check_time_zone(self.time_zone)
        now = timezone.now()
        opens_at = self.opens_at or now
        check_opening(opens_at)
        if self.closes_at <= now:
            raise Malformed(gettext_noop("The closing time is in the past"))
        # In a zone with daylight saving, Python would subtract by the clock and not exactly.
        tournament.opens_at = opens_at.astimezone(UTC)
        check_length(tournament, self.closes_at - tournament.opens_at)
        tournament.closes_at = self.closes_at.astimezone(UTC)


def any_deals(count: int) -> list[PlannedDeal]:
    """The plan of so many classic deals, of any difficulty."""
    return [PlannedDeal(variant=FREECELL.key, difficulty=None)] * count


def check_rules(rules: TournamentRules) -> None:
    """Raises `Malformed`."""
    if not isinstance(rules.plan, list) or not all(map(_is_planned_deal, rules.plan)):
        raise Malformed(gettext_noop("Each deal needs a “variant” and a “difficulty”"))
    if rules.is_arena and len(rules.plan) != 1:
        raise Malformed(gettext_noop("An arena has one variant and one difficulty"))
    if rules.is_arena and rules.rank_by:
        raise Malformed(gettext_noop("An arena is ranked by points, so it takes no other order"))
    if not rules.is_arena and not rules.rank_by:
        raise Malformed(gettext_noop("A set is ranked by time, moves or score"))
    check_deal_count(len(rules.plan))
    for planned in rules.plan:
        require_ranked(find_variant(planned["variant"]))
        if planned["difficulty"] is not None:
            find_difficulty(planned["difficulty"])
    if rules.time_limit_s is not None and rules.time_limit_s not in TIME_LIMITS_S:
        raise Malformed(gettext_noop("The time per game must be from 5 seconds to 24 hours"))


def check_deal_count(count: int) -> None:
    if not 1 <= count <= MAX_SET_DEALS:
        raise Malformed(gettext_noop("A set has 1 to %(max)d deals"), max=MAX_SET_DEALS)


def check_opening(opens_at: datetime) -> None:
    if opens_at < timezone.now() - _MAX_BACKDATING:
        raise Malformed(gettext_noop("The opening time is in the past"))
    if opens_at > timezone.now() + _MAX_NOTICE:
        raise Malformed(gettext_noop("A tournament must open within a year from now"))


def check_length(rules: TournamentRules, length: timedelta) -> None:
    if length <= timedelta():
        raise Malformed(gettext_noop("A tournament must close after it opens"))
    # Rounded up, because a window that opens at once shrinks while its request is on its way.
    if math.ceil(length.total_seconds()) < MIN_WINDOW_S:
        raise Malformed(
            gettext_noop("A tournament lasts at least %(min)d seconds"), min=MIN_WINDOW_S
        )
    if rules.is_arena and length > MAX_ARENA_WINDOW:
        raise Malformed(gettext_noop("An arena lasts at most 3 hours"))
    if length > MAX_SET_WINDOW:
        raise Malformed(gettext_noop("A set lasts at most 31 days"))


def check_series(series: Series) -> None:
    check_rules(series)
    check_time_zone(series.time_zone)
    check_length(series, series.length)
    if not 2000 <= series.first_day.year <= timezone.now().year + 2:
        raise Malformed(gettext_noop("The first day must be from 2000 to two years from now"))
    if series.length > LONGEST_PERIOD[Repeat(series.repeat)]:
        raise Malformed(
            gettext_noop("A repeating tournament must close by the time its next event opens")
        )


def check_time_zone(name: str) -> None:
    if name not in time_zones():
        raise Malformed(
            gettext_noop("%(name)s is not a time zone: use a name such as Europe/Berlin"),
            name=excerpt(name),
        )


@cache
def time_zones() -> frozenset[str]:
    # These two are files beside the zones, which browsers and calendars do not know.
    return frozenset(available_timezones() - {"localtime", "Factory"})


def _is_planned_deal(value: Any) -> bool:
    """The admin edits a plan as JSON, so it can be anything."""
    match value:
        case {"variant": str(), "difficulty": str() | None, **rest}:
            return not rest
    return False
