"""For the pages that show one month at a time."""

from datetime import date, timedelta

from games.daily.days import days_of, parse_month, today


def month_or_current(text: str | None) -> date:
    """The month's first day. Raises `Refusal` for an invalid or future month."""
    return parse_month(text) if text else today().replace(day=1)


def months_around(month: date, since: date) -> dict[str, date | None]:
    """The template context for links to the previous and the next month."""
    before, after = month - timedelta(days=1), days_of(month)[-1] + timedelta(days=1)
    return {
        "month": month,
        "month_before": before if before >= since else None,
        "month_after": after if after <= today() else None,
    }
