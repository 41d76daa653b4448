"""A tournament's standings as CSV."""

from collections.abc import Iterator

import orjson
from django.http import HttpRequest, StreamingHttpResponse

from frontend.pages.spreadsheets import Delimiter, csv_download, name_writer
from games.tournaments.models import RankBy
from leaderboards.scoring.tournaments import GameOutcome
from leaderboards.tournaments.models import GameCell
from leaderboards.tournaments.reading import Standings


def standings_as_csv(
    request: HttpRequest, standings: Standings, limit: int, offset: int, delimiter: Delimiter
) -> StreamingHttpResponse:
    """A set has a column for each deal, with the game's figure or else its outcome."""
    tournament, name_of = standings.tournament, name_writer()
    numbers, table = range(1, (tournament.deal_count or 0) + 1), standings.table(limit, offset)

    def rows() -> Iterator[list[object]]:
        totals = ["rank", "player", "wins", "time_ms", "moves", "points", "games", "provisional"]
        yield [*totals, *(f"deal_{number}" for number in numbers)]
        for rank, player, is_bot, *sums, as_json in table:
            cells = orjson.loads(as_json or "[]")
            figures = {cell["number"]: _figure(cell, tournament.rank_by) for cell in cells}
            sums = [*(one or 0 for one in sums), len(figures), int(standings.provisional)]
            deals = [figures.get(number, "") for number in numbers]
            yield [rank, name_of(player, is_bot), *sums, *deals]

    return csv_download(request, f"tournament-{tournament.id}", delimiter, rows())


def _figure(cell: GameCell, by: str) -> int | str:
    if by == RankBy.SCORE and cell["outcome"] in (GameOutcome.WON, GameOutcome.LOST):
        return cell["points"]
    if cell["outcome"] != GameOutcome.WON:
        return cell["outcome"]
    return cell["moves"] if by == RankBy.MOVES else cell["time_ms"]
