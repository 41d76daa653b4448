"""The form that reads and checks a pasted solution."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import QueryDict

from frontend.http.forms import FlagField, Form, RuleField, as_sentence
from games import notation, rules
from games.notation.solutions import too_many_moves
from games.notation.text import fault_at
from games.players.models import Player
from games.refusal import Malformed, Message, gettext_noop
from games.seals import require_unsealed

# fc-solve can print a board after every move. Form-encoded, this still fits a request's body.
MAX_PASTED_BYTES = 128 * 2**10
# This many moves can be checked, in every way of reading them, within a second.
MAX_PASTED_MOVES = 5_000


def _single_newlines(text: str) -> str:
    """Browsers send a line break as two characters, which must count as one toward the limit."""
    return text.replace("\r\n", "\n")


class PasteForm(Form):
    """Once valid, its cleaned data also has `checked`, and the `deal` number if that is known."""

    solution = RuleField(_single_newlines)
    start = RuleField(_single_newlines)
    # Empty if the text is to say.
    variant = RuleField(str)
    # Watch the legal moves of a solution that does not win.
    anyway = FlagField()

    legal_moves = 0

    def __init__(self, data: QueryDict | None, viewer: Player | None) -> None:
        super().__init__(data)
        self._viewer = viewer

    def clean(self) -> dict[str, Any]:
        fields = self.cleaned_data
        with self.catching_refusals():
            deal, checked = _check(fields["solution"], fields["start"], fields["variant"])
            require_unsealed(checked.line.start, self._viewer)
            if not checked.won and not fields["anyway"]:
                self.legal_moves = len(checked.line.moves)
                reasons = (checked.translatable_error, checked.translatable_note)
                raise forms.ValidationError(" ".join(map(as_sentence, filter(None, reasons))))
            fields |= {"deal": deal, "checked": checked}
        return fields


def _check(text: str, start_text: str, key: str) -> tuple[int | None, notation.Check]:
    chosen = rules.find_variant(key) if key else None
    with _errors_about_start():
        variant = notation.read_variant(start_text, chosen)
    solution, *others = notation.read_solutions(text, MAX_PASTED_BYTES, variant)
    if others:
        second = Message(gettext_noop("A second solution starts — paste just one"))
        raise fault_at(others[0].line_number, second)
    if len(solution.moves) > MAX_PASTED_MOVES:
        raise fault_at(solution.line_number, too_many_moves(MAX_PASTED_MOVES))
    if not start_text.strip():
        return solution.deal, notation.check(solution)
    with _errors_about_start():
        start = notation.read_setup(start_text, solution.variant)
    return start.deal, notation.check(solution, start.board)


@contextmanager
def _errors_about_start() -> Iterator[None]:
    try:
        yield
    except Malformed as error:
        in_start = gettext_noop("In the deal or board: %(reason)s")
        raise Malformed(in_start, reason=error.translatable) from None
