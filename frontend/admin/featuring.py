"""The actions that put a player's tournament or series on the home page, and take it off."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from frontend.admin.actions import MAX_SELECTED
from games.competitions.models import Organised


@admin.action(description="Feature on the home page", permissions=["rule"])
def feature(pages: admin.ModelAdmin[Any], request: HttpRequest, rows: QuerySet[Any]) -> None:
    for row in rows[:MAX_SELECTED]:
        if getattr(row, "kind", "tournament") != "tournament":
            messages.error(request, "Only tournaments and series can be featured.")
            continue
        rows.model.objects.filter(pk=row.pk).update(featured_as=row.name)
        pages.log_change(request, row, "Featured.")
        messages.success(request, f"“{row.name}” is featured, for as long as it has that name.")


@admin.action(description="Stop featuring", permissions=["rule"])
def unfeature(pages: admin.ModelAdmin[Any], request: HttpRequest, rows: QuerySet[Any]) -> None:
    for row in rows[:MAX_SELECTED]:
        rows.model.objects.filter(pk=row.pk).update(featured_as="")
        pages.log_change(request, row, "No longer featured.")
        messages.success(request, f"“{row.name}” is not featured.")


def state_in_words(row: Organised, unless_closed: str) -> str:
    """For a list's one column. Django would mark all that is well with a red cross."""
    if row.closed:
        return "Closed"
    return f"{unless_closed}, featured" if row.is_featured else unless_closed
