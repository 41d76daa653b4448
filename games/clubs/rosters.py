"""Reading names and e-mail addresses, as they are pasted from a spreadsheet or a mail program."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from games.clubs.titles import clean_title
from games.players.accounts import clean_email
from games.refusal import Malformed, excerpt, gettext_noop

MAX_ROWS = 500
_MAX_LINE_LENGTH = 50_000

_WORD = re.compile(r'[^\s,;:<>()\[\]"“”]+')
_MAIL_FIELD = re.compile(r"^\s*(to|b?cc|from|an|von|para|de|à)\s*:", re.IGNORECASE)
_FOLDED = re.compile(r"\n[ \t]+(?=<)")
# A spreadsheet puts quotes around a cell that has a line break.
_QUOTED_CELL = re.compile(r'(?<![^\n\t,;])"(?:[^"]|"")*+"(?![^\n\t,;])')
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e]")
_AROUND_ADDRESS = re.compile(r"[<(\[]\s*(mailto:)?\0\s*[>)\]]|(mailto:)?\0", re.IGNORECASE)
_ADDRESS_HEADING = re.compile(r"mail|correo|courriel|address|adresse", re.IGNORECASE)
_NAME_HEADING = re.compile(
    r"((first|last|given|family|full|display|player|member)[ _]?|sur|fore|vor|nach|familien)?name"
    r"|first|last|player|member|spieler|mitglied"
    r"|nombre( completo)?|apellidos?|jugador|nom( de famille| complet)?|pr[eé]nom|joueur",
    re.IGNORECASE,
)


class Person(NamedTuple):
    name: str
    """Empty if the row has only an address."""
    email: str


class BadRow(NamedTuple):
    text: str
    cause: Malformed


class Roster(NamedTuple):
    people: list[Person]
    """Each address once."""
    bad_rows: list[BadRow]
    heading: str
    """The row that names the columns, if there is one. The bad rows need it to be read again."""
    repeats: int
    """How many rows had a person whom an earlier row has."""


def read_roster(text: str) -> Roster:
    """Raises `Malformed` only if there is nothing in it, or too much."""
    cleaned = _FOLDED.sub(" ", _INVISIBLE.sub("", text).replace("\r\n", "\n")).replace(
        "\0", "\ufffd"
    )
    cleaned = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), cleaned)
    lines = [line for line in cleaned.splitlines() if _WORD.search(line) and line != "sep=;"]
    if len(lines) > MAX_ROWS + 1 or any(len(line) > _MAX_LINE_LENGTH for line in lines):
        raise _too_many()
    heading = lines.pop(0) if lines and _is_heading(lines[0]) else ""
    rows = [row for line in lines for row in ([line] if heading else _split_list(line))]
    if not rows:
        raise Malformed(gettext_noop("Paste at least one e-mail address"))
    if len(rows) > MAX_ROWS:
        raise _too_many()
    people: dict[str, Person] = {}
    bad_rows = []
    for row in rows:
        try:
            person = _read_row(row, heading)
            known = people.setdefault(person.email, person)
            if known.name and person.name not in ("", known.name):
                raise Malformed(gettext_noop("%(name)s has the same address"), name=known.name)
            people[person.email] = known if known.name else person
        except Malformed as cause:
            bad_rows.append(BadRow(row, cause))
    return Roster(list(people.values()), bad_rows, heading, len(rows) - len(bad_rows) - len(people))


def _too_many() -> Malformed:
    return Malformed(gettext_noop("Paste at most %(max)d people at a time"), max=MAX_ROWS)


def _addresses_in(text: str) -> list[re.Match[str]]:
    return [word for word in _WORD.finditer(text) if "@" in word[0]]


def _bare(address: str) -> str:
    return address.strip("'").rstrip(".").lower()


def _is_heading(line: str) -> bool:
    return "@" not in line and any(map(_ADDRESS_HEADING.search, _cells(line)))


def _cells(row: str, like: str = "") -> list[str]:
    """It is split at the mark that the row `like` has, or else at its own."""
    unquoted = re.sub(r'"[^"]*"', "", like or row)
    mark = next((mark for mark in "\t;," if mark in unquoted), "\t")
    return [cell.strip() for cell in next(csv.reader([row], delimiter=mark, skipinitialspace=True))]


def _split_list(line: str) -> Iterator[str]:
    """A mail program puts many people on one line. Each ends with their address."""
    line = _MAIL_FIELD.sub("", line)
    addresses = _addresses_in(line)
    only_addresses = len(addresses) == len(_WORD.findall(line))
    if not (only_addresses or "<" in line) or ("\t" in line.strip() and not only_addresses):
        yield line
        return
    start = 0
    for address, following in zip(addresses, [*addresses[1:], None], strict=False):
        # Some programs give the address as the name too.
        if following is None or _bare(following[0]) != _bare(address[0]):
            end = address.end() + line.startswith(">", address.end())
            yield from _entries_in(line[start:end])
            start = end
    yield from _entries_in(line[start:])


def _entries_in(text: str) -> list[str]:
    """A semicolon outside quotes ends an entry, even one that lacks its address."""
    entries = re.findall(r'(?:"[^"]*"|[^;])+', text)
    return [entry.lstrip(", \t") for entry in entries if _WORD.search(entry)]


def _read_row(row: str, heading: str) -> Person:
    # In "Doe, Jane <jane@example.org>" the comma is part of the name.
    cells = [row] if "<" in row and "\t" not in row and not heading else _cells(row, heading)
    titles = dict(enumerate(_cells(heading)))
    with_address = [at for at, cell in enumerate(cells) if "@" in cell]
    at_heading = [at for at in with_address if _ADDRESS_HEADING.search(titles.get(at, ""))]
    found = [one[0] for at in at_heading[:1] or with_address for one in _addresses_in(cells[at])]
    if not found:
        raise Malformed(gettext_noop("It has no e-mail address"))
    if len(set(map(_bare, found))) > 1:
        raise Malformed(gettext_noop("It has more than one address — keep one"))
    email, at = clean_email(_bare(found[0])), (at_heading or with_address)[0]
    name_columns = [at for at, title in titles.items() if _NAME_HEADING.fullmatch(title)]
    if name_columns and len(cells) > len(titles) and any(cells[len(titles) :]):
        raise Malformed(gettext_noop("It has more columns than the first row"))
    if name_columns:
        parts = [cells[column] for column in name_columns if column < len(cells)]
    else:
        parts = _guess_name(cells, at, found)
    return Person(_clean_name(" ".join(parts), email), email)


def _guess_name(cells: list[str], at: int, found: list[str]) -> list[str]:
    """The words beside the address, or else the columns before it, or else those after it."""
    beside = cells[at]
    for address in found:
        beside = _AROUND_ADDRESS.sub("", beside.replace(address, "\0", 1))
    for side in ([beside], cells[:at], cells[at + 1 :]):
        # Numbers are ranks, dates or telephones.
        parts = [cell for cell in side if any(map(str.isalpha, cell)) and "@" not in cell]
        if len(parts) > 2 or (len(parts) == 2 and " " in parts[0]):
            raise Malformed(
                gettext_noop(
                    "It is not clear which columns are the name — add a first row that names them"
                )
            )
        if parts:
            return parts
    return []


def _clean_name(typed: str, email: str) -> str:
    name = typed.strip(" \t\xa0-–:,;")
    if name[:1] in "\"'“" and name[-1:] in "\"'”":
        name = name[1:-1].replace('\\"', '"').strip()
    if "\ufffd" in name:
        raise Malformed(
            gettext_noop("%(text)s has a letter that was lost in copying"), text=excerpt(name)
        )
    return clean_title(name) if name and name.lower() != email else ""
