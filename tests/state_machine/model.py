"""Who belongs where and who may see what, as the docs say it. It imports none of the product."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from django.test import Client

NEVER = datetime.max.replace(tzinfo=UTC)


def now():
    return datetime.now(UTC)


@dataclass(eq=False, repr=False, kw_only=True)
class Thing:
    id: str
    name: str

    def __repr__(self):
        return self.name


@dataclass(eq=False, repr=False, kw_only=True)
class Player(Thing):
    """A visitor who is signed out is one too, with no id and no token."""

    token: str = ""
    browser: Client = field(default_factory=Client)
    deleted: bool = False
    suspended: bool = False

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}


@dataclass(eq=False, repr=False, kw_only=True)
class Club(Thing):
    private: bool
    invite: str
    members: list[Player]
    """In the order of joining, so the owner is first."""
    banned: list[Player] = field(default_factory=list)
    closed: bool = False

    @property
    def owner(self):
        return self.members[0] if self.members else None

    def hidden_from(self, viewer):
        return (self.private or self.closed) and viewer not in self.members


@dataclass(eq=False, repr=False, kw_only=True)
class Organised(Thing):
    maker: Player | None
    club: Club | None
    blind: bool = False
    closed: bool = False

    @property
    def organiser(self):
        return self.club.owner if self.club else self.maker

    def hidden_from(self, viewer):
        by_club = self.club is not None and self.club.hidden_from(viewer)
        return by_club or (self.closed and viewer is not self.maker)


@dataclass(eq=False, repr=False, kw_only=True)
class Series(Organised):
    stopped: bool = False


@dataclass(eq=False, repr=False, kw_only=True)
class Event(Organised):
    opens_at: datetime = NEVER
    closes_at: datetime = NEVER
    listed: bool = True
    entrants: list[Player] = field(default_factory=list)
    """Without those who lost their place before the close. Later, only a referee changes it."""
    removed: list[Player] = field(default_factory=list)
    """By the organiser."""

    @property
    def over(self):
        return now() >= self.closes_at

    @property
    def running(self):
        return self.opens_at <= now() and not self.over

    def admits(self, player):
        by_club = self.club is None or (player in self.club.members and not self.club.closed)
        return by_club and not (self.over or self.closed or player in self.removed)


@dataclass(eq=False, repr=False, kw_only=True)
class Tournament(Event):
    series: Series | None = None
    part_of: Event | None = None
    cancelled: bool = False


@dataclass(eq=False, repr=False, kw_only=True)
class League(Event):
    rounds: list[Tournament] = field(default_factory=list)
    members: list[Player] = field(default_factory=list)
    """The club's, as they were when it was last not over."""


@dataclass(eq=False, repr=False, kw_only=True)
class Challenge(Event):
    club: None = None
    blind: bool = True
    listed: bool = False
    cancelled: bool = False

    def hidden_from(self, viewer):
        return viewer not in self.entrants


@dataclass(eq=False, repr=False, kw_only=True)
class Knockout(Event):
    gone: list[Player] = field(default_factory=list)
    """They have left its club, if only for a time."""


@dataclass(eq=False, repr=False, kw_only=True)
class MatchSet(Event):
    blind: bool = True
    listed: bool = False


@dataclass(eq=False, repr=False, kw_only=True)
class Announcement(Thing):
    club: Club
    author: Player

    def hidden_from(self, viewer):
        is_gone = self.club.closed or self.author.deleted or self.author.suspended
        return is_gone or viewer not in self.club.members


@dataclass(eq=False, repr=False, kw_only=True)
class Race(Event):
    daily: bool
    dealt: bool = False
    rematched: bool = False


@dataclass(eq=False, repr=False, kw_only=True)
class Game(Thing):
    player: Player
    deal: int
    event: Event | None = None
    daily_ends_at: datetime | None = None
    """An attempt at the daily has its own deadline, even in a race."""
    ended: bool = False
    """By a win or a resignation, or because its player was taken out of its event."""
    won: bool = False

    @property
    def deadline(self):
        return self.daily_ends_at or self.event.closes_at

    @property
    def running(self):
        return not self.ended and now() < self.deadline

    def hidden_from(self, viewer):
        is_open_to_them = viewer is self.player or self.daily_ends_at
        return not is_open_to_them and self.event.hidden_from(viewer)

    def blind_to(self, viewer):
        is_blind = self.event is not None and self.event.blind and not self.event.over
        return is_blind and viewer is not self.player

    def sealed_to(self, viewer, games):
        """Whether they could still play its deal for a rank, even under another name."""
        own = [game for game in games if game.deal == self.deal and game.player is viewer]
        if isinstance(self.event, Race) and not self.daily_ends_at:
            return any(game.running for game in own)
        return now() < self.deadline and not any(game.won for game in own)
