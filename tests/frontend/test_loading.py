"""No view can load a game, a club or a competition without saying who is looking."""

import re

import pytest

from games.competitions.models import kinds
from tests.support.programs import ROOT

MODELS = ["Game", "Snapshot", "Event", "Club", "Series", "Competition"]
MODELS += [kind.__name__ for kind in kinds().values()]
WITHOUT_A_VIEWER = re.compile(
    rf"\b({'|'.join(MODELS)})\.(objects|_base_manager|_default_manager)\b"
    r"|\b(get_object_or_404|load_game|every_game|read_race|lock_race|current_race_state)\b"
)


@pytest.mark.parametrize(
    "line", ["Game.objects.get(id=key)", "Tournament.objects.all()", "load_game(key)"]
)
def test_the_check_notices_a_way_round(line):
    assert WITHOUT_A_VIEWER.search(line)


def test_only_the_admin_loads_without_a_viewer():
    found = {
        str(path.relative_to(ROOT)): match[0]
        for path in (ROOT / "frontend").rglob("*.py")
        if "admin" not in (path.stem, path.parent.name)
        and (match := WITHOUT_A_VIEWER.search(path.read_text("utf-8")))
    }
    assert found == {}
