"""A leaderboard as CSV."""

from collections.abc import Iterator, Sequence

from django.http import HttpRequest, StreamingHttpResponse
from django.urls import reverse

from frontend.pages.spreadsheets import Delimiter, csv_download, name_writer
from leaderboards.boards.reading import LeaderboardTable
from leaderboards.scoring.distribution import percentile

ROWS_PER_FILE = 10_000

_COLUMNS = "rank percentile player figure games won time_ms moves score replay log hash"


def leaderboard_as_csv(
    request: HttpRequest, table: LeaderboardTable, name: str, delimiter: Delimiter
) -> StreamingHttpResponse:
    (replay, _, _), (log, _, log_end) = (
        request.build_absolute_uri(reverse(route, args=["ID"])).rpartition("ID")
        for route in ("game", "api:log")
    )
    name_of = name_writer()

    def rows() -> Iterator[Sequence[object]]:
        yield _COLUMNS.split()
        for rank, row in enumerate(table.rows, table.offset + 1):
            player, is_bot, *figures, game_id, last_hash = row
            place = rank, percentile(rank, table.total), name_of(player, is_bot)
            yield *place, *figures, replay + game_id, log + game_id + log_end, last_hash

    return csv_download(request, name, delimiter, rows())
