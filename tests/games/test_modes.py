"""The mode table is the only place that knows the kinds of game."""

import re
from dataclasses import replace

import pytest
from django.template.loader import get_template
from django.urls import get_resolver

from frontend.table import presenting
from games import seals
from games.modes import MODES, PRACTICE, Mode
from games.play.lifecycle import start_game
from games.rules import Setup
from games.seals import is_sealed
from leaderboards.boards.models import Entry
from tests.support.api import Api
from tests.support.cases import DEAL, WIN
from tests.support.modes import add_mode
from tests.support.programs import ROOT
from tests.support.stored import finish, practice

KEYS = "|".join(MODES)
COMPARES_A_KIND = re.compile(
    r"\b(kind|mode|key)\s*(===?|!==?|\bis\b( not)?|\bin\b)\s*[(\[]?"
    rf"""(["']({KEYS})["']|{KEYS.upper()})"""
)


def sealed_to_everyone(setup, viewer_ids):
    return set(viewer_ids) if setup.deal == 7 else set()


@pytest.fixture
def new_mode(monkeypatch):
    monkeypatch.setattr(seals, "_seals", lambda: [seals.Seal(sealed_to_everyone, lambda _: [7])])
    return add_mode(monkeypatch, replace(PRACTICE, key="drill", name="Drill"))


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_each_mode_has_a_presentation_whose_page_and_templates_exist(mode):
    presentation = presenting.presentation_for(mode.key)
    assert presentation.start_page in get_resolver().reverse_dict
    assert get_template(presentation.result_template)
    assert get_template(presentation.sealed_template)


@pytest.mark.parametrize("field", ["ranked", "always_public", "leaderboards"])
def test_a_row_cannot_leave_a_decision_out(field):
    with pytest.raises(TypeError, match=field):
        Mode(**{name: value for name, value in vars(PRACTICE).items() if name != field})


def test_one_new_row_is_enough_to_play_show_seal_and_rank_a_new_kind(new_mode, client, ann):
    finish(practice(ann), WIN, 2000)
    game = finish(start_game(ann, new_mode, Setup.from_deal(DEAL), autoplay=True), WIN)
    assert Api().get(f"/games/{game.id}").json()["kind"] == "drill"
    for page in (f"/games/{game.id}", f"/games/{game.id}/result", "/players/Ann"):
        assert client.get(page).status_code == 200
    assert {entry.result_id for entry in Entry.objects.all()} == {game.id}
    assert is_sealed(Setup.from_deal(7), ann)


def test_no_source_file_compares_a_games_kind():
    assert COMPARES_A_KIND.search('if game.kind == "daily":')
    assert COMPARES_A_KIND.search("if game.mode is not SOLO:")
    files = [
        path
        for package in ("config", "frontend", "games", "leaderboards")
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".js", ".html")
        and "migrations" not in path.parts
        and path not in (ROOT / "games/modes.py", ROOT / "games/daily/attempts.py")
    ]
    assert [path for path in files if COMPARES_A_KIND.search(path.read_text("utf-8"))] == []
