"""A leaderboard as CSV."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from frontend.pages.spreadsheets import Delimiter, as_text, csv_download
from leaderboards.boards.reading import LeaderboardSlice
from leaderboards.scoring.distribution import percentile

ROWS_PER_FILE = 10_000

_COLUMNS = "rank percentile player figure games won time_ms moves score replay log hash"


def leaderboard_as_csv(
    request: HttpRequest, excerpt: LeaderboardSlice, name: str, delimiter: Delimiter
) -> HttpResponse:
    response, sheet = csv_download(request, name, delimiter)
    replay, log = (
        request.build_absolute_uri(reverse(route, args=["ID"])) for route in ("game", "api:log")
    )
    sheet.writerow(_COLUMNS.split())
    for rank, result, figure, games in excerpt.rows:
        place = [rank, percentile(rank, excerpt.total), as_text(result.player.display_name)]
        game = [int(result.won), result.time_ms, result.moves, result.score]
        links = [link.replace("/games/ID", f"/games/{result.game_id}") for link in (replay, log)]
        sheet.writerow([*place, figure, games, *game, *links, result.hash])
    return response
