"""The list of all results, with or without a case."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import SEARCH_VAR
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from frontend.admin.actions import RulingPermission, actions_on, grant_action, ruling_action
from frontend.admin.bases import ReadOnlyAdmin
from frontend.moderation.admin import evidence
from frontend.templatetags.formatting import clock
from games.players.models import Player
from games.players.names import name_key
from games.store.models import Game
from games.store.reading import load_game
from leaderboards.moderation.effects import among_held, among_struck, in_force, is_eligible
from leaderboards.moderation.models import PENALTIES, Action, Case, Ruling
from leaderboards.moderation.rulings import reverse
from leaderboards.results.models import Result

_MOST_PLAYERS_FOUND = 20


class ReviewFilter(admin.SimpleListFilter):
    title = "review state"
    parameter_name = "review"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [
            ("held", "Held for review"),
            ("struck", "Struck"),
            ("eligible", "Not held or removed"),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Result]) -> QuerySet[Result]:
        conditions = {"held": among_held(), "struck": among_struck(), "eligible": is_eligible()}
        choice = self.value()
        return queryset.filter(conditions[choice]) if choice in conditions else queryset


def _restore(result: Result, moderator: Player, reason: str, _: object) -> Ruling | None:
    strike = in_force(Action.STRIKE).filter(game_id=result.game_id).first()
    return strike and reverse(strike, moderator, reason)


@admin.register(Result)
class ResultAdmin(RulingPermission, ReadOnlyAdmin[Result]):
    list_display = ["game_id", "player", "counts", "kind", "status", "time", "moves", "score"]
    list_filter = [ReviewFilter, "kind", "status", "recorded_at"]
    list_select_related = ()
    search_fields = ["player__username", "=game__id", "=hash"]
    search_help_text = (
        "A player’s name, a game’s id, or a log’s last hash. "
        f"Part of a name finds up to {_MOST_PLAYERS_FOUND} players. What is found can be sorted."
    )
    ordering = ["-recorded_at"]
    # The deal is left out. It is shown with the log, to those who may see it.
    fields = ["hash"]
    actions = [
        *actions_on(lambda result: result.game, Action.CLEAR, *PENALTIES, Action.UPHOLD),
        grant_action(lambda result: result.game),
        ruling_action("restore", "Reverse the strike", _restore),
    ]
    change_form_template = "moderation/evidence.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        """With a join here, SQLite would sort every result to find the newest."""
        counts = Exists(Result.objects.filter(is_eligible(), pk=OuterRef("pk")))
        return super().get_queryset(request).prefetch_related("player").annotate(counts=counts)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Result], search_term: str
    ) -> tuple[QuerySet[Result], bool]:
        """Django's own search would read every result."""
        if not (term := search_term.strip()):
            return queryset, False
        if re.fullmatch("[0-9a-f]{64}", term.lower()):
            return queryset.filter(hash=term.lower()), False
        ids = Player.objects.values_list("pk", flat=True)
        similar = ids.filter(username__icontains=term).order_by(Length("username"), "pk")
        players = list(ids.filter(name_key=name_key(term)) or similar[:_MOST_PLAYERS_FOUND])
        return queryset.filter(Q(player__in=players) | Q(pk=term)), False

    def get_sortable_by(self, request: HttpRequest) -> tuple[str, ...]:
        """Sorting all of the site's results would take seconds, so only those found can be."""
        is_search = request.GET.get(SEARCH_VAR, "").strip()
        return ("kind", "status", "time", "moves", "score") if is_search else ()

    def get_urls(self) -> list[URLPattern]:
        buttons = {"unseal": evidence.give_up_attempt_and_view, "verify": evidence.verify_again}
        views = {
            name: require_POST(partial(self._handle_button, handler))
            for name, handler in buttons.items()
        }
        return [
            *(
                path(f"<game_id>/{name}/", self.admin_site.admin_view(view), name=f"game_{name}")
                for name, view in views.items()
            ),
            *super().get_urls(),
        ]

    @admin.display(ordering="time_ms")
    def time(self, result: Result) -> str:
        return clock(result.time_ms)

    @admin.display(boolean=True)
    def counts(self, result: Any) -> bool:
        return bool(result.counts)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        result = context["original"]
        context |= evidence.evidence(request, result.player, result.game)
        return super().render_change_form(request, context, *args, **kwargs)

    def _handle_button(
        self, handler: Callable[[HttpRequest, Game], None], request: HttpRequest, game_id: str
    ) -> HttpResponse:
        """Handle a button of the evidence page. The game may have a case but no result."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        handler(request, game := load_game(game_id))
        case = Case.objects.filter(game=game).first()
        if case and "from_case" in request.POST:
            return redirect("admin:moderation_case_change", case.pk)
        return redirect("admin:results_result_change", game_id)
