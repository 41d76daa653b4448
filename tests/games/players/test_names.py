"""A name is shown as it was typed. Only its key is normalised."""

import sys
import unicodedata
from importlib import import_module

import pytest
from django.apps import apps

from games.clubs.titles import clean_title
from games.players.models import Player
from games.players.names import clean_name, name_key
from games.players.tokens import clean_label
from games.refusal import Malformed, Refusal
from tests.support.site import PASSWORD
from tests.support.stored import account, guest

NAMES = [
    "O\u00b4Neil",
    "R2²",
    "Mª Luz",
    "Ana ♠\ufe0f",
    "علی\u200cپور",
    "山田\u3000太郎",
    "\ufa19田",
    "Dev 👩\u200d💻",
    "Jo \U0001fa77",
    "Ian 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
]


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_a_name_is_kept_as_typed_and_its_player_can_sign_in(client, db, name):
    assert [clean(f" {name} ") for clean in (clean_name, clean_title, clean_label)] == [name] * 3
    player = account(name)
    assert Player.objects.get().username == name
    client.post("/sign-in", {"username": name, "password": PASSWORD})
    assert client.session["_auth_user_id"] == player.id
    assert name in client.get(f"/players/{name}", follow=True).text


def test_an_admins_name_is_kept_as_typed(db):
    assert Player.objects.create_superuser("Mª  Luz").username == "Mª Luz"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("R22", "R2²"),
        ("Ana ♠", "Ana ♠\ufe0f"),
        ("Ann", "A\u200dnn\u200c"),
        ("A B", "A \u200c B"),
        ("Zoë", "Zoe\u200d\u0308"),
        ("A B", "A\u00a0B"),
        # The second is typed, and the first is how earlier versions stored it.
        ("O \u0301Neil", "O\u00b4Neil"),
        ("O \u0301Neil", "O \u00b4Neil"),
    ],
    ids=ascii,
)
def test_names_with_one_key_belong_to_one_player(db, first, second):
    player = guest(first)
    with pytest.raises(Refusal, match="taken"):
        guest(second)
    assert Player.objects.get_by_natural_key(second) == player


@pytest.mark.parametrize(
    "name", ["\u200c", "♠\ufe0f", "a\U000e0067", "De\u200dleted player"], ids=ascii
)
def test_invisible_characters_make_no_name_and_hide_nothing(name):
    with pytest.raises(Malformed):
        clean_name(name)


def test_every_name_that_earlier_versions_stored_keeps_its_key():
    for character in filter(str.isprintable, map(chr, range(sys.maxunicode + 1))):
        if "VARIATION SELECTOR" not in unicodedata.name(character, ""):
            stored = " ".join(unicodedata.normalize("NFKC", f"a{character}").split())
            assert name_key(stored) == unicodedata.normalize("NFKC", stored.casefold())


def test_the_upgrade_tidies_stored_keys_and_lets_none_collide(db):
    guest("A B")
    for untidy in ("A  B", " A B", "C  D"):
        Player.objects.filter(pk=guest().pk).update(username=untidy, name_key=untidy.lower())
    import_module("games.players.migrations.0009_name_keys").tidy_keys(apps, None)
    names = dict(Player.objects.values_list("username", "name_key"))
    assert names == {name: name_key(name) for name in ("A B", "A B2", "A B3", "C D")}
