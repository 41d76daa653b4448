"""Starting a solo game on a deal that the server picks, or practice on a chosen setup."""

from collections.abc import Callable
from datetime import date

from django.db import transaction
from django.db.models import Model

from games.daily.days import was_a_daily
from games.daily.models import Daily
from games.log import Status
from games.modes import PRACTICE, SOLO
from games.play.lifecycle import close_game, start_game
from games.play.ranked_deals import draw_deal, require_ranked
from games.players.locking import lock_player
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.rules import Setup
from games.seals import is_sealed, require_unsealed, sealed
from games.solo.choices import SoloChoice
from games.store.models import Game

_CLASSIC = SoloChoice()


def start_solo(
    player: Player,
    choice: SoloChoice = _CLASSIC,
    *,
    autoplay: bool,
    resigns: str | None = None,
) -> Game:
    """A ranked game on a deal that is new to the player. Their open solo game is resigned.

    If `resigns` is given, only the game with that id may be resigned, and any other open game is
    returned instead. So a double click or an old tab cannot resign a game without a warning.
    """

    def is_known(deal: int) -> bool:
        return was_a_daily(deal) or player.games.filter(deal=deal).exists()

    def is_kept(game: Game) -> bool:
        return resigns not in (None, game.id)

    require_ranked(choice.variant)
    if (open_game := open_solo_game(player)) and is_kept(open_game):
        return open_game
    while True:
        difficulty = choice.difficulty_for(player)
        deal = draw_deal(is_known, choice.variant, difficulty, player_id=player.id)
        with transaction.atomic():
            # Lock the player and look again, because another tab may have started or won a game.
            lock_player(player.pk)
            # After an adoption, two can be open.
            while open_game := open_solo_game(player):
                if is_kept(open_game):
                    return open_game
                if close_game(open_game) is None:
                    break
            if difficulty == choice.difficulty_for(player):
                setup = Setup.from_deal(deal, choice.variant)
                return start_game(
                    player,
                    SOLO,
                    setup,
                    autoplay=autoplay,
                    strict=choice.strict,
                    difficulty=difficulty,
                )


def start_practice(
    player: Player,
    setup: Setup,
    *,
    autoplay: bool,
    along_with: Callable[[Game], Model] | None = None,
) -> Game:
    """On a deal, or from a position. `along_with` is as for `start_game`. Raises `sealed`."""
    require_open_to_practice(setup, player)
    return start_game(player, PRACTICE, setup, autoplay=autoplay, along_with=along_with)


def require_open_to_practice(setup: Setup, viewer: Player | None) -> None:
    """Raises `sealed` if a practice game's hints could help in a ranked game."""
    if setup.deal and is_sealed(setup, viewer):
        raise sealed()
    require_unsealed(setup.board, viewer)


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
