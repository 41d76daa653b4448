from collections.abc import Callable
from functools import partial
from threading import Semaphore
from typing import Any

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from ninja import Router

from frontend.api.conventions import TOKEN_IS_OPTIONAL, errors, viewer_of
from frontend.http.handler import client_ip
from games.daily.days import parse_day
from games.infra.request_slots import release_request_slot
from games.players.rate_limits import RateLimit
from games.refusal import Refusal, gettext_noop
from games.tournaments.access import find_tournament
from leaderboards.archives import headings
from leaderboards.archives.writing import archive_parts
from leaderboards.scoring.orders import Order

router = Router(tags=["Archives"])

_JSON_LINES = "application/jsonl"
_ROUTE: dict[str, Any] = {
    "response": errors(401, 404, 409, 429),
    "openapi_extra": TOKEN_IS_OPTIONAL
    | {
        "responses": {
            200: {"description": "OK", "content": {_JSON_LINES: {"schema": {"type": "string"}}}}
        }
    },
}
_ARCHIVES = RateLimit(
    "archives",
    "60/hour",
    gettext_noop("This IP address has downloaded 60 archives in an hour — try again later"),
)
# A first line reads a whole leaderboard, which takes a second on a crowded day.
_first_lines = Semaphore(2)


@router.get("/daily/{date}/archive", **_ROUTE, url_name="daily-archive")
def get_daily_archive(
    request: HttpRequest, date: str, by: Order = Order.TIME, bots: bool = False
) -> StreamingHttpResponse:
    """A day's signed standings and all of its logs, as JSON Lines, for `freecell-arena verify`.

    Returns 409 `not_ended` until an hour after the day, and 503 just after a ruling.
    """
    day, viewer = parse_day(date), viewer_of(request)
    return _download(request, partial(headings.of_daily, day, by, viewer, bots=bots))


@router.get("/tournaments/{tournament_id}/archive", **_ROUTE, url_name="tournament-archive")
def get_tournament_archive(request: HttpRequest, tournament_id: str) -> StreamingHttpResponse:
    """The same for a tournament, to whoever can see it. Returns 409 `not_ended` until its close."""
    tournament = find_tournament(tournament_id, viewer := viewer_of(request))
    return _download(request, partial(headings.of_tournament, tournament, viewer))


def _download(request: HttpRequest, read: Callable[[], headings.Contents]) -> StreamingHttpResponse:
    _ARCHIVES.check(address := client_ip(request))
    if not _first_lines.acquire(blocking=False):
        raise Refusal("unavailable", gettext_noop("The server is busy — try again in a moment"))
    try:
        release_request_slot()
        contents = read()
    except Refusal as refusal:
        # Asking too early costs the server nothing.
        if refusal.code == "unavailable":
            _ARCHIVES.count(address)
        raise
    finally:
        _first_lines.release()
    _ARCHIVES.count(address)
    name = f"freecell-{contents.heading['archive']}-{contents.heading['id']}.jsonl"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(archive_parts(contents), content_type=_JSON_LINES, headers=headers)
