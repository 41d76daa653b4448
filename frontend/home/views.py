"""The home page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.daily.views import today_for
from frontend.home.coming_up import coming_up
from games.clubs.membership import clubs_of
from games.players.models import Player
from games.puzzles.of_the_day import todays_puzzle
from games.puzzles.tries import first_try_solved
from games.rules import FREECELL
from leaderboards.boards import specs
from leaderboards.boards.reading import Leaderboard
from leaderboards.deals import records
from leaderboards.scoring.orders import Order

_ROWS = 3
"""Each list shows this many, and leads to a page with the rest."""


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    viewer = signed_in_player(request)
    context = today_for(viewer)
    ranking = Leaderboard(specs.daily(context["daily"].date, Order.TIME), hidden=False)
    has_results = context["turnout"].finished and not context["voiding"]
    puzzle = todays_puzzle()
    context |= {
        "puzzle": puzzle,
        "puzzle_solved": puzzle and viewer and first_try_solved(puzzle, viewer),
        "leaders": ranking.leaders() if has_results else [],
        "coming_up": coming_up(viewer, context["daily"], has_played=bool(context["attempt"])),
        "clubs": clubs_of(viewer).filter(closed=False)[:_ROWS],
    }
    return render(request, "home/home.html", context | _practice(viewer))


def _practice(viewer: Player | None) -> dict[str, Any]:
    """The page shows the next deal's cards. Ranked deals have far higher numbers than it can."""
    if viewer is None:
        return {"next_deal": records.CLASSIC_DEALS[0]}
    solved = records.solved_deals(viewer, FREECELL, viewer)
    return {
        "next_deal": records.lowest_missing(solved | records.unwinnable_deals(FREECELL)),
        "solved": sum(deal in records.CLASSIC_DEALS for deal in solved if deal),
        "unfinished": records.unfinished_games(viewer)[:_ROWS],
    }
