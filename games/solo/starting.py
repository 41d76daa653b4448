"""Starting a solo game on a deal that the server picks, or practice on a chosen deal."""

from datetime import date

from django.db import transaction

from games.daily.days import was_a_daily
from games.daily.models import Daily
from games.log import Status
from games.modes import PRACTICE, SOLO
from games.play.lifecycle import close_game, start_game
from games.play.ranked_deals import draw_deal, require_ranked
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.rules import Setup
from games.solo.choices import SoloChoice, strict_level
from games.store.models import Game
from games.visibility import is_sealed, sealed

_CLASSIC = SoloChoice()


def start_solo(player: Player, choice: SoloChoice = _CLASSIC, *, autoplay: bool) -> Game:
    """A ranked game on a deal that is new to the player. Their open solo game is resigned."""
    require_ranked(variant := choice.variant)
    difficulty = strict_level(player, variant) if choice.strict else choice.difficulty
    deal = draw_deal(
        lambda deal: was_a_daily(deal) or player.games.filter(deal=deal).exists(),
        variant,
        difficulty,
    )
    with transaction.atomic():
        # Lock the player, so that requests from two tabs leave only one game open.
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        if (previous := open_solo_game(player)) is not None:
            close_game(previous)
        return start_game(
            player,
            SOLO,
            Setup.from_deal(deal, variant),
            autoplay=autoplay,
            strict=choice.strict,
            difficulty=difficulty,
        )


def start_or_resume_solo(player: Player, *, resigns: str, autoplay: bool) -> Game:
    """Return the player's open solo game, unless `resigns` is its id: then start a new one.

    So a double click or an old tab cannot resign a game that the player was not warned about.
    """
    open_game = open_solo_game(player)
    if open_game and open_game.id != resigns:
        return open_game
    return start_solo(player, autoplay=autoplay)


def start_practice(player: Player, setup: Setup, *, autoplay: bool) -> Game:
    if is_sealed(setup, player):
        raise sealed()
    return start_game(player, PRACTICE, setup, autoplay=autoplay)


def daily_to_practise(day: date, viewer: Player | None) -> Daily:
    """Raises `Refusal` if that day had no daily, or its deal is still sealed to the viewer."""
    if (daily := Daily.objects.filter(date=day).first()) is None:
        raise Refusal("not_found", gettext_noop("There was no daily on %(date)s"), date=str(day))
    if is_sealed(daily.setup, viewer):
        raise sealed()
    return daily


def open_solo_game(player: Player) -> Game | None:
    playing = player.games.filter(kind=SOLO.key, snapshot__status=Status.PLAYING)
    return playing.order_by("started_at").last()
