"""Rulings as admin actions: on one row or on many, and never without a reason."""

from collections import Counter
from collections.abc import Callable
from typing import Any, cast

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.players.models import Player
from games.refusal import Refusal
from leaderboards.moderation.models import Action, Ruling
from leaderboards.moderation.reasons import MAX_REASON_LENGTH, clean_reason
from leaderboards.moderation.rulings import Subject, rule
from leaderboards.ratings.rating import update_ratings
from leaderboards.standings.posting import post_waiting

MOST_AT_ONCE = 500

Decide = Callable[[Any, Player, str, str | None], Ruling | None]
AdminAction = Callable[[Any, HttpRequest, QuerySet[Any]], HttpResponse]


class MayRule:
    def has_rule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("moderation.add_ruling")


def actions_on(subject_of: Callable[[Any], Subject], *actions: Action) -> list[AdminAction]:
    def deciding(action: Action) -> Decide:
        return lambda row, *particulars: rule(action, subject_of(row), *particulars)

    return [ruling_action(action.value, action.label, deciding(action)) for action in actions]


def ruling_action(name: str, label: str, decide: Decide) -> AdminAction:
    @admin.action(description=label, permissions=["rule"])
    def act(pages: admin.ModelAdmin[Any], request: HttpRequest, chosen: QuerySet[Any]) -> Any:
        rows = list(chosen[: MOST_AT_ONCE + 1])
        if len(rows) > MOST_AT_ONCE:
            messages.error(request, f"Choose at most {MOST_AT_ONCE} at once.")
            return None
        try:
            reason = clean_reason(request.POST.get("reason", ""))
        except Refusal as refusal:
            context = pages.admin_site.each_context(request) | {
                "title": label,
                "action": name,
                "rows": rows,
                "problem": refusal if "reason" in request.POST else None,
                "max_reason_length": MAX_REASON_LENGTH,
            }
            return render(request, "admin/give_reason.html", context)
        _decide_each(request, rows, label, reason, decide)
        return redirect(request.path)

    act.__name__ = name
    return act


def _decide_each(
    request: HttpRequest, rows: list[Model], label: str, reason: str, decide: Decide
) -> None:
    new_name = request.POST.get("new_name", "").strip() or None
    made, refusals = 0, Counter[str]()
    for row in rows:
        try:
            made += decide(row, cast(Player, request.user), reason, new_name) is not None
        except Refusal as refusal:
            refusals[refusal.message] += 1
    # The sweeps would do this too, but not before the moderator's next page.
    update_ratings()
    post_waiting()
    for message in refusals:
        messages.error(request, f"{message}.")
    unchanged = " The rest stood that way already." * (made + refusals.total() < len(rows))
    level = messages.SUCCESS if made else messages.WARNING
    messages.add_message(request, level, f"{label}: {made} of {len(rows)} selected.{unchanged}")
