"""Downloads in CSV."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from io import StringIO
from itertools import islice
from typing import Literal

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.formats import get_format

from games.players.models import Player

Delimiter = Literal["comma", "semicolon", "local"]
"""`local` is the one that Excel expects where the reader lives."""

_ROWS_PER_PART = 500

# Spanish has a decimal comma, except in these regions.
_DECIMAL_POINT_IN = re.compile(r"es-(419|do|gt|hn|mx|ni|pa|pe|pr|sv|us)\b", re.IGNORECASE)

# Excel in East Asian languages also takes the full-width forms.
_STARTS_A_FORMULA = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def csv_download(
    request: HttpRequest, name: str, delimiter: Delimiter, rows: Iterable[Iterable[object]]
) -> StreamingHttpResponse:
    """The rows are written as the client reads them, after the view has returned."""
    mark = {"comma": ",", "semicolon": ";"}.get(delimiter) or _local_mark(request)
    return StreamingHttpResponse(
        _parts(iter(rows), mark),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="freecell-{name}.csv"'},
    )


def _parts(rows: Iterator[Iterable[object]], mark: str) -> Iterator[str]:
    # Without a byte order mark, Excel reads the names in a local code page.
    yield "\ufeff"
    while some := list(islice(rows, _ROWS_PER_PART)):
        # A spreadsheet may split at the other mark too. Quotes keep such a name in one cell.
        csv.writer(text := StringIO(), delimiter=mark, quoting=csv.QUOTE_NONNUMERIC).writerows(some)
        yield text.getvalue()


def as_text(typed: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    return f"'{typed}" if typed.startswith(_STARTS_A_FORMULA) else typed


def name_writer() -> Callable[[str, bool], str]:
    """Given a name and whether it is a bot's, it gives the cell, in the request's language."""
    before, _, after = Player(username="\0", is_bot=True).display_name.partition("\0")

    def cell(name: str, is_bot: bool) -> str:
        return as_text(before + name + after if is_bot else name)

    return cell


def _local_mark(request: HttpRequest) -> str:
    """Where decimals have a comma, Excel expects semicolons between fields."""
    has_point = _DECIMAL_POINT_IN.match(request.headers.get("Accept-Language", ""))
    return ";" if get_format("DECIMAL_SEPARATOR") == "," and not has_point else ","
