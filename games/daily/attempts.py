"""Starting, finding and counting attempts."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from threading import Lock
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import log
from games.daily.days import today, todays_daily
from games.daily.models import Attempt, Daily
from games.infra.plain_sql import daily_with_attempt
from games.log import Status
from games.modes import DAILY
from games.play.lifecycle import start_game
from games.play.live_game_cache import expect_socket
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.store.models import Game, Snapshot

# When many start at once, they wait here before their clocks start. That leaves the CPU to the
# players whose clocks are already running.
_one_start_at_a_time = Lock()


class Turnout(NamedTuple):
    playing: int
    finished: int


class Overview(NamedTuple):
    """Today's challenge as one viewer sees it."""

    daily: Daily
    turnout: Turnout
    attempt: Attempt | None = None
    earlier_game: Game | None = None
    """The previous day's attempt, if it is still running in the hour after midnight."""


def start_attempt(player: Player, *, autoplay: bool) -> tuple[Game, bool]:
    """Returns the player's game for today, and whether this call started it."""
    daily, has_attempt = daily_for(player)
    if not has_attempt:
        # Another tab of the same player may create the attempt first.
        with suppress(IntegrityError):
            with _one_start_at_a_time, transaction.atomic():
                game = start_game(
                    player,
                    DAILY,
                    daily.setup,
                    autoplay=autoplay,
                    deadline=daily.deadline,
                    along_with=lambda game: Attempt(daily=daily, player=player, game=game),
                )
            state = log.start(game.id, daily.setup, autoplay=autoplay)
            transaction.on_commit(lambda: expect_socket(game, state))
            return game, True
    if (attempt := Attempt.objects.get(daily=daily, player=player)).game is None:
        raise Refusal(
            "attempt_spent",
            gettext_noop("You have used today's attempt — a new deal comes tomorrow"),
        )
    return attempt.game, False


def daily_for(viewer: Player | None) -> tuple[Daily, bool]:
    """Today's daily, and whether the viewer has an attempt at it."""
    found = daily_with_attempt(Daily, today(), viewer.id) if viewer else None
    return found or (todays_daily(), False)


def day_of(game: Game) -> date | None:
    """The day of the daily that the game is an attempt at."""
    has_attempt = game.kind == DAILY.key and hasattr(game, "attempt")
    return game.attempt.daily_id if has_attempt else None


def give_up_attempt(player: Player, daily: Daily) -> None:
    """Use up an attempt without playing it, which lifts the seal for an established player."""
    game = Attempt.objects.get_or_create(daily=daily, player=player)[0].game
    if game is not None and not game.snapshot.ended:
        raise Refusal(
            "attempt_running",
            gettext_noop("Your own attempt is running — finish or resign it first"),
        )


def has_seen_todays_deal(*players: Player) -> bool:
    return Attempt.objects.filter(daily_id=today(), player__in=players).exists()


def spend_attempt_on_sign_in(account: Player, guests: Iterable[Player], *, agreed: bool) -> None:
    """Prepare for `account` to sign in on a browser where `guests` have played. Raises `Refusal`.

    If one of the guests has seen today's deal and the account has not, the account would start its
    attempt knowing the cards. Signing in then uses up its attempt, so the player must agree first.
    """
    if not has_seen_todays_deal(*guests) or has_seen_todays_deal(account):
        return
    if not agreed:
        raise Refusal(
            "would_spend_attempt",
            gettext_noop(
                "Signing in would spend this account’s attempt at today’s daily — "
                "agree to that, or sign in tomorrow"
            ),
        )
    give_up_attempt(account, todays_daily())


def overview(viewer: Player | None) -> Overview:
    daily, has_attempt = daily_for(viewer)
    if viewer is None:
        return Overview(daily, turnout(daily.date))
    own = viewer.attempts.select_related("game__snapshot", "game__player")
    attempt = own.get(daily=daily) if has_attempt else None
    earlier = viewer.games.filter(
        attempt__daily_id__lt=daily.date,
        snapshot__status=Status.PLAYING,
        fixed_deadline__gt=timezone.now(),
    )
    return Overview(daily, turnout(daily.date), attempt, earlier.first())


def running_attempts(day: date) -> QuerySet[Snapshot]:
    """The day's running attempts, those with the most cards home first."""
    running = _snapshots(day).filter(status=Status.PLAYING)
    return running.select_related("game__player").order_by("-cards_home", "game__started_at", "pk")


def turnout(day: date) -> Turnout:
    """Uses two indexed counts, to avoid joining all of the day's games."""
    playing = _snapshots(day).filter(status=Status.PLAYING).count()
    started = Attempt.objects.filter(daily_id=day, game__isnull=False).count()
    return Turnout(playing, started - playing)


def _snapshots(day: date) -> QuerySet[Snapshot]:
    return Snapshot.objects.filter(game__attempt__daily_id=day)
