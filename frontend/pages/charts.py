"""Data for the chart template, which draws in a box of 100 × 100."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _

from frontend.templatetags.formatting import clock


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
    reference: Sequence[tuple[float, float]] = ()
    """A dashed line to compare the dots with."""

    @property
    def dot_points(self) -> list[str]:
        return _points(self.dots)

    @property
    def reference_points(self) -> list[str]:
        return _points(self.reference)


def bars(values: Sequence[int], titles: Sequence[str], marked: int | None = None) -> list[Bar]:
    step, tallest = 100 / max(1, len(values)), max([1, *values])
    return [
        Bar(at * step + step / 10, step * 0.8, 100 * value / tallest, title, at == marked)
        for at, (value, title) in enumerate(zip(values, titles, strict=True))
    ]


def spread_chart(bin_ms: int, counts: Sequence[int], own_ms: int | None) -> Chart:
    edges = [clock(bin_ms * at).removesuffix(".0") for at in range(len(counts))]
    titles = [
        _("From %(time)s: %(count)s") % {"time": edge, "count": count}
        for edge, count in zip(edges, counts, strict=True)
    ]
    own = None if own_ms is None else min(own_ms // bin_ms, len(counts) - 1)
    last = _("%(time)s and slower") % {"time": edges[-1]}
    top = number_format(max(counts), force_grouping=True)
    return Chart(bars(counts, titles, own), top=top, first=edges[0], last=last)


def over_time(
    points: Sequence[tuple[datetime, int]],
    label: Callable[[int], str],
    reference: Sequence[int | None] = (),
) -> Chart | None:
    """The points are evenly spaced, because on a time axis one evening's games would overlap."""
    days = [(timezone.localdate(at), value) for at, value in points]
    return _line(days, "SHORT_DATE_FORMAT", label, reference)


def by_month(points: Sequence[tuple[date, int]], label: Callable[[int], str]) -> Chart | None:
    return _line(points, "YEAR_MONTH_FORMAT", label)


def _line(
    points: Sequence[tuple[date, int]],
    dates_as: str,
    label: Callable[[int], str],
    reference: Sequence[int | None] = (),
) -> Chart | None:
    if len(points) < 2:
        return None
    values = [value for _, value in points]
    shown = [*values, *(value for value in reference if value is not None)]
    low, high = min(shown), max(shown)

    def placed(series: Sequence[int | None]) -> list[tuple[float, float]]:
        return [
            (100 * at / (len(values) - 1), 100 * (high - y) / (high - low) if high > low else 50)
            for at, y in enumerate(series)
            if y is not None
        ]

    first, last = (date_format(points[at][0], dates_as) for at in (0, -1))
    return Chart((), placed(values), label(high), label(low), first, last, placed(reference))


def running_average(values: Sequence[int], window: int) -> list[int]:
    """Of each value and those just before it."""
    windows = (values[max(0, end - window) : end] for end in range(1, len(values) + 1))
    return [sum(each) // len(each) for each in windows]


def _points(dots: Sequence[tuple[float, float]]) -> list[str]:
    """As SVG writes them, whatever the language."""
    return [f"{x:.1f},{y:.1f}" for x, y in dots]
