"""Mining puzzles in the background as they are used, up to `FREECELL_PUZZLE_STOCK` of them.

Each kind has half of the stock. A quarter of that is kept for puzzles from players' games.
"""

import secrets
from collections import Counter
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone

from games.infra.db_threads import in_thread
from games.infra.solver_pools import MINING
from games.log import BadEvent, Status
from games.puzzles import mining
from games.puzzles.models import MinedDeal, Puzzle, PuzzleOfTheDay, Try
from games.puzzles.tasks import PuzzleKind
from games.rules import FREECELL, Board
from games.seals import sealed_to_anyone
from games.store.models import Game, Snapshot
from games.store.reading import replay

# Longer than a daily stays sealed.
_GAMES_SINCE = timedelta(days=3)
_DEALS_PER_LOOK = 200
_FEWEST_MOVES = 10
_MOST_EVENTS = 500
_FIRST_OF_EACH_KIND = 16
_MORE_FOR_EACH_USED = 2


async def fill_stock() -> None:
    """The two sources take turns."""
    while settings.FREECELL_PUZZLE_STOCK and any([await _mine_own(), await _mine_a_players()]):
        pass


async def _mine_own() -> bool:
    """Returns whether there was anything to do."""
    if not (kinds := await in_thread(_kinds_with_room, from_players=False)):
        return False
    job = partial(mining.mine_own_game, secrets.randbits(128), kinds)
    await in_thread(_store, await MINING.run_async(job), None)
    return True


async def _mine_a_players() -> bool:
    kinds = await in_thread(_kinds_with_room, from_players=True)
    if not kinds or (game := await in_thread(_game_to_mine)) is None:
        return False
    job = partial(mining.mine_game, await in_thread(_boards_of, game), kinds)
    await in_thread(_store, await MINING.run_async(job), game.deal)
    return True


def _kinds_with_room(*, from_players: bool) -> list[PuzzleKind]:
    tried, chosen = (
        Exists(one.objects.filter(puzzle=OuterRef("pk"))) for one in (Try, PuzzleOfTheDay)
    )
    used = _by_kind(Puzzle.objects.filter(tried | chosen))
    stocked = _by_kind(Puzzle.objects.filter(deal__isnull=not from_players))

    def shelf_size(kind: PuzzleKind) -> int:
        wanted = _FIRST_OF_EACH_KIND + _MORE_FOR_EACH_USED * used[kind]
        size = min(wanted, settings.FREECELL_PUZZLE_STOCK // len(PuzzleKind))
        return size // 4 if from_players else size - size // 4

    return [kind for kind in PuzzleKind if stocked[kind] < shelf_size(kind)]


def _by_kind(puzzles: QuerySet[Puzzle]) -> Counter[str]:
    return Counter(dict(puzzles.values_list("kind").annotate(Count("id"))))


def _game_to_mine() -> Game | None:
    """Never a game from a position, which could be a sealed deal a few moves on."""
    since = timezone.now() - _GAMES_SINCE
    # Both follow the index. An idle deadline is never before the game's end.
    recent = Snapshot.objects.filter(status__in=[Status.WON, Status.RESIGNED]).values("pk")
    untimed = recent.filter(idle_deadline__gt=since)
    timed = recent.filter(idle_deadline=None, last_event_at__gt=since)
    ended = Game.objects.filter(
        pk__in=untimed.union(timed, all=True),
        variant=FREECELL.key,
        deal__isnull=False,
        snapshot__moves__gte=_FEWEST_MOVES,
        snapshot__seq__lte=_MOST_EVENTS,
    ).exclude(deal__in=MinedDeal.objects.values("deal"))
    listed = ended.values_list("deal", flat=True).distinct()[:_DEALS_PER_LOOK]
    deals = {deal for deal in listed if deal}
    if not deals or not (unsealed := list(deals - sealed_to_anyone(deals))):
        return None
    # At random, so that two processes seldom take the same one.
    return ended.filter(deal=secrets.choice(unsealed)).first()


def _boards_of(game: Game) -> list[Board]:
    try:
        return replay(game).state.position.boards()
    except BadEvent:
        return []


@transaction.atomic
def _store(found: list[mining.Found], deal: int | None) -> None:
    if deal is not None and not MinedDeal.objects.get_or_create(deal=deal)[1]:
        return
    # Another process may have filled the shelf meanwhile.
    kinds = _kinds_with_room(from_players=deal is not None) if found else []
    puzzles = [Puzzle.of(task, level, deal) for task, level in found if task.kind in kinds]
    Puzzle.objects.bulk_create(puzzles, ignore_conflicts=True)
