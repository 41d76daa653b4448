"""Reporting a game."""

from django.http import HttpRequest
from ninja import Router, Status
from typing_extensions import TypedDict

from frontend.api.conventions import (
    Body,
    Token,
    caller,
    errors,
)
from games.access import find_game
from leaderboards.moderation.reports import report_game as file_report

router = Router(tags=["Games"])


class NewReport(Body):
    reason: str


class Report(TypedDict):
    game: str
    reason: str


@router.post(
    "/games/{game_id}/reports", response={201: Report, **errors(401, 403, 404, 429)}, auth=Token()
)
def report_game(request: HttpRequest, game_id: str, body: NewReport) -> Status[Report]:
    """Ask the moderators to look at a game.

    Until they have ruled, reporting it again replaces your reason. A reason has up to 1,000
    characters.
    """
    filed = file_report(find_game(game_id, caller(request)).game, caller(request), body.reason)
    return Status(201, Report(game=filed.game_id, reason=filed.reason))
