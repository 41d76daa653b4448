"""Recorded wins to race against. Only their progress is shown, which is not sealed."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from enum import StrEnum
from typing import Literal, NamedTuple

from django.db.models import QuerySet

from games.access import VisibleGame, listed_for
from games.daily.attempts import day_of
from games.log import BadEvent, Status
from games.log.history import ProgressPoint
from games.modes import MODES
from games.players.models import Player
from games.races import rooms
from games.refusal import Refusal, gettext_noop
from games.rules import FREECELL, Setup
from games.seals import is_sealed
from games.solo.starting import start_practice
from games.store.models import Game
from games.store.summaries import summary_of
from leaderboards.boards import specs
from leaderboards.boards.reading import leaderboard
from leaderboards.moderation.effects import held_among, is_eligible, is_removed
from leaderboards.results.models import Result
from leaderboards.results.visible import results_on
from leaderboards.scoring.orders import Order

_RECENT_WINS = 100
_MANY_WINS = 20
_GAMES_SAMPLED = 50


class Role(StrEnum):
    LEADER = "leader"
    MEDIAN = "median"
    OWN_BEST = "own_best"
    SHARED = "shared"


class Ghost(NamedTuple):
    role: Role
    result: Result
    progress: list[ProgressPoint]


def ghosts_for(visible: VisibleGame) -> list[Ghost]:
    game, viewer = visible.game, visible.viewer
    if not game.mode.ghosts:
        return []
    if shared := shared_win_of(visible):
        return _ghosts([(Role.SHARED, shared)])
    day = day_of(game)
    ghosts = daily_ghosts(day) if day else _ghosts(_wins_on_deal_of(game, viewer))
    return [ghost for ghost in ghosts if ghost.result.game_id != game.id]


def shared_win_of(visible: VisibleGame) -> Result | None:
    """The win whose “Beat my time” link started this game, while it counts and may be seen."""
    game, viewer = visible.game, visible.viewer
    if game.mode.ranked or not game.mode.ghosts or not hasattr(game, "chase"):
        return None
    shared = Result.objects.filter(is_eligible(), pk=game.chase.win_id, paused=False)
    wins = listed_for(viewer, shared)
    return None if is_sealed(game.setup, viewer) else wins.select_related("player").first()


def why_no_ghost(win: Game) -> Literal["removed", "held", "paused"] | None:
    """Why a win that was shared cannot be a ghost, if it cannot."""
    result = Result.objects.filter(pk=win.pk)
    if result.filter(is_removed()).exists():
        return "removed"
    if result.filter(paused=True).exists():
        return "paused"
    return "held" if held_among([win.id]) else None


def daily_ghosts(day: date) -> list[Ghost]:
    """Other games on the day's deal are sealed, but its leaderboard is public."""
    ranking = leaderboard(specs.daily(day, Order.TIME))
    if not (fastest := ranking.leaders()):
        return []
    # Of one or two wins, the median is the last.
    median = ranking.median() if len(fastest) > 2 else fastest[-1]
    return _ghosts([(Role.LEADER, fastest[0]), (Role.MEDIAN, median or fastest[-1])])


def wins_on(setup: Setup, viewer: Player | None) -> QuerySet[Result]:
    """People's wins in every mode, the fastest first. A position or a sealed deal has none."""
    if setup.deal is None or is_sealed(setup, viewer):
        return Result.objects.none()
    return fastest_wins_among(results_on(setup, viewer))


def deal_with_ghosts(viewer: Player | None) -> Setup | None:
    """A classic deal with a recent win that all may see, preferably one new to the viewer."""
    public = listed_for(None, Result.objects.all())
    recent = _wins(public).filter(variant=FREECELL.key, deal__isnull=False).order_by("-recorded_at")
    deals = set(filter(None, recent.values_list("deal", flat=True)[:_RECENT_WINS]))
    seen = set(viewer.games.filter(deal__in=deals).values_list("deal", flat=True)) if viewer else ()
    shuffled = secrets.SystemRandom().sample(sorted(deals), len(deals))
    shuffled.sort(key=lambda deal: deal in seen)
    setups = map(Setup.from_deal, shuffled)
    return next((setup for setup in setups if not is_sealed(setup, viewer)), None)


def start_ghost_race(race_id: str, player: Player, *, autoplay: bool) -> Game:
    """Leave a race's lobby for a practice game on a deal that has ghosts."""
    if (setup := deal_with_ghosts(player)) is None:
        raise Refusal(
            "not_found", gettext_noop("No win has been recorded yet, so there is no ghost")
        )
    rooms.leave(race_id, player)
    return start_practice(player, setup, autoplay=autoplay)


def _ghosts(wins: Iterable[tuple[Role, Result]]) -> list[Ghost]:
    """The fastest first. A game that has several roles is listed once, with the first."""
    ghosts: dict[str, Ghost] = {}
    for role, win in wins:
        if (game_id := win.game_id) not in ghosts:
            with suppress(BadEvent):
                ghosts[game_id] = Ghost(role, win, summary_of(game_id, win.hash).progress)
    return sorted(ghosts.values(), key=lambda ghost: ghost.result.time_ms)


def _wins_on_deal_of(game: Game, viewer: Player | None) -> Iterator[tuple[Role, Result]]:
    wins = wins_on(game.setup, viewer)
    fastest = list(wins[:_MANY_WINS])
    # The query is costly to build, and most deals have so few wins that it need run only once.
    if len(fastest) < _MANY_WINS:
        own = [win for win in fastest if win.player_id == game.player_id]
        median = fastest[len(fastest) // 2 :]
    else:
        own, median = _own_and_median(game, viewer)
    for role, found in [(Role.OWN_BEST, own), (Role.LEADER, fastest), (Role.MEDIAN, median)]:
        yield from ((role, win) for win in found[:1])


def _own_and_median(game: Game, viewer: Player | None) -> tuple[list[Result], list[Result]]:
    """Each list starts with that win. The median is a sample's, so a popular deal costs no more."""
    # Naming every kind lets the index find the player's games.
    on_deal = Game.objects.filter(deal=game.deal, kind__in=list(MODES), variant=game.variant)
    ids = on_deal.values_list("pk", flat=True)
    sample = set(ids[:_GAMES_SAMPLED])
    results = Result.objects.filter(pk__in=sample | set(ids.filter(player=game.player)))
    wins = list(fastest_wins_among(listed_for(viewer, results)))
    sampled = [win for win in wins if win.pk in sample]
    return [win for win in wins if win.player_id == game.player_id], sampled[len(sampled) // 2 :]


def fastest_wins_among(results: QuerySet[Result]) -> QuerySet[Result]:
    """Those that can be ghosts, the fastest first."""
    return _wins(results).select_related("player").order_by("time_ms", "moves", "pk")


def _wins(results: QuerySet[Result]) -> QuerySet[Result]:
    wins = results.filter(status=Status.WON, hinted=False, paused=False)
    return wins.filter(is_eligible(), player__is_bot=False)
