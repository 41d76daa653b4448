import pytest

from games.clubs import membership, organising
from games.clubs.membership import find_club, join, leave, members_of, role_in
from games.clubs.models import ClubRole
from games.clubs.organising import MemberAction, act_on_member, replace_invitation
from games.clubs.titles import clean_description, clean_title
from games.players.models import Player
from games.refusal import Malformed, Refusal
from leaderboards.privacy.erasing import clear_idle_guests, erase
from tests.support.clubs import club_of
from tests.support.stored import account, at_once, guest


def code_of(call, *arguments):
    with pytest.raises(Refusal) as refused:
        call(*arguments)
    return refused.value.code


def test_a_private_club_looks_like_no_club_without_its_current_invitation(ann, bob):
    club = club_of(ann, private=True)
    first = club.invite
    assert find_club(club.id, bob, first) == find_club(club.id, ann) == club
    replace_invitation(club, ann)
    messages = set()
    for club_id, invite in [(club.id, first), (club.id, None), (club.id, "\ud800"), ("\0", "")]:
        with pytest.raises(Refusal) as refused:
            find_club(club_id, bob, invite)
        messages.add((refused.value.code, refused.value.message))
    assert [code for code, _ in messages] == ["not_found"]
    assert code_of(join, club, bob, first) == "not_found"
    join(club, bob, club.invite)
    join(club, bob)
    assert [each.player for each in members_of(club)] == [ann, bob]


def test_a_removed_member_can_come_back_and_a_banned_one_cannot(ann, bob):
    club = club_of(ann, bob)
    act_on_member(club, ann, bob.id, MemberAction.REMOVE)
    assert role_in(club, bob) is None
    join(club, bob)
    act_on_member(club, ann, bob.id, MemberAction.BAN)
    assert code_of(join, club, bob, club.invite) == "banned"
    act_on_member(club, ann, bob.id, MemberAction.UNBAN)
    join(club, bob)
    assert role_in(club, bob) is ClubRole.MEMBER


def test_only_the_owner_changes_roles_or_acts_on_an_organiser(ann, bob):
    club = club_of(ann, bob, other := guest(), member := guest())
    assert code_of(act_on_member, club, bob, member.id, MemberAction.BAN) == "not_organiser"
    for player in (bob, other):
        act_on_member(club, ann, player.id, MemberAction.MAKE_ORGANISER)
    for target, action in [
        (ann, MemberAction.REMOVE),
        (other, MemberAction.BAN),
        (member, MemberAction.MAKE_ORGANISER),
        (bob, MemberAction.MAKE_OWNER),
    ]:
        assert code_of(act_on_member, club, bob, target.id, action) == "not_allowed"
    act_on_member(club, ann, member.id, MemberAction.MAKE_OWNER)
    assert (role_in(club, ann), role_in(club, member)) == (ClubRole.ORGANISER, ClubRole.OWNER)


def test_an_erased_owner_is_followed_by_the_earliest_organiser_then_the_earliest_member(ann, bob):
    club = club_of(ann, bob, organiser := guest(), later := guest())
    act_on_member(club, ann, organiser.id, MemberAction.MAKE_ORGANISER)
    for leaving, successor in [(ann, organiser), (organiser, bob), (bob, later)]:
        erase(leaving)
        assert (role_in(club, leaving), role_in(club, successor)) == (None, ClubRole.OWNER)
    leave(club, later)
    assert code_of(find_club, club.id, later) == "not_found"


def test_a_guest_who_only_joined_a_club_is_not_cleared_away(ann, bob, later):
    club_of(ann)
    later(8 * 24 * 3600)
    clear_idle_guests()
    assert list(Player.objects.all()) == [ann]


def test_the_operator_can_keep_clubs_to_accounts(ann, settings):
    settings.FREECELL_GUEST_EVENTS = False
    club = club_of(account())
    assert code_of(club_of, ann) == code_of(join, club, ann) == "needs_account"
    assert type(club).objects.count() == 1


def test_the_limits_on_clubs_per_player(ann, bob, monkeypatch):
    monkeypatch.setattr(organising, "MAX_OWNED_CLUBS", 2)
    monkeypatch.setattr(membership, "MAX_CLUBS_PER_PLAYER", 3)
    club_of(ann), club_of(ann), club_of(bob, ann)
    assert code_of(club_of, ann) == code_of(join, club_of(bob), ann) == "too_many"


def test_simultaneous_joins_do_not_overfill_a_club(committed_db, monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 2)
    club, waiting = club_of(guest()), [guest() for _ in range(4)]

    def try_to_join():
        try:
            return join(find_club(club.id, None), waiting.pop())
        except Refusal as refusal:
            return refusal.code

    assert at_once(try_to_join).count("too_many") == 3
    assert club.memberships.count() == 2


def test_names_and_descriptions_as_people_type_them():
    assert clean_title("  Cafe\u0301\u00a0 club ♠️\n") == "Cafe\u0301 club ♠️"
    assert clean_description(" One\r\nTwo ") == "One\nTwo"
    for clean, typed, cause in [
        (clean_title, " ", "not 0"),
        (clean_title, "x" * 61, "not 61"),
        (clean_title, "!!!", "letter or digit"),
        (clean_title, "a\u202eb", "U.202E"),
        (clean_description, "a\0", "U.0000"),
        (clean_description, "x" * 1001, "not 1001"),
    ]:
        with pytest.raises(Malformed, match=cause):
            clean(typed)
