"""A league's table as CSV."""

from collections.abc import Iterator

import orjson
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse

from frontend.pages.spreadsheets import Delimiter, csv_download, name_writer
from games.leagues.models import League
from leaderboards.leagues.models import LeagueRow
from leaderboards.leagues.reading import is_provisional


def table_as_csv(
    request: HttpRequest,
    league: League,
    rows: QuerySet[LeagueRow],
    delimiter: Delimiter,
    *,
    net: bool,
) -> StreamingHttpResponse:
    """Each round has a column with its points, and `dropped` has the numbers of those left out."""
    numbers, name_of = range(1, len(league.schedule) + 1), name_writer()
    provisional = int(is_provisional(league))
    fields = "rank", "player", "player__username", "player__is_bot", "division", "points"
    table = list(rows.values_list(*fields, "cells_json"))

    def lines() -> Iterator[list[object]]:
        totals = ["rank", "player_id", "player", "division", "points", "dropped", "provisional"]
        yield [*totals, *(f"round_{number}" for number in numbers)]
        for rank, player_id, name, is_bot, division, points, as_json in table:
            cells = orjson.loads(as_json)
            earned = {number: its_points for number, _, its_points, _ in cells}
            # A space, because a spreadsheet would read "3,4" or "3/4" as a number or a date.
            dropped = " ".join(str(number) for number, *_, counted in cells if not counted)
            sums = [rank, player_id, name_of(name, is_bot), division, points, dropped, provisional]
            yield [*sums, *(earned.get(number, "") for number in numbers)]

    return csv_download(request, f"league-{league.id}{'-net' if net else ''}", delimiter, lines())
