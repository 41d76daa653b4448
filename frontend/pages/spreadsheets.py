"""Downloads in CSV."""

import csv
from typing import Any, Literal

from django.http import HttpResponse

Delimiter = Literal["comma", "semicolon"]

# Excel in East Asian languages also takes the full-width forms.
_STARTS_A_FORMULA = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def csv_download(name: str, delimiter: Delimiter) -> tuple[HttpResponse, Any]:
    """A response, and the CSV writer that fills it."""
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="freecell-{name}.csv"'
    # Without a byte order mark, Excel reads the names in a local code page.
    response.write("\ufeff")
    mark = ";" if delimiter == "semicolon" else ","
    # A spreadsheet may split at the other mark too. Quotes keep such a name in one cell.
    return response, csv.writer(response, delimiter=mark, quoting=csv.QUOTE_NONNUMERIC)


def as_text(name: str) -> str:
    return f"'{name}" if name.startswith(_STARTS_A_FORMULA) else name
