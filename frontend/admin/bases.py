"""Base classes for the admin's lists."""

import re
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse

from frontend.admin.actions import MAX_SELECTED
from frontend.pages.paging import BoundedPaginator
from games.refusal import Malformed, excerpt

M = TypeVar("M", bound=Model)

_MAX_SEARCH_WORDS = 20
_FEW = 100


class _ChangeList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        """If few rows match, one pass finds them. Counting and sorting would each make another."""
        ids = list(self.queryset.order_by().values_list("pk", flat=True)[: _FEW + 1])
        if len(ids) <= _FEW:
            self.queryset = self.queryset.filter(pk__in=ids)
        super().get_results(request)


class ListedFiltersAdmin(admin.ModelAdmin[M]):
    """A list that accepts only the filters that it shows.

    Django would accept any lookup from the URL, and `?deal__gt=…` finds a sealed deal's number
    in twenty steps.
    """

    # Each of these would count a million rows.
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 25

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        for chosen in request.POST.getlist(ACTION_CHECKBOX_NAME):
            try:
                self.opts.pk.run_validators(self.opts.pk.to_python(chosen))
            except ValidationError:
                raise Malformed(f"{excerpt(chosen)} is not a valid id for this list") from None
        return super().changelist_view(request, extra_context)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        name, _, comparison = lookup.partition("__")
        offered = [getattr(choice, "parameter_name", choice) for choice in self.list_filter]
        return name in offered and comparison in ("", "exact", "gte", "lt", "isnull")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        # Each word nests the query deeper, until SQLite refuses it.
        words = search_term.split()[:_MAX_SEARCH_WORDS]
        return super().get_search_results(request, queryset, " ".join(words))

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[ChangeList]:
        return _ChangeList

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[M], per_page: int, *args: Any, **options: Any
    ) -> BoundedPaginator[M]:
        asked_for = request.GET.get(PAGE_VAR, "")
        number = int(asked_for) if re.fullmatch("[0-9]{1,9}", asked_for) else 1
        # "Select all" must say exactly how many an action would take.
        return BoundedPaginator(queryset, per_page, max(MAX_SELECTED, per_page * (number + 1)))


class ReadOnlyAdmin(ListedFiltersAdmin[M]):
    """For records that nobody edits by hand, not even a superuser."""

    change_form_template = "admin/read_only.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False
