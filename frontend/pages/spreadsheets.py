"""Downloads in CSV."""

import csv
from typing import Any

from django.http import HttpResponse

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def csv_download(name: str) -> tuple[HttpResponse, Any]:
    """A response, and the CSV writer that fills it."""
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="freecell-{name}.csv"'
    # Without a byte order mark, Excel reads the names in a local code page.
    response.write("\ufeff")
    # Some spreadsheets split at semicolons, and only quotes keep such a name in one cell.
    return response, csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)


def as_text(name: str) -> str:
    return f"'{name}" if name.startswith(_STARTS_A_FORMULA) else name
