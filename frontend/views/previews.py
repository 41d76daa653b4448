"""The pictures of link previews."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.previews import subjects
from frontend.previews.drawing import Preview, draw
from games.clubs.membership import find_club
from games.daily.days import parse_day
from games.puzzles.tries import find_puzzle
from games.races.finding import find_visible_race
from games.races.starting import current_race_state
from games.store.reading import find_game
from games.tournaments.finding import find_tournament


@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    return _picture(subjects.of_game(find_game(game_id)))


@require_safe
def daily(request: HttpRequest, date: str) -> HttpResponse:
    return _picture(subjects.of_daily(parse_day(date)))


@require_safe
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    return _picture(subjects.of_puzzle(find_puzzle(puzzle_id)))


@require_safe
def race(request: HttpRequest, race_id: str) -> HttpResponse:
    find_visible_race(race_id, signed_in_player(request))
    return _picture(subjects.of_race(current_race_state(race_id)))


@require_safe
def club(request: HttpRequest, club_id: str) -> HttpResponse:
    found = find_club(club_id, signed_in_player(request), request.GET.get("invite"))
    return _picture(subjects.of_club(found))


@require_safe
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = find_tournament(tournament_id, signed_in_player(request), request.GET.get("invite"))
    return _picture(subjects.of_tournament(found))


def _picture(preview: Preview) -> HttpResponse:
    return HttpResponse(draw(preview), content_type="image/png")
