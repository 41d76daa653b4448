"""Downloads in CSV."""

import csv
import re
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from django.utils.formats import get_format

Delimiter = Literal["comma", "semicolon", "local"]
"""`local` is the one that Excel expects where the reader lives."""

# Spanish has a decimal comma, except in these regions.
_DECIMAL_POINT_IN = re.compile(r"es-(419|do|gt|hn|mx|ni|pa|pe|pr|sv|us)\b", re.IGNORECASE)

# Excel in East Asian languages also takes the full-width forms.
_STARTS_A_FORMULA = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def csv_download(request: HttpRequest, name: str, delimiter: Delimiter) -> tuple[HttpResponse, Any]:
    """A response, and the CSV writer that fills it."""
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="freecell-{name}.csv"'
    # Without a byte order mark, Excel reads the names in a local code page.
    response.write("\ufeff")
    mark = {"comma": ",", "semicolon": ";"}.get(delimiter) or _local_mark(request)
    # A spreadsheet may split at the other mark too. Quotes keep such a name in one cell.
    return response, csv.writer(response, delimiter=mark, quoting=csv.QUOTE_NONNUMERIC)


def as_text(name: str) -> str:
    return f"'{name}" if name.startswith(_STARTS_A_FORMULA) else name


def _local_mark(request: HttpRequest) -> str:
    """Where decimals have a comma, Excel expects semicolons between fields."""
    has_point = _DECIMAL_POINT_IN.match(request.headers.get("Accept-Language", ""))
    return ";" if get_format("DECIMAL_SEPARATOR") == "," and not has_point else ","
