"""One flag opens a case only on a win in the first ten, where a cheat does the most harm."""

from datetime import date

from django.db.models import QuerySet

from games.competitions.models import Competition
from games.jobs.handlers import Work
from games.jobs.queue import enqueue
from games.store.models import Game
from leaderboards.boards import specs
from leaderboards.boards.reading import LeaderboardRow, leaderboard
from leaderboards.moderation.cases import open_case_on_flags
from leaderboards.placings.engines import Rank, engine_of
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order

OPEN_CASES = "open_cases"
"""The job for wins that have risen into a first ten. Its key is a day, or a competition's id."""

TEN = 10
_DAY, _COMPETITION = "day", "competition"


def reaches_first_ten(win: Result) -> bool:
    """On its mode's leaderboard, in any order. The win itself need not be ranked yet."""
    for order in Order:
        is_an_order = win.day is not None or order in specs.SOLO_ORDERS
        if is_an_order and (spec := specs.of_game(win.game, order)):
            rows = leaderboard(spec).page(TEN)
            if len(rows) < TEN or order.key(win) <= order.key(rows[-1].result):
                return True
    return False


def first_ten_of_day(day: date, order: Order) -> list[LeaderboardRow]:
    return leaderboard(specs.daily(day, order)).page(TEN)


def first_ten_of(competition: Competition) -> list[Rank]:
    """`competition` must be an instance of its kind's own model."""
    return [one for one in engine_of(competition).ranks_now(competition)[:TEN] if one.scored]


def queue_day(day: date, **_: object) -> None:
    enqueue(OPEN_CASES, str(day), detail=_DAY)


def queue_competition(competition: Competition, **_: object) -> None:
    enqueue(OPEN_CASES, competition.id, detail=_COMPETITION)


def open_cases_on_leaders(work: Work) -> None:
    games: QuerySet[Game] = Game.objects.filter(cheat_flags__opens_case=False)
    if _DAY in work.details:
        day = date.fromisoformat(work.key)
        rows = (row for order in Order for row in first_ten_of_day(day, order))
        games = games.filter(pk__in={row.result.game_id for row in rows})
    elif (games := games.filter(competition=work.key)).exists():
        leaders = first_ten_of(Competition.objects.get(pk=work.key).specific)
        games = games.filter(player__in=[one.player_id for one in leaders])
    for game in games:
        open_case_on_flags(game)
