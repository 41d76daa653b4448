"""Starting a solo game on a deal that the server picks, or practice on a chosen deal."""

from django.db import transaction

from games.daily.days import was_a_daily
from games.log import Status
from games.modes import PRACTICE, SOLO
from games.play.lifecycle import close_game, start_game
from games.play.ranked_deals import draw_deal
from games.players.models import Player
from games.rules import Setup
from games.store.models import Game
from games.visibility import is_sealed, sealed


def start_solo(player: Player, *, autoplay: bool) -> Game:
    """A ranked game on a deal that is new to the player. Their open solo game is resigned."""
    deal = draw_deal(lambda deal: was_a_daily(deal) or player.games.filter(deal=deal).exists())
    with transaction.atomic():
        # Lock the player, so that requests from two tabs leave only one game open.
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        if (previous := open_solo_game(player)) is not None:
            close_game(previous)
        return start_game(player, SOLO, Setup.from_deal(deal), autoplay=autoplay)


def start_practice(player: Player, setup: Setup, *, autoplay: bool) -> Game:
    if is_sealed(setup, player):
        raise sealed()
    return start_game(player, PRACTICE, setup, autoplay=autoplay)


def open_solo_game(player: Player) -> Game | None:
    playing = player.games.filter(kind=SOLO.key, snapshot__status=Status.PLAYING)
    return playing.order_by("started_at").last()
