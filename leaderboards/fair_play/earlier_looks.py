"""Whether a throwaway guest looked at a deal for the player who then won it."""

from contextlib import suppress
from datetime import timedelta
from math import ceil
from typing import NamedTuple

from games.infra.plain_sql import adopted_guests, players_of_same_browser, players_of_same_network
from games.log import BadEvent, Status
from games.store.models import Game
from games.store.summaries import verified_log
from leaderboards.fair_play.lines import kept_steps
from leaderboards.scoring.copied_lines import Steps, repeats_much_of

_A_MINUTE = timedelta(minutes=1)
_WITHIN = timedelta(hours=2)
_ON_A_BUSY_NETWORK_WITHIN = timedelta(minutes=10)
# A guest who has been here for longer has something to lose.
_THROWAWAY_FOR = timedelta(days=1)
_LATEST_ON_NETWORK = 50
_BUSY_FROM = 3
_GUESTS_REPLAYED = 5


class EarlierLook(NamedTuple):
    """It is stored as a flag's parameters."""

    other_game: str
    minutes: int
    same_browser: bool
    same_moves: bool
    adopted: bool = False


def find_earlier_look(win: Game, steps: Steps, *, is_fluent: bool) -> EarlierLook | None:
    """Colleagues share an address, so on a busy network the win must show what the guest saw."""
    if admitted := look_by_adopted_guest(win, steps):
        return admitted
    in_browser = set(players_of_same_browser(win.player_id))
    on_network = players_of_same_network(win.player_id, _LATEST_ON_NETWORK)
    if not (nearby := in_browser | {one.player_id for one in on_network}):
        return None
    on_deal = Game.objects.filter(player__in=nearby, started_at__gte=win.started_at - _WITHIN)
    # With the deal in the query, the database might read all of the day's games.
    games = [one for one in on_deal.select_related("player", "snapshot") if one.deal == win.deal]
    people = {one.player_id for one in games if one.snapshot.status == Status.WON}
    people |= {
        one.player_id
        for one in on_network
        if one.is_account or one.seen_at - one.joined_at > _THROWAWAY_FOR
    }
    looks = sorted(
        (one for one in games if _is_by_a_throwaway_guest(one) and one.started_at < win.started_at),
        key=lambda one: (one.player_id in in_browser, one.started_at),
        reverse=True,
    )
    for look in looks[:_GUESTS_REPLAYED]:
        same_browser, before = look.player_id in in_browser, win.started_at - look.started_at
        same_moves = _is_repeated(look, steps)
        is_telling = len(people) < _BUSY_FROM or (is_fluent and before < _ON_A_BUSY_NETWORK_WITHIN)
        if same_browser or same_moves or (is_telling and _was_abandoned(look, win)):
            return EarlierLook(look.id, ceil(before / _A_MINUTE), same_browser, same_moves)
    return None


def look_by_adopted_guest(win: Game, steps: Steps) -> EarlierLook | None:
    """The winner has said that the guest was theirs, so any earlier game of it counts."""
    guests = adopted_guests(win.player_id)
    earlier = Game.objects.filter(player__in=guests, started_at__lt=win.started_at)
    for look in earlier.select_related("snapshot").order_by("-started_at") if guests else ():
        if look.deal == win.deal:
            minutes = ceil((win.started_at - look.started_at) / _A_MINUTE)
            return EarlierLook(look.id, minutes, True, _is_repeated(look, steps), adopted=True)
    return None


def _is_by_a_throwaway_guest(game: Game) -> bool:
    player = game.player
    return not player.is_account and game.started_at - player.date_joined < _THROWAWAY_FOR


def _was_abandoned(look: Game, win: Game) -> bool:
    """A guest who won, or who played on beside the winner, is more likely someone else."""
    snapshot = look.snapshot
    return snapshot.status != Status.WON and look.instant(snapshot.real_ms) <= win.started_at


def _is_repeated(look: Game, steps: Steps) -> bool:
    with suppress(BadEvent):
        return look.snapshot.moves > 0 and repeats_much_of(steps, kept_steps(verified_log(look)))
    return False
