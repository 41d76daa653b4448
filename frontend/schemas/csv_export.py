"""A leaderboard as CSV."""

import csv

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from leaderboards.boards.reading import LeaderboardSlice
from leaderboards.scoring.distribution import percentile

ROWS_PER_FILE = 10_000

_COLUMNS = "rank percentile player figure games won time_ms moves score replay log hash"
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def leaderboard_as_csv(request: HttpRequest, excerpt: LeaderboardSlice, name: str) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="freecell-{name}.csv"'
    # Without a byte order mark, Excel reads the names in a local code page.
    response.write("\ufeff")
    replay, log = (
        request.build_absolute_uri(reverse(route, args=["ID"])) for route in ("game", "api:log")
    )
    # Some spreadsheets split at semicolons, and only quotes keep such a name in one cell.
    sheet = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerow(_COLUMNS.split())
    for rank, result, figure, games in excerpt.rows:
        place = [rank, percentile(rank, excerpt.total), _as_text(result.player.username)]
        game = [int(result.won), result.time_ms, result.moves, result.score]
        links = [link.replace("/games/ID", f"/games/{result.game_id}") for link in (replay, log)]
        sheet.writerow([*place, figure, games, *game, *links, result.hash])
    return response


def _as_text(name: str) -> str:
    return f"'{name}" if name.startswith(_STARTS_A_FORMULA) else name
