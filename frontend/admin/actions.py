"""Rulings as admin actions: they apply to the selected rows, and always ask for a reason."""

from collections.abc import Callable
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django_stubs_ext import StrOrPromise

from frontend.http.forms import Form, RuleField
from frontend.pages.forms import reason_field
from games.clubs.titles import MAX_TITLE_LENGTH
from games.jobs.running import take_turn_at
from games.players.models import Player
from games.refusal import Refusal
from games.store.models import Game
from leaderboards.moderation.models import Action, Ruling
from leaderboards.moderation.rulings import Subject, grant_appeals, rule
from leaderboards.moderation.targets import reverse_all
from leaderboards.results.changes import RANK_PLAYER

MAX_SELECTED = 500
# A turn ranks at least one player, and takes about 50 ms.
_MAX_RANKING_TURNS = 20

Decide = Callable[[Any, Player, str, str | None], Ruling | None]
AdminAction = Callable[[Any, HttpRequest, QuerySet[Any]], HttpResponse]


class RulingForm(Form):
    reason = reason_field("Reason, which the player can read")
    # The name is validated only if the ruling is a rename.
    new_name = RuleField(
        str.strip,
        label="New name, if you rename",
        required=False,
        max_length=MAX_TITLE_LENGTH,
        widget=forms.TextInput({"placeholder": "Leave empty for a random one", "dir": "auto"}),
    )


class RulingPermission:
    def has_rule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("moderation.add_ruling")


def actions_on(subject_of: Callable[[Any], Subject], *actions: Action) -> list[AdminAction]:
    def deciding(action: Action) -> Decide:
        return lambda row, *details: rule(action, subject_of(row), *details)

    return [ruling_action(action.value, action.label, deciding(action)) for action in actions]


def grant_action(subject_of: Callable[[Any], Game | Player]) -> AdminAction:
    def grant(row: Any, moderator: Player, reason: str, _new_name: object) -> Ruling | None:
        return grant_appeals(subject_of(row), moderator, reason)

    return ruling_action("grant", "Grant the appeal", grant)


def target_actions() -> list[AdminAction]:
    """For the list of a `Moderated` model."""

    def reversing(action: Action) -> Decide:
        return lambda row, moderator, reason, _: reverse_all(action, row, moderator, reason)

    return [
        *actions_on(lambda row: row, Action.RENAME, Action.CLOSE),
        ruling_action("restore_name", "Restore the name", reversing(Action.RENAME)),
        ruling_action("reopen", "Reopen", reversing(Action.CLOSE)),
    ]


def ruling_action(name: str, label: StrOrPromise, decide: Decide) -> AdminAction:
    @admin.action(description=label, permissions=["rule"])
    def act(model_admin: admin.ModelAdmin[Any], request: HttpRequest, chosen: QuerySet[Any]) -> Any:
        rows = list(chosen[: MAX_SELECTED + 1])
        if len(rows) > MAX_SELECTED:
            messages.error(request, f"Select at most {MAX_SELECTED} rows at a time.")
            return None
        form = RulingForm(request.POST if "reason" in request.POST else None)
        # A case's page sends the reason at once, and an expulsion is too much for one click.
        is_sure = name != Action.EXPEL or request.POST.get("post") == "yes"
        is_ready = form.is_valid() and is_sure
        if is_ready and not (rows := _decide_each(request, rows, label, form, decide)):
            return redirect(request.path)
        context = {"title": label, "action": name, "rows": rows, "form": form}
        context |= model_admin.admin_site.each_context(request)
        return render(request, "admin/give_reason.html", context)

    act.__name__ = name
    return act


def _decide_each(
    request: HttpRequest, rows: list[Model], label: StrOrPromise, form: RulingForm, decide: Decide
) -> list[Model]:
    """Returns the rows to show the form for again: the refused ones, or all if none succeeded."""
    reason, new_name = form.cleaned_data["reason"], form.cleaned_data["new_name"] or None
    made, refused = 0, dict[Model, str]()
    for row in rows:
        try:
            made += decide(row, cast(Player, request.user), reason, new_name) is not None
        except Refusal as refusal:
            refused[row] = refusal.worded(translation)
    # Background tasks would do this too, but not in time for the moderator's next page.
    for _ in range(min(made, _MAX_RANKING_TURNS)):
        take_turn_at(RANK_PLAYER)
    for message in sorted(set(refused.values())):
        form.add_error(None, f"{message}.")
    unchanged = " The rest needed no change." if made + len(refused) < len(rows) else ""
    level = messages.SUCCESS if made else messages.WARNING
    messages.add_message(
        request, level, f"{label}: done for {made} of {len(rows)} selected.{unchanged}"
    )
    return list(refused) if made else rows
