"""What `games` and the sockets tell a player can be worded in another language."""

import ast

import pytest

from games import log, notation, rules
from tests.support.programs import ROOT


class Brackets:
    """Marks whatever was looked up in a catalog."""

    def gettext(self, message):
        return f"[{message}]"

    def ngettext(self, singular, plural, number):
        return f"[{singular if number == 1 else plural}]"


@pytest.mark.parametrize(
    ("attempt", "worded", "params"),
    [
        (
            lambda: rules.play(rules.deal(1), rules.Move("6S", "2")),
            "[The 6♠ needs a red 7 or an empty column]",
            {"card": "6♠", "under": "7"},
        ),
        (
            lambda: log.decide(log.start("game", 1), log.Undo(), 0),
            "[There is no move to take back]",
            {},
        ),
    ],
)
def test_a_refusal_has_its_message_id_and_parameters(attempt, worded, params):
    with pytest.raises(log.Refusal) as refused:
        attempt()
    assert (refused.value.worded(Brackets()), refused.value.params) == (worded, params)


def test_an_error_in_a_text_is_translated_with_its_reason():
    with pytest.raises(rules.Malformed) as refused:
        notation.read_board("Freecells: - - - - AS")
    assert refused.value.worded(Brackets()) == "[Line 1: [There are 4 free cells, not 5]]"


def test_the_result_of_a_check_is_translated_with_its_reason():
    checked = notation.check(notation.read_solutions("#1\na1")[0])
    assert checked.translatable_error.worded(Brackets()) == "[Move 1 (a1): [Cell a is empty]]"
    assert [one.worded(Brackets()) for one in checked.reading.sentences()] == ["[Auto-play is on.]"]


def unmarked_refusals(source):
    """The codes of the refusals whose message is a bare string or an f-string."""
    return [
        ast.literal_eval(call.args[0])
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call)
        and ast.unparse(call.func) == "Refusal"
        and isinstance(call.args[1], ast.Constant | ast.JoinedStr)
    ]


def test_only_refusals_meant_for_programs_are_left_untranslated():
    assert unmarked_refusals('Refusal("a", "A"), Refusal("b", f"{b}")') == ["a", "b"]
    found = {
        file.relative_to(ROOT).as_posix(): codes
        for folder in ("games", "frontend")
        for file in (ROOT / folder).rglob("*.py")
        if (codes := unmarked_refusals(file.read_text("utf-8")))
    }
    assert found == {
        "games/players/tokens.py": ["unauthorized", "unauthorized"],
        "frontend/api/conventions.py": ["unauthorized"],
        "frontend/leaderboards/viewers.py": ["not_found"],
        "frontend/routes/sockets.py": ["not_found"],
    }
