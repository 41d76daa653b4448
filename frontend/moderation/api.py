"""Reports to the moderators."""

from django.http import HttpRequest
from ninja import Router, Status
from typing_extensions import TypedDict

from frontend.api.conventions import (
    Body,
    Token,
    caller,
    errors,
)
from frontend.moderation.subjects import find_subject
from games.access import find_game
from leaderboards.moderation.reports import report_game as file_report
from leaderboards.moderation.reports import report_subject

router = Router(tags=["Reports"])


class NewReport(Body):
    reason: str


class Report(TypedDict):
    game: str
    reason: str


class OtherReport(TypedDict):
    """`subject` is the id of what was reported."""

    subject: str
    reason: str


_RESPONSES = {201: OtherReport, **errors(401, 403, 404, 429)}


@router.post(
    "/games/{game_id}/reports", response={201: Report, **errors(401, 403, 404, 429)}, auth=Token()
)
def report_game(request: HttpRequest, game_id: str, body: NewReport) -> Status[Report]:
    """Ask the moderators to look at a game.

    Until they have ruled, reporting it again replaces your reason. A reason has up to 1,000
    characters.
    """
    filed = file_report(find_game(game_id, caller(request)).game, caller(request), body.reason)
    return Status(201, Report(game=game_id, reason=filed.reason))


@router.post("/players/{player_id}/reports", response=_RESPONSES, auth=Token())
def report_player(request: HttpRequest, player_id: str, body: NewReport) -> Status[OtherReport]:
    """Report a player. Until it is answered, a new report replaces yours."""
    return _report(request, body, player_id=player_id)


@router.post("/clubs/{club_id}/reports", response=_RESPONSES, auth=Token())
def report_club(request: HttpRequest, club_id: str, body: NewReport) -> Status[OtherReport]:
    """Report a club."""
    return _report(request, body, club_id=club_id)


@router.post("/knockouts/{knockout_id}/reports", response=_RESPONSES, auth=Token())
def report_knockout(request: HttpRequest, knockout_id: str, body: NewReport) -> Status[OtherReport]:
    """Report a knockout."""
    return _report(request, body, knockout_id=knockout_id)


@router.post("/races/{race_id}/reports", response=_RESPONSES, auth=Token())
def report_race(request: HttpRequest, race_id: str, body: NewReport) -> Status[OtherReport]:
    """Report a room that a player has made."""
    return _report(request, body, race_id=race_id)


@router.post("/tournaments/{tournament_id}/reports", response=_RESPONSES, auth=Token())
def report_tournament(
    request: HttpRequest, tournament_id: str, body: NewReport
) -> Status[OtherReport]:
    """Report a tournament that a player has made."""
    return _report(request, body, tournament_id=tournament_id)


@router.post("/leagues/{league_id}/reports", response=_RESPONSES, auth=Token())
def report_league(request: HttpRequest, league_id: str, body: NewReport) -> Status[OtherReport]:
    """Report a league."""
    return _report(request, body, league_id=league_id)


def _report(request: HttpRequest, body: NewReport, **ids: str) -> Status[OtherReport]:
    subject = find_subject(reporter := caller(request), None, **ids)
    filed = report_subject(subject, reporter, body.reason)
    return Status(201, OtherReport(subject=subject.id, reason=filed.reason))
