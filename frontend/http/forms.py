"""Base classes that connect Django's forms with refusals."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils import translation

from games.refusal import Malformed, Message, Refusal


def as_sentence(message: Refusal | Message) -> str:
    """The message in the request's language, with a full stop."""
    return f"{message.worded(translation)}."


class Form(forms.Form):
    """Shows a `Refusal` as one of its errors, so that the page comes back with what was typed."""

    refusal: Refusal | None = None
    """It decides the status and headers of the response."""

    @contextmanager
    def catching_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refusal = refusal
            self.add_error(None, as_sentence(refusal))

    def cleaned_or_refused(self) -> dict[str, Any]:
        """For a form that has no page to show errors on. Raises the first one as `Malformed`."""
        for errors in self.errors.values():
            raise Malformed(str(errors[0]).removesuffix("."))
        return self.cleaned_data


class RuleField(forms.CharField):
    """Text that is cleaned by a function which raises `Malformed`, just as in the API.

    An optional field that was not sent at all is `None`.
    """

    def __init__(self, rule: Callable[[str], str], **options: Any) -> None:
        super().__init__(**options)
        self._rule = rule

    def clean(self, value: str | None) -> str | None:
        if value is None and not self.required:
            return None
        try:
            return self._rule(value or "")
        except Malformed as error:
            raise forms.ValidationError(as_sentence(error)) from None
