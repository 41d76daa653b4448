"""Translated names for values that are stored in English."""

from django import template
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from games.log import Status
from games.solver import Difficulty

register = template.Library()

_STATUSES: dict[str, StrOrPromise] = {
    Status.PLAYING: _("Playing"),
    Status.WON: _("Won"),
    Status.RESIGNED: _("Resigned"),
    Status.EXPIRED: _("Expired"),
}
_DIFFICULTIES: dict[str, StrOrPromise] = {
    Difficulty.EASY: pgettext_lazy("difficulty", "easy"),
    Difficulty.MEDIUM: pgettext_lazy("difficulty", "medium"),
    Difficulty.HARD: pgettext_lazy("difficulty", "hard"),
    Difficulty.VERY_HARD: pgettext_lazy("difficulty", "very hard"),
}


@register.filter
def status_label(status: str) -> StrOrPromise:
    return _STATUSES[status]


@register.filter
def difficulty_label(difficulty: str) -> StrOrPromise:
    """Empty for a daily whose difficulty has not been measured."""
    return _DIFFICULTIES.get(difficulty, "")
