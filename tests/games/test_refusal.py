import pickle

import pytest
from django.utils import translation

from games.refusal import Malformed, Message, Refusal, gettext_noop, ngettext_lazy

CARDS = ngettext_lazy("%(count)s card is left", "%(count)s cards are left", "count")
AT_LINE = gettext_noop("Line %(line)s: %(reason)s")


class Polish:
    def gettext(self, message):
        return {AT_LINE: "Wiersz %(line)s: %(reason)s"}[message]

    def ngettext(self, singular, plural, number):
        assert (singular, plural) == CARDS[:2]
        forms = {1: "Została %(count)s karta", 2: "Zostały %(count)s karty"}
        return forms.get(number, "Zostało %(count)s kart")


@pytest.mark.parametrize(
    ("count", "english", "polish"),
    [
        (1, "1 card is left", "Została 1 karta"),
        (2, "2 cards are left", "Zostały 2 karty"),
        (5, "5 cards are left", "Zostało 5 kart"),
    ],
)
def test_the_language_chooses_the_plural_form(count, english, polish):
    refusal = Refusal("cards_left", CARDS, count=count)
    assert (refusal.message, str(refusal), refusal.params) == (english, english, {"count": count})
    assert refusal.worded(Polish()) == polish


@pytest.mark.parametrize("make", [Malformed, lambda *a, **params: Refusal("no", *a, **params)])
def test_a_quoted_message_is_translated_too_even_after_pickling(make):
    refusal = make(AT_LINE, line=3, reason=Message(CARDS, count=2))
    copy = pickle.loads(pickle.dumps(refusal))
    assert (type(copy), copy.code, copy.args) == (type(refusal), refusal.code, refusal.args)
    assert copy.message == "Line 3: 2 cards are left"
    assert copy.worded(Polish()) == "Wiersz 3: Zostały 2 karty"


def test_a_percent_sign_in_user_input_is_text():
    assert Malformed("'100%s' is not a deal").worded(translation) == "'100%s' is not a deal"
    assert Malformed(AT_LINE, line=1, reason="%(line)s%").message == "Line 1: %(line)s%"
