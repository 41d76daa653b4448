"""A race against three computer rivals, for a player who finds nobody else to race.

Each rival plays the solver's line at its own pace. Only its cards home over time are kept, so the
browser learns no move.
"""

from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from games.analysis import solver_jobs
from games.daily.days import was_a_daily
from games.infra.fair_queue import Requester
from games.infra.solver_pools import HINTS
from games.log import GameState, Status
from games.log.history import ProgressPoint
from games.modes import COMPUTER
from games.play.lifecycle import close_game, start_game
from games.play.ranked_deals import draw_deal
from games.players.locking import lock_player
from games.players.models import Player
from games.races.models import ComputerRace
from games.refusal import Refusal, gettext_noop
from games.rules import FREECELL, Line, Setup, Variant
from games.store.models import Game

TIME_LIMIT = timedelta(hours=1)
# The solver's line is much shorter than a person's, so its moves are given more time.
MS_PER_MOVE = {"fast": 3000, "steady": 6000, "slow": 12_000}
_NAMES = {
    "fast": pgettext_lazy("computer rival", "Fast"),
    "steady": pgettext_lazy("computer rival", "Steady"),
    "slow": pgettext_lazy("computer rival", "Slow"),
}


class ComputerRival(NamedTuple):
    name: str
    progress: list[ProgressPoint]

    @property
    def time_ms(self) -> int:
        return self.progress[-1].at_ms

    def lost_to(self, game: GameState) -> bool:
        return game.status is Status.WON and game.at_ms < self.time_ms


def start_computer_race(
    player: Player,
    variant: Variant = FREECELL,
    *,
    autoplay: bool,
    address: str,
) -> Game:
    """`variant` must be ranked. The player's open race against the computer is resigned.

    It waits for the solver, so call it outside a transaction.
    """
    setup = Setup.from_deal(draw_deal(was_a_daily, variant), variant)
    search = partial(solver_jobs.find_hint_line, [setup.board], autoplay=True)
    _, line = HINTS.run(search, Requester(address, player.id))
    if line is None:
        raise Refusal("unavailable", gettext_noop("The computer found no win — try again"))
    progress = {key: _progress(line, ms_per_move) for key, ms_per_move in MS_PER_MOVE.items()}
    with transaction.atomic():
        # Lock the player, so that two tabs cannot leave two races open.
        lock_player(player.pk)
        for earlier in player.games.filter(kind=COMPUTER.key, snapshot__status=Status.PLAYING):
            close_game(earlier)
        deadline = timezone.now() + TIME_LIMIT
        game = start_game(player, COMPUTER, setup, autoplay=autoplay, deadline=deadline)
        ComputerRace.objects.create(game=game, progress=progress)
    return game


def rivals_in(game: Game) -> list[ComputerRival]:
    """The rivals of a race against the computer, the fastest first."""
    stored = game.computer_race.progress
    return [
        ComputerRival(str(name), [ProgressPoint(*point) for point in stored[key]])
        for key, name in _NAMES.items()
    ]


def _progress(line: Line, ms_per_move: int) -> list[ProgressPoint]:
    points = [ProgressPoint(0, 0)]
    for number, board in enumerate(line.boards()):
        if board.cards_home != points[-1].cards_home:
            points.append(ProgressPoint(number * ms_per_move, board.cards_home))
    return points
