"""A tournament's standings as CSV."""

from django.http import HttpRequest, HttpResponse

from frontend.pages.spreadsheets import Delimiter, as_text, csv_download
from games.tournaments.models import RankBy, Tournament
from leaderboards.scoring.tournaments import GameOutcome
from leaderboards.tournaments.models import GameCell
from leaderboards.tournaments.reading import StandingsSlice


def standings_as_csv(
    request: HttpRequest, tournament: Tournament, excerpt: StandingsSlice, delimiter: Delimiter
) -> HttpResponse:
    """A set has a column for each deal, with the game's figure or else its outcome."""
    response, sheet = csv_download(request, f"tournament-{tournament.id}", delimiter)
    numbers = range(1, (tournament.deal_count or 0) + 1)
    totals = ["rank", "player", "wins", "time_ms", "moves", "points", "games", "provisional"]
    sheet.writerow([*totals, *(f"deal_{number}" for number in numbers)])
    for rank, player, standing in excerpt.rows:
        figures = {cell["number"]: _figure(cell, tournament.rank_by) for cell in standing.cells}
        sums = [standing.wins, standing.time_ms, standing.moves, standing.points, len(figures)]
        deals = [figures.get(number, "") for number in numbers]
        sheet.writerow(
            [rank, as_text(player.display_name), *sums, int(excerpt.provisional), *deals]
        )
    return response


def _figure(cell: GameCell, by: str) -> int | str:
    if by == RankBy.SCORE and cell["outcome"] in (GameOutcome.WON, GameOutcome.LOST):
        return cell["points"]
    if cell["outcome"] != GameOutcome.WON:
        return cell["outcome"]
    return cell["moves"] if by == RankBy.MOVES else cell["time_ms"]
