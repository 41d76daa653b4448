"""Reserved names, blocked words, and names that look like another's."""

import pytest

from games.clubs.organising import edit_club
from games.players.accounts import rename
from games.players.models import Player
from games.refusal import Refusal
from leaderboards.moderation.models import Action
from leaderboards.moderation.rulings import reverse
from tests.support.clubs import club_of
from tests.support.races import room_with
from tests.support.site_settings import change_site
from tests.support.stored import guest, moderator, rule
from tests.support.tournaments import new_set

pytestmark = pytest.mark.usefixtures("db")


@pytest.mark.parametrize(
    ("name", "copy"),
    [
        ("Peter", "\u0420\u0435t\u0435r"),
        ("BOB", "\u0412\u041e\u0412"),
        ("\u0441\u043e\u0440", "cop"),
        ("Ian", "lan"),
        ("Ian", "\u0456an"),
        ("Otto", "0tto"),
        ("Tom", "Torn"),
        ("Zoë", "Zo\u0451"),
        ("Max", "\u039cax\ufe0f"),
    ],
)
def test_a_name_that_looks_like_anothers_is_refused(name, copy):
    owner = guest(name)
    for take in (guest, lambda typed: rename(guest(), typed)):
        with pytest.raises(Refusal, match="looks like another"):
            take(copy)
    rename(owner, copy)


def test_names_that_only_resemble_each_other_are_allowed():
    names = ["Lian", "Ilan", "Zoe", "Zoë", "Ann", "Ann 2", "Анна", "李明", "李朋", "علی", "عمر"]
    names += ["Badminton", "Stafford", "Life support", "Falstaff", "Unofficial", "Officer Dibble"]
    assert [guest(name).username for name in names] == names


@pytest.mark.parametrize(
    "name",
    [
        *("admin", "Moderator", "ADMlN", "\u0430dmin", "adm1n", "Admin1", "The_Admin"),
        *("SiteModerator", "Staff 2", "FreeCellArena", "oslo  aces!", "S t a f f"),
        *("Marge (official)", "Upper Wharfedale Staff", "Jan offiziell", "Ana_Oficial"),
        "Compte officiel",
    ],
)
def test_only_staff_can_take_a_reserved_name(name):
    change_site(name="Oslo Aces")
    with pytest.raises(Refusal, match="reserved"):
        guest(name)
    rename(moderator(), name)


def test_blocked_words_are_refused_wherever_players_name_things():
    change_site(blocked_words="casino\r\nspam.example, *viagra*\n\n*\n$500")
    club = club_of(owner := guest())
    ways = [
        guest,
        lambda text: club_of(owner, name=text),
        lambda text: edit_club(club, owner, description=text),
        lambda text: edit_club(club, owner, rules=text),
        lambda text: new_set(owner, name=text),
        lambda text: room_with(owner, name=text),
    ]
    texts = ["CASINO", "BestCasino", "c\u0430sin0", "at spam.example", "buyviagranow", "WIN 500"]
    for write in ways:
        for text in texts:
            with pytest.raises(Refusal, match="does not allow"):
                write(text)
        write("Casinos 1500")
    with pytest.raises(Refusal, match="casino"):
        club_of(owner, name="ca\u200bsino")


def test_existing_names_stay_and_come_back_after_a_reversal():
    old = [Player.objects.create(username=name) for name in ("admin", "Peter", "\u0420eter")]
    club = club_of(old[0], name="Casino club")
    change_site(blocked_words="casino")
    edit_club(club, old[0], name=club.name, description="New")
    for player, name in [(one, one.username) for one in old]:
        rename(player, name)
        reverse(rule(Action.RENAME, player, judge := moderator()), judge, "Mistake")
        assert Player.objects.get(pk=player.pk).username == name
