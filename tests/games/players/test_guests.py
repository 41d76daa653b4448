import pytest

from games.players.accounts import create_guest
from games.players.models import Player, Token
from games.players.names import clean_name, friendly_name
from games.players.rate_limits import NEW_GUESTS
from games.players.tokens import issue_token, player_with_token
from games.refusal import Malformed, Refusal
from tests.support.stored import guest


@pytest.mark.parametrize("name", ["Zoë", "李明", "Дарья", "نور", "अनु", "a <b>&'\"", "x" * 32])
def test_a_name_can_be_in_any_script(db, name):
    assert Player.objects.get(pk=guest(name).pk).username == name


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ann", "aNN"),
        ("Ann", "\uff21nn"),
        ("Zoë", "Zoe\u0308"),
        ("Straße", "STRASSE"),
        ("A B", " A  B"),
    ],
)
def test_names_that_look_alike_count_as_the_same_name(db, first, second):
    taken = guest(first)
    with pytest.raises(Refusal) as refused:
        guest(second)
    assert refused.value.code == "name_taken"
    assert Player.objects.get_by_natural_key(first.upper()) == taken


@pytest.mark.parametrize(
    "name",
    ["", "  ", "..", "x" * 33, "a\nb", "a\0", "a\u200b", "\u202eab", "a\u3164", "a\ud800"],
    ids=ascii,
)
def test_names_that_are_refused(name):
    with pytest.raises(Malformed):
        clean_name(name)


def test_a_friendly_name_that_is_taken_is_drawn_again(ann, monkeypatch):
    name = friendly_name()
    assert clean_name(name) == name
    monkeypatch.setattr("games.players.accounts.friendly_name", iter(["ann", name]).__next__)
    assert guest().username == name


def test_a_guest_has_no_password(ann):
    assert not ann.has_usable_password()


def test_a_token_is_stored_only_as_its_hash(ann):
    secret = issue_token(ann)
    assert player_with_token(f"bearer {secret}") == ann
    with pytest.raises(Refusal, match="not known"):
        player_with_token(f"Bearer {Token.objects.get().digest}")


def test_a_deactivated_players_token_stops_working(ann):
    secret = issue_token(ann)
    Player.objects.update(is_active=False)
    with pytest.raises(Refusal, match="not known"):
        player_with_token(f"Bearer {secret}")


def test_one_ip_address_can_create_600_guests_per_hour(db, settings):
    for _ in range(599):
        NEW_GUESTS.count("127.0.0.1")
    guest()
    with pytest.raises(Refusal, match="600 guests"):
        guest()
    create_guest("127.0.0.2")
    settings.FREECELL_RATE_LIMITS = False
    guest()
    assert Player.objects.count() == 3
