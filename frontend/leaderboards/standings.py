"""The part of a leaderboard's page that changes with results.

Its rows are the same for every viewer, so they are rendered once per version and kept in the cache.
Whatever depends on the viewer is added for each request, and is never cached.
"""

from hashlib import sha256
from typing import Any, NamedTuple

from django.core.cache import cache
from django.core.paginator import Paginator
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from frontend.auth.sessions import signed_in_player
from frontend.leaderboards.choices import Chosen
from frontend.leaderboards.csv_export import ROWS_PER_FILE
from frontend.pages import forms
from games.modes import Scope
from leaderboards.boards.models import DaySummary
from leaderboards.boards.reading import FoundRow, Leaderboard, LeaderboardRow
from leaderboards.scoring.distribution import percentile
from leaderboards.scoring.skills import PROVISIONAL_RACES

PAGE_SIZE = 50
CACHE_TIMEOUT_S = 60


class _Shared(NamedTuple):
    page: int
    """The last one, if a later one was asked for."""
    total: int
    header: str
    rows: dict[str, str]
    """Each row's HTML, by its player's id."""
    footer: str
    spread: dict[str, Any] | None
    """The winning times, for a daily."""


def standings_context(
    request: HttpRequest, chosen: Chosen, route: str, *path: object, par: int | None = None
) -> dict[str, Any]:
    """`route` is the name of the leaderboard's route in the API, and `path` its arguments.

    With a `par`, each row also shows its moves against par.
    """
    chosen = chosen._replace(choices=chosen.choices | {"par": par})
    leaderboard, viewer = chosen.leaderboard, signed_in_player(request)
    paging = forms.LeaderboardPageForm(request.GET).cleaned_or_refused()
    version = leaderboard.version()
    place = leaderboard.place_of(viewer)
    number = paging["page"]
    if place and paging["find_me"]:
        number = (place.row.rank - 1) // PAGE_SIZE + 1

    if (shared := cache.get(cache_key(chosen, version, number, par))) is None:
        shared = _render_shared(chosen, number, place, reverse(f"api:{route}", args=path))
        cache.set(cache_key(chosen, version, shared.page, par), shared, CACHE_TIMEOUT_S)

    rows, context = shared.rows, {}
    if viewer and place:
        own_row = _render_row(chosen, place.row, is_own=True)
        if viewer.id in rows:
            rows = rows | {viewer.id: own_row}
        context = {
            "mine": place.row,
            "my_percentile": percentile(place.row.rank, shared.total),
            "own_row_elsewhere": None if viewer.id in rows else own_row,
            "find_me_query": urlencode(chosen.query | {"find_me": "1"}),
        }
    elif viewer:
        context = {"not_listed": leaderboard.why_not_listed(viewer)}
    return {
        **chosen.choices,
        **context,
        "tab": route,
        "following": leaderboard.follower_id is not None,
        "socket": f"boards{request.path}?{urlencode(chosen.query)}",
        "version": version,
        "total": shared.total,
        "header": shared.header,
        "rows": SafeString("".join(rows.values())),
        "footer": shared.footer,
        "spread": shared.spread,
        "accounts_only": not leaderboard.ranks_guests,
    }


def cache_key(chosen: Chosen, version: str, *facts: object) -> str:
    """For text that is made only from a leaderboard at this version, and from `facts`."""
    leaderboard = chosen.leaderboard
    # Anyone who may not see a leaderboard's rows has a `hidden` one, or was refused its club.
    parts = leaderboard.spec.key, leaderboard.hidden, leaderboard.ranks_guests, chosen.query
    text = repr((*parts, leaderboard.follower_id, version, facts, get_language()))
    return f"standings:{sha256(text.encode()).hexdigest()}"


def _render_shared(chosen: Chosen, number: int, known: FoundRow | None, api_path: str) -> _Shared:
    """It is rendered without the request, so it cannot show who asked for it first."""
    leaderboard, spec = chosen.leaderboard, chosen.leaderboard.spec
    total = leaderboard.total(known)
    page = Paginator(range(total), PAGE_SIZE).get_page(number)
    offset = (page.number - 1) * PAGE_SIZE
    rows = leaderboard.page(PAGE_SIZE, offset, known)
    file_offset = offset - offset % ROWS_PER_FILE
    file_query = chosen.query | {"offset": str(file_offset)}
    footer = {
        "page": page,
        "query": QueryDict(urlencode(chosen.query)),
        "wins_only": "by" in chosen.choices and chosen.choices["by"].wins_only,
        "csv_url": f"{api_path}?format=csv&delimiter=local&{urlencode(file_query)}",
        "csv_is_partial": total > ROWS_PER_FILE,
        "csv_first": number_format(file_offset + 1, force_grouping=True),
        "csv_last": number_format(min(total, file_offset + ROWS_PER_FILE), force_grouping=True),
    }
    return _Shared(
        page.number,
        total,
        render_to_string("leaderboards/header.html", chosen.choices | {"scope": spec.scope}),
        {row.result.player_id: _render_row(chosen, row) for row in rows},
        render_to_string("leaderboards/footer.html", footer),
        _spread_of(leaderboard),
    )


def _render_row(chosen: Chosen, row: LeaderboardRow, *, is_own: bool = False) -> str:
    is_rating, par = chosen.leaderboard.spec.scope is Scope.RATING, chosen.choices["par"]
    context = {
        "row": row,
        "result": row.result,
        "is_own": is_own,
        "against_par": par and f"{row.result.moves - par:+}".replace("+0", "0").replace("-", "−"),
        "provisional": is_rating and row.games < PROVISIONAL_RACES,
    }
    return render_to_string("leaderboards/row.html", chosen.choices | context)


def _spread_of(leaderboard: Leaderboard) -> dict[str, Any] | None:
    """A day's summary covers all people, so a page of only some, or of the bots, has none."""
    spec = leaderboard.spec
    if spec.scope is not Scope.DAILY or leaderboard.hidden or leaderboard.is_narrowed or spec.bots:
        return None
    assert spec.period is not None
    summaries = DaySummary.objects.filter(day=spec.period.first)
    return summaries.values_list("spread", flat=True).first()
