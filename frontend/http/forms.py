"""Base classes and fields that connect Django's forms with refusals."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils import translation
from django.utils.text import get_text_list
from django.utils.translation import gettext_lazy as _

from games.refusal import Malformed, Message, Refusal, excerpt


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


class OptionField(forms.Field):
    """One of a few values. Its error lists them. With no default, it is required."""

    def __init__(self, name: str, options: Iterable[object], default: object = None) -> None:
        super().__init__()
        self._name, self._default = name, default
        self._options = {str(option): option for option in options}

    def clean(self, value: str | None) -> object:
        if not value and self._default is not None:
            return self._default
        if value in self._options:
            return self._options[value]
        options = get_text_list(list(self._options))
        raise forms.ValidationError(
            _("“%(name)s” must be %(options)s, not %(value)s."),
            params={"name": self._name, "options": options, "value": excerpt(value or "")},
        )


class FlagField(forms.Field):
    """True if the field was sent at all, even empty."""

    def clean(self, value: str | None) -> bool:
        return value is not None
