"""Refusals, and messages that can be translated by code that is far from where they arose.

The pure packages have no Django, and a refusal may be raised in another thread or process than
the request's. So a message keeps its gettext message id and its parameters until it is shown:

    raise Refusal("not_found", gettext_noop("There is no game %(id)s"), id=game_id)

    refusal.message                           # English
    refusal.worded(django.utils.translation)  # the language of the request

A message id is a whole sentence. A parameter may itself be a `Message`, which is then translated
too. The two marker functions have Django's names, so that `makemessages` finds them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Any, NamedTuple, ParamSpec, Protocol

P = ParamSpec("P")

_ENGLISH = NullTranslations()


class Translator(Protocol):
    """`django.utils.translation`, or a catalog from the standard library's `gettext`."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


class Plural(NamedTuple):
    singular: str
    plural: str
    number: str
    """The name of the parameter that chooses the form."""


def gettext_noop(message: str) -> str:
    """Mark a message id for extraction, without translating it."""
    return message


def ngettext_lazy(singular: str, plural: str, number: str) -> Plural:
    """The same for a message whose form depends on the parameter named `number`."""
    return Plural(singular, plural, number)


@dataclass(frozen=True, slots=True, init=False)
class Message:
    """A sentence for people. `str()` gives it in English."""

    template: str | Plural
    params: Mapping[str, Any]

    def __init__(self, template: str | Plural, /, **params: object) -> None:
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "params", params)

    def __str__(self) -> str:
        return self.worded(_ENGLISH)

    def worded(self, translator: Translator) -> str:
        if isinstance(self.template, Plural):
            singular, plural, number = self.template
            text = translator.ngettext(singular, plural, self.params[number])
        else:
            text = translator.gettext(self.template)
        if not self.params:
            # Such a text may quote user input, in which "%" is no placeholder.
            return text
        return text % {
            name: value.worded(translator) if isinstance(value, Message) else value
            for name, value in self.params.items()
        }


class Refusal(Exception):
    """A request that was turned down: a stable `code` for programs, a `message` for people."""

    def __init__(self, code: str, message: str | Plural, **params: object) -> None:
        self.code = code
        self.template = message
        self.params = params
        self.message = str(self.translatable)
        super().__init__(code, self.message)

    def __str__(self) -> str:
        return self.message

    @property
    def translatable(self) -> Message:
        """The message, to keep for later or to quote in another."""
        return Message(self.template, **self.params)

    def worded(self, translator: Translator) -> str:
        return self.translatable.worded(translator)


class Malformed(Refusal, ValueError):
    """Input that means nothing, as opposed to a request that the rules forbid."""

    def __init__(self, message: str | Plural, **params: object) -> None:
        super().__init__("malformed", message, **params)
        # Pickle calls the class with `args`, and then restores the template and the parameters.
        self.args = (self.message,)


def excerpt(value: object) -> str:
    """Quote untrusted input in a message: short, and on one line."""
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"


def refusal_from(check: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> Refusal | None:
    """What a check refuses with, for a page that offers only what would work."""
    try:
        check(*args, **kwargs)
    except Refusal as refusal:
        return refusal
    return None
