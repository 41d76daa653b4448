"""Reading a page's query."""

from datetime import date, timedelta
from enum import StrEnum
from typing import TypeVar

from django.http import HttpRequest

from games.daily.days import days_of, parse_month, today
from games.refusal import Malformed, excerpt

E = TypeVar("E", bound=StrEnum)


def chosen(request: HttpRequest, name: str, default: E) -> E:
    options, value = type(default), request.GET.get(name, default)
    try:
        return options(value)
    except ValueError:
        raise Malformed(f"“{name}” is {' or '.join(options)}, not {excerpt(value)}") from None


def page_number(request: HttpRequest) -> int:
    page = request.GET.get("page", "")
    return max(1, int(page[:7])) if page.isascii() and page.isdigit() else 1


def chosen_month(text: str | None) -> date:
    return parse_month(text) if text else today().replace(day=1)


def months_around(month: date, since: date) -> dict[str, date | None]:
    before, after = month - timedelta(days=1), days_of(month)[-1] + timedelta(days=1)
    return {
        "month": month,
        "month_before": before if before >= since else None,
        "month_after": after if after <= today() else None,
    }
