from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from games.log import GameState, Status
from games.modes import MODES, Mode, kind_choices
from games.players.ids import ID_LENGTH, new_id
from games.players.models import Player
from games.rules import FREECELL, Setup, find_variant

_MILLISECOND = timedelta(milliseconds=1)


class Game(models.Model):
    """What is fixed when a game starts. Everything that happens afterwards is in its events."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    player = models.ForeignKey(Player, models.PROTECT, related_name="games")
    kind = models.CharField(max_length=16, choices=kind_choices)
    # A game has either a deal's number, or the `Setup.key` of the position that it starts from.
    deal = models.BigIntegerField(null=True)
    position = models.CharField(max_length=160, blank=True, default="", db_default="")
    variant = models.CharField(max_length=16, default=FREECELL.key, db_default=FREECELL.key)
    strict = models.BooleanField(default=False, db_default=False)
    # A `Difficulty`'s value, if the deal was drawn at one: the player's choice or, in a strict
    # game, the level that their streak had reached.
    difficulty = models.CharField(max_length=16, blank=True, default="", db_default="")
    started_at = models.DateTimeField()
    # Stored nowhere else. It moves only if an organiser or an outage puts it off.
    fixed_deadline = models.DateTimeField(null=True)
    competition = models.ForeignKey(
        "competitions.Competition", models.PROTECT, null=True, related_name="games", db_index=False
    )
    # The id of the guest who started it, if the player has adopted that guest since.
    adopted_from = models.CharField(max_length=ID_LENGTH, null=True)  # noqa: DJ001

    class Meta:
        indexes = [
            models.Index(
                fields=["competition", "player"],
                condition=models.Q(competition__isnull=False),
                name="competition_games",
            ),
            models.Index(fields=["deal", "kind", "player"], name="games_on_deal"),
            models.Index(fields=["player", "started_at"], name="player_history"),
            models.Index(
                fields=["player", "fixed_deadline", "kind", "started_at"], name="player_running"
            ),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def mode(self) -> Mode:
        return MODES[self.kind]

    @property
    def setup(self) -> Setup:
        if self.deal is None:
            return Setup.from_key(self.position)
        return Setup.from_deal(self.deal, find_variant(self.variant))

    def clock_ms(self, instant: datetime) -> int:
        """What the game's clock shows at `instant`, unless it was paused."""
        return (instant - self.started_at) // _MILLISECOND

    def clock_now_ms(self) -> int:
        """What a running game's clock shows now. It stops at a fixed deadline."""
        now = timezone.now()
        return (min(now, self.fixed_deadline or now) - self.started_at) // _MILLISECOND

    def instant(self, at_ms: int) -> datetime:
        return self.started_at + at_ms * _MILLISECOND

    def deadline(self, state: GameState) -> datetime:
        if self.fixed_deadline is not None:
            return self.fixed_deadline
        if (idle_timeout := self.mode.idle_timeout) is None:
            raise ValueError(f"A {self.kind} game needs a fixed deadline")
        return self.instant(state.real_ms) + idle_timeout

    def idle_deadline(self, state: GameState) -> datetime | None:
        """The deadline, unless it is fixed."""
        return None if self.fixed_deadline else self.deadline(state)


class OvertakenGame(models.Model):
    """An open game that an adoption has left behind a later one of its kind.

    Otherwise only a player's latest such game can be open, and no other is looked at.
    """

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Overtaken game {self.game_id}"


class Event(models.Model):
    """One entry of a game's log. The primary key acts as the lock: a `seq` is stored only once."""

    pk = models.CompositePrimaryKey("game_id", "seq")
    game = models.ForeignKey(Game, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    body = models.TextField()

    def __str__(self) -> str:
        return f"Event {self.seq} of {self.game_id}"


class PackedLog(models.Model):
    """An ended game's events in one row. The database deletes their own rows as it stores this."""

    game = models.OneToOneField(Game, models.PROTECT, primary_key=True, related_name="packed_log")
    last_seq = models.PositiveIntegerField()
    last_hash = models.CharField(max_length=64)
    data = models.BinaryField(help_text="As `games/store/packing.py` describes.")

    def __str__(self) -> str:
        return f"Packed log of {self.game_id}"


class Snapshot(models.Model):
    """A game's latest state, committed with its events, so that lists need not replay logs."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="snapshot")
    status = models.CharField(max_length=16)
    seq = models.PositiveIntegerField()
    at_ms = models.BigIntegerField()
    moves = models.PositiveIntegerField()
    cards_home = models.PositiveSmallIntegerField()
    score = models.PositiveIntegerField()
    idle_deadline = models.DateTimeField(
        null=True, help_text="When it expires with no move. Null if its deadline is fixed."
    )
    last_event_at = models.DateTimeField(null=True)
    is_paused = models.BooleanField(default=False, db_default=False)
    paused_ms = models.BigIntegerField(default=0, db_default=0)

    class Meta:
        indexes = [
            models.Index(fields=["status", "idle_deadline", "last_event_at"], name="by_deadline")
        ]

    def __str__(self) -> str:
        return f"Snapshot of {self.game_id}"

    @property
    def real_ms(self) -> int:
        return self.at_ms + self.paused_ms

    @property
    def ended(self) -> bool:
        return self.status != Status.PLAYING


class Quarantine(models.Model):
    """A game whose log does not verify. It is not ranked, and no background work touches it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="quarantine")
    fault = models.TextField(help_text="Why its log could not be verified.")

    def __str__(self) -> str:
        return f"Quarantine of {self.game_id}"


class StockedDeal(models.Model):
    """A deal that is proved winnable and waits for a ranked game. Its number is a secret."""

    deal = models.BigIntegerField(unique=True)
    variant = models.CharField(max_length=16)
    # A `Difficulty`'s value, or empty if it was not measured.
    difficulty = models.CharField(max_length=16, blank=True)

    class Meta:
        indexes = [models.Index(fields=["variant", "difficulty", "id"])]

    def __str__(self) -> str:
        return f"A stocked deal of {self.variant}"
