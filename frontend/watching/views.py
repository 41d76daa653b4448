"""The page of live games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leaderboards.boards import archive

_REPLAYS = 5


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    """The live games come from a socket. Replays fill the page when there are none."""
    return render(request, "watching/watch.html", {"days": archive.latest_open_dailies(_REPLAYS)})
