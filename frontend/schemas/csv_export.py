"""Leaderboards and standings as CSV."""

import csv
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.tournaments.models import RankBy, Tournament
from leaderboards.boards.reading import LeaderboardSlice
from leaderboards.scoring.distribution import percentile
from leaderboards.scoring.tournaments import GameOutcome
from leaderboards.tournaments.models import GameCell
from leaderboards.tournaments.reading import StandingsSlice

ROWS_PER_FILE = 10_000

_COLUMNS = "rank percentile player figure games won time_ms moves score replay log hash"
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def leaderboard_as_csv(request: HttpRequest, excerpt: LeaderboardSlice, name: str) -> HttpResponse:
    response, sheet = _download(name)
    replay, log = (
        request.build_absolute_uri(reverse(route, args=["ID"])) for route in ("game", "api:log")
    )
    sheet.writerow(_COLUMNS.split())
    for rank, result, figure, games in excerpt.rows:
        place = [rank, percentile(rank, excerpt.total), _as_text(result.player.display_name)]
        game = [int(result.won), result.time_ms, result.moves, result.score]
        links = [link.replace("/games/ID", f"/games/{result.game_id}") for link in (replay, log)]
        sheet.writerow([*place, figure, games, *game, *links, result.hash])
    return response


def standings_as_csv(tournament: Tournament, excerpt: StandingsSlice) -> HttpResponse:
    """A set has a column for each deal, with the game's figure or else its outcome."""
    response, sheet = _download(f"tournament-{tournament.id}")
    numbers = range(1, (tournament.deal_count or 0) + 1)
    totals = ["rank", "player", "wins", "time_ms", "moves", "points", "games", "provisional"]
    sheet.writerow([*totals, *(f"deal_{number}" for number in numbers)])
    for rank, player, standing in excerpt.rows:
        figures = {cell["number"]: _figure(cell, tournament.by) for cell in standing.cells}
        sums = [standing.wins, standing.time_ms, standing.moves, standing.points, len(figures)]
        deals = [figures.get(number, "") for number in numbers]
        sheet.writerow(
            [rank, _as_text(player.display_name), *sums, int(excerpt.provisional), *deals]
        )
    return response


def _figure(cell: GameCell, by: str) -> int | str:
    if by == RankBy.SCORE and cell["outcome"] in (GameOutcome.WON, GameOutcome.LOST):
        return cell["points"]
    if cell["outcome"] != GameOutcome.WON:
        return cell["outcome"]
    return cell["moves"] if by == RankBy.MOVES else cell["time_ms"]


def _download(name: str) -> tuple[HttpResponse, Any]:
    """A response, and the CSV writer that fills it."""
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="freecell-{name}.csv"'
    # Without a byte order mark, Excel reads the names in a local code page.
    response.write("\ufeff")
    # Some spreadsheets split at semicolons, and only quotes keep such a name in one cell.
    return response, csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)


def _as_text(name: str) -> str:
    return f"'{name}" if name.startswith(_STARTS_A_FORMULA) else name
