"""Deal numbers, and how people write them."""

import re

from games.refusal import Malformed, excerpt, gettext_noop

LAST_DEAL = 2**33 - 1

SEPARATOR = r"[,.'’ \u00a0\u2009\u202f]"
"""A pattern for what stands between the thousands in some language."""
GROUPED_DIGITS = rf"[1-9][0-9]{{0,2}}(?:{SEPARATOR}[0-9]{{3}})+"

_MAX_DIGITS = 20


def check_deal_number(number: object) -> int:
    if type(number) is int and 1 <= number <= LAST_DEAL:
        return number
    raise Malformed(
        gettext_noop("%(text)s is not a deal: they are numbered 1 to %(last)s"),
        text=excerpt(number),
        last=f"{LAST_DEAL:,}",
    )


def parse_deal_number(text: str) -> int:
    """Read a deal number as people type it: `11982`, `#11,982`, `11.982` or `11 982`.

    Raises `Malformed`. The offline page has a copy of this, in `rules/deal-numbers.js`.
    """
    typed = text.strip().removeprefix("#").lstrip()
    digits = re.sub(SEPARATOR, "", typed)
    marks = {mark.strip() for mark in re.findall(SEPARATOR, typed)}
    if not re.fullmatch("-?[0-9]+", digits):
        fault = gettext_noop("%(text)s is not a deal number: write it in digits, as in 11982")
    elif len(marks) > 1:
        fault = gettext_noop(
            "%(text)s is not a deal number: it mixes separators. Leave them out, as in 11982"
        )
    elif marks and not re.fullmatch(GROUPED_DIGITS, typed):
        fault = gettext_noop(
            "%(text)s is not a deal number: it is not grouped in thousands, "
            "so it could be a fraction or a list. Write one whole number, as in 11982"
        )
    else:
        is_plain = digits.isdigit() and len(digits) <= _MAX_DIGITS
        return check_deal_number(int(digits) if is_plain else text)
    raise Malformed(fault, text=excerpt(text))
