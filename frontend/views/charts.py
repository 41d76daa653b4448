"""Figures for the chart template, which draws in a box of 100 × 100."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.template.defaultfilters import date as format_date
from django.utils import timezone

from frontend.templatetags.clock import clock


class Bar(NamedTuple):
    x: float
    width: float
    height: float
    title: str
    marked: bool


class Chart(NamedTuple):
    bars: Sequence[Bar] = ()
    dots: Sequence[tuple[float, float]] = ()
    top: str = ""
    bottom: str = ""
    first: str = ""
    last: str = ""


def bars(values: Sequence[int], titles: Sequence[str], marked: int | None = None) -> list[Bar]:
    step, tallest = 100 / max(1, len(values)), max([1, *values])
    return [
        Bar(at * step + step / 10, step * 0.8, 100 * value / tallest, title, at == marked)
        for at, (value, title) in enumerate(zip(values, titles, strict=True))
    ]


def spread_chart(bin_ms: int, counts: Sequence[int], own_ms: int | None) -> Chart:
    edges = [clock(bin_ms * at).removesuffix(".0") for at in range(len(counts))]
    titles = [f"From {edge}: {count}" for edge, count in zip(edges, counts, strict=True)]
    own = None if own_ms is None else min(own_ms // bin_ms, len(counts) - 1)
    last = f"{edges[-1]} and slower"
    return Chart(bars(counts, titles, own), top=f"{max(counts):,}", first=edges[0], last=last)


def over_time(points: Sequence[tuple[datetime, int]], label: Callable[[int], str]) -> Chart | None:
    """Evenly spaced, in order: by the calendar, an evening's games would lie on one spot."""
    if len(points) < 2:
        return None
    values = [value for _, value in points]
    low, high = min(values), max(values)
    dots = [
        (100 * at / (len(values) - 1), 100 * (high - value) / (high - low) if high > low else 50)
        for at, value in enumerate(values)
    ]
    first, last = (format_date(timezone.localtime(points[at][0]), "j M Y") for at in (0, -1))
    return Chart(dots=dots, top=label(high), bottom=label(low), first=first, last=last)
