"""The puzzle page. A GET shows the table, and its script then starts a try with a POST."""

from typing import Any

import orjson
from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from frontend.auth.sessions import player_or_new_guest, required_player
from frontend.http.forms import Form, OptionField
from frontend.http.handler import client_ip
from frontend.puzzles import schemas as puzzle_schemas
from frontend.table import initial_state
from games.access import VisibleGame
from games.daily.days import today
from games.play.lifecycle import close_game
from games.players.models import Player
from games.players.rate_limits import count_start
from games.puzzles.models import Puzzle, Try
from games.puzzles.of_the_day import todays_puzzle
from games.puzzles.tasks import PuzzleKind
from games.puzzles.tries import find_puzzle, judged, solved_try, start_try
from leaderboards.puzzles.choosing import start_next
from leaderboards.puzzles.rating import latest_results, skill_of
from leaderboards.puzzles.updating import rate_tries_of
from leaderboards.scoring.puzzle_skills import PuzzleSkill


class NextPuzzleForm(Form):
    kind = OptionField("kind", PuzzleKind, "")
    # The game that the page is showing.
    gives_up = forms.CharField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
def next_puzzle(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, None)
    fields = NextPuzzleForm(request.POST).cleaned_or_refused()
    player, kind = _starting_player(request), fields["kind"] or None
    return _started(start_next(player, kind, gives_up=fields["gives_up"]))


@require_http_methods(["GET", "HEAD", "POST"])
def puzzle_page(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    puzzle = find_puzzle(puzzle_id)
    if request.method != "POST":
        return _page(request, puzzle)
    player = _starting_player(request)
    solved = solved_try(player, puzzle)
    if solved and "again" not in request.POST:
        return _started(solved)
    if solved:
        # A rescue is solved before its game ends.
        close_game(solved.game)
    return _started(start_try(player, puzzle))


@require_safe
def of_the_day(request: HttpRequest) -> HttpResponse:
    """On a site that has no puzzle yet, the next puzzle's page waits for one."""
    puzzle = todays_puzzle()
    return redirect("puzzle", puzzle.id) if puzzle else redirect("puzzles")


@require_safe
def rating(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    """The page asks as soon as a first try is decided, so this does not wait for the background."""
    player, puzzle = required_player(request), find_puzzle(puzzle_id)
    rate_tries_of(player)
    result = latest_results().filter(player=player, puzzle=puzzle).first()
    return JsonResponse(_rating_of(player) | {"change": result.change if result else None})


def _page(request: HttpRequest, puzzle: Puzzle | None) -> HttpResponse:
    kind = NextPuzzleForm(request.GET).cleaned_or_refused()["kind"]
    kinds = {
        "": _("Both kinds"),
        PuzzleKind.FINISH: _("Quick wins"),
        PuzzleKind.RESCUE: _("Ways out"),
    }
    context = {"puzzle": puzzle, "kind": kind, "kinds": kinds, "is_player": True}
    return render(request, "puzzles/puzzle.html", context)


def _starting_player(request: HttpRequest) -> Player:
    player = player_or_new_guest(request)
    count_start(player.id, client_ip(request))
    return player


def _started(attempt: Try) -> HttpResponse:
    puzzle, player, daily = attempt.puzzle, attempt.game.player, todays_puzzle()
    started = {
        "state": initial_state.of_game(VisibleGame.own(attempt.game))["state"],
        "puzzle": puzzle_schemas.summary(puzzle),
        "url": reverse("puzzle", args=[puzzle.id]),
        "title": puzzle.title,
        "label": _label(puzzle),
        "first": attempt.first,
        "judgement": puzzle_schemas.judgement(judged(attempt), ended=False),
        "rating": _rating_of(player),
        "daily_waits": bool(daily and not daily.tries.filter(player=player).exists()),
    }
    return HttpResponse(orjson.dumps(started), content_type="application/json")


def _label(puzzle: Puzzle) -> str:
    if (latest := puzzle.days.order_by("date").last()) is None:
        return _("Puzzle")
    if latest.date == today():
        return _("Puzzle of the day")
    return _("Puzzle of %(date)s") % {"date": date_format(latest.date, "MONTH_DAY_FORMAT")}


def _rating_of(player: Player) -> dict[str, Any]:
    skill = skill_of(player) or PuzzleSkill()
    return {"points": skill.points, "provisional": skill.provisional}
