"""What a host can choose for a room."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from games.clubs.models import Club
from games.competitions.admission import Admission, require_qualified
from games.competitions.models import Competition
from games.play.ranked_deals import require_ranked
from games.players.models import Player
from games.players.words import refuse_blocked_words
from games.races.models import DEFAULT_LIMIT_S, Race
from games.refusal import Malformed, gettext_noop
from games.rules import FREECELL, Variant
from games.solver import Difficulty

MAX_DAYS_AHEAD = 31
_ANYONE = Admission()


@dataclass(frozen=True, kw_only=True)
class RoomOptions:
    daily: bool = False
    limit_s: int = DEFAULT_LIMIT_S
    variant: Variant = FREECELL
    difficulty: Difficulty | None = None
    name: str = ""
    starts_at: datetime | None = None
    listed: bool = False
    club: Club | None = None
    allows_bots: bool = False
    admission: Admission = _ANYONE
    host_plays: bool = True
    part_of: Competition | None = None
    """The competition that arranges the room. Its host and racers cannot rearrange it."""

    @classmethod
    def for_rematch(cls, race: Race, *, host_plays: bool) -> "RoomOptions":
        """The same kind of race for the same people, on a new deal, whenever its host starts it."""
        return cls(
            limit_s=race.limit_s,
            variant=race.card_rules,
            difficulty=Difficulty(race.difficulty) if race.difficulty else None,
            name=race.name,
            club=race.club,
            allows_bots=race.allows_bots,
            admission=Admission.of(race),
            host_plays=host_plays,
        )

    def check(self) -> None:
        """Raises `Malformed`."""
        require_ranked(self.variant)
        if self.daily and (self.variant != FREECELL or self.difficulty):
            raise Malformed(
                gettext_noop("A daily race is on the day's deal: choose no variant or difficulty")
            )
        ahead = self.starts_at - timezone.now() if self.starts_at else None
        if ahead is not None and ahead <= timedelta():
            raise Malformed(gettext_noop("The start time has passed — choose a later one"))
        if ahead is not None and ahead > timedelta(days=MAX_DAYS_AHEAD):
            raise Malformed(
                gettext_noop("A race can be scheduled at most %(days)d days ahead"),
                days=MAX_DAYS_AHEAD,
            )

    def new_race(self, host: Player, deal: int | None) -> Race:
        """An unsaved race with these options. Raises `Refusal` if it would not admit its host."""
        refuse_blocked_words(self.name)
        race = Race(
            organiser=host,
            deal=deal,
            limit_s=self.limit_s,
            variant=self.variant.key,
            difficulty=self.difficulty or "",
            name=self.name,
            scheduled_at=self.starts_at,
            listed=self.listed,
            club=self.club,
            allows_bots=self.allows_bots or host.is_bot,
            host_plays=self.host_plays,
            host_seen_at=None if self.host_plays else timezone.now(),
            part_of=self.part_of,
        )
        self.admission.apply_to(race)
        require_qualified(race, host)
        return race
