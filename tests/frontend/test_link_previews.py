"""Open Graph tags and their pictures, fetched as a chat program does: signed out."""

import html
import re
from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest
from django.test import Client
from django.utils import timezone
from PIL import Image

from frontend.previews import drawing, pictures
from frontend.previews.drawing import PodiumRow, Preview
from frontend.previews.lettering import drawable
from games.clubs.models import Club
from games.daily.days import today
from games.log import Resign
from games.rules import FREECELL, Setup, deal, find_variant
from games.solo.starting import start_practice, start_solo
from leaderboards.moderation.models import Action
from tests.support.cases import DEAL, WIN
from tests.support.clubs import club_of
from tests.support.races import move_to, room_with, running
from tests.support.stored import account, daily, finish, guest, moderator, rule, solo
from tests.support.tournaments import new_arena, new_set, play_next

pytestmark = pytest.mark.django_db


def tags_of(response):
    assert response.status_code == 200
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"<>]*)">', response.text)
    return {name: html.unescape(content) for name, content in found}


NOTHING_OF_A_GAME = Preview("FreeCell", "A FreeCell game")


@pytest.fixture
def shown(monkeypatch):
    """Fetches a picture, and returns what it was drawn from."""
    drawn = []
    monkeypatch.setattr(pictures, "draw", lambda *of: drawn.append(of[0]) or drawing.draw(*of))

    def fetch(url, client=None):
        picture = (client or Client()).get(url)
        assert (picture.status_code, picture["Content-Type"]) == (200, "image/png")
        assert Image.open(BytesIO(picture.content)).size == (1200, 630)
        return drawn.pop()

    return fetch


@pytest.fixture
def unfurl(shown):
    """Returns a page's tags, and what its picture shows."""

    def fetch(path, viewer=None):
        client = Client()
        if viewer:
            client.force_login(viewer)
        tags = tags_of(client.get(path))
        assert (tags["image:width"], tags["image:height"]) == ("1200", "630")
        return tags, shown(tags["image"], client)

    return fetch


def test_a_game_shows_its_deal_and_result_and_says_if_that_was_struck(unfurl):
    game = solo(account("Ann"))
    tags, picture = unfurl(f"/games/{game.id}")
    assert (tags["title"], tags["url"]) == ("Ann’s Solo game", f"http://testserver/games/{game.id}")
    minutes, seconds = divmod(len(WIN), 60)
    title, lines = f"Solved in {minutes}:{seconds:02}.0", ("Ann", f"{len(WIN)} moves")
    assert picture == Preview(f"Solo #{DEAL}", title, lines, cards=deal(DEAL))
    rule(Action.STRIKE, game, moderator())
    assert unfurl(f"/games/{game.id}")[1].lines == (*lines, "This result does not count")


def test_a_running_ranked_game_has_no_deal_number(unfurl):
    game = start_solo(guest(), autoplay=True)
    tags, picture = unfurl(f"/games/{game.id}", game.player)
    assert (picture.kicker, picture.title) == ("Solo", "Playing now")
    assert str(game.deal) not in str(tags)


def test_a_sealed_deal_is_face_down_even_for_a_player_who_may_see_it(unfurl, time_machine):
    game, seahaven = daily(player := account("Ann")), find_variant("seahaven")
    practice = start_practice(player, Setup.from_deal(DEAL, seahaven), autoplay=True)
    day = f"/daily/{today()}"
    backs = {
        f"/games/{game.id}": FREECELL,
        f"/games/{practice.id}": seahaven,
        **dict.fromkeys(["/", "/daily", day], FREECELL),
    }
    for path, variant in backs.items():
        tags, picture = unfurl(path, player)
        assert picture.cards == variant
        assert "#" not in f"{tags} {picture}"
    assert [placing[:2] for placing in picture.podium] == [(1, "Ann")]

    time_machine.move_to(timezone.now() + timedelta(days=2))
    picture = unfurl(day)[1]
    assert (picture.kicker, picture.cards) == (f"Daily deal #{DEAL}", deal(DEAL))


def test_a_race_invites_and_then_shows_its_podium(unfurl, time_machine, draws):
    ann, bob = account("Ann"), account("Bob")
    assert unfurl(f"/races/{room_with(guest())}")[1] == Preview(
        "Join the race", "Friendly race", ("1 racer",)
    )
    race_id, games = running(time_machine, draws, ann, bob)
    assert unfurl(f"/games/{games[0].id}")[1].title == "Playing now"
    finish(games[0], [*WIN[:9], Resign()])
    finish(games[1], WIN, ms_each=500)
    move_to(time_machine, race_id, 100)
    picture = unfurl(f"/races/{race_id}")[1]
    assert [placing[:2] for placing in picture.podium] == [(1, "Bob"), (2, "Ann")]
    assert picture.cards is None


def test_a_scheduled_race_shows_its_name_and_start(unfurl, time_machine, settings):
    settings.TIME_ZONE = "Europe/Berlin"
    time_machine.move_to(datetime(2030, 3, 1, 12, tzinfo=UTC))
    start = timezone.now() + timedelta(hours=5)
    tags, picture = unfurl(f"/races/{room_with(guest(), name='Friday', starts_at=start)}")
    assert tags["title"] == picture.title == "Friday"
    assert picture.kicker == "Starts 1 Mar, 18:00 CET"


def test_a_private_clubs_race_shows_no_player_or_result(unfurl, time_machine, draws, client):
    club = club_of(ann := account("Ann"), bob := guest(), private=True)
    race_id, games = running(time_machine, draws, ann, bob, club=club)
    for game in games:
        finish(game, WIN, ms_each=500)
    move_to(time_machine, race_id, 100)
    assert client.get(f"/previews/races/{race_id}.png").status_code == 404
    assert unfurl(f"/races/{race_id}", ann)[1] == Preview("Private club", "Friendly race")
    assert unfurl(f"/games/{games[0].id}", ann)[1] == NOTHING_OF_A_GAME


def test_a_private_club_has_a_picture_only_with_an_invitation_and_it_shows_only_the_name(unfurl):
    club = club_of(owner := account(), guest())
    assert unfurl(f"/clubs/{club.id}")[1] == Preview("Club", "Tuesday Club", ("2 members",))
    Club.objects.update(private=True)
    unknown = Client().get("/previews/clubs/0000000000000000.png")
    for query in ["", "?invite=wrong"]:
        refused = Client().get(f"/previews/clubs/{club.id}.png{query}")
        assert (refused.status_code, refused.content) == (404, unknown.content)
    only_the_name = Preview("Private club", "Tuesday Club")
    assert unfurl(f"/clubs/{club.id}?invite={club.invite}")[1] == only_the_name
    tags, picture = unfurl(f"/clubs/{club.id}", owner)
    assert picture == only_the_name
    assert club.invite not in str(tags)


def test_an_invitation_to_a_tournament_unfurls_for_a_visitor(unfurl):
    club = club_of(ann := account(), private=True)
    tournament = new_set(ann, club=club)
    tags, picture = unfurl(f"/tournaments/{tournament.id}?invite={club.invite}")
    assert tags["title"] == picture.title == "Winter cup"
    assert picture.kicker == "Tournament, 3 deals"
    assert picture.lines[0].startswith("Open until ")


def test_a_blind_tournament_shows_no_result_until_it_has_closed(shown, client, time_machine):
    tournament = new_set(ann := account("Ann"), blind=True)
    game = play_next(tournament, ann)
    of_tournament = f"/previews/tournaments/{tournament.id}.png"
    of_game = f"/previews/games/{game.id}.png"
    client.force_login(ann)
    picture = shown(of_tournament, client)
    assert (picture.title, picture.lines[1], picture.podium) == ("Winter cup", "1 entrant", ())
    assert shown(of_game, client) == NOTHING_OF_A_GAME

    time_machine.move_to(tournament.closes_at)
    assert shown(of_tournament).podium == (PodiumRow(1, "Ann", "1 win"),)
    assert shown(of_game).cards == deal(DEAL)


def test_a_private_clubs_tournament_shows_no_player_or_result(shown, client, time_machine):
    club = club_of(ann := account("Ann"), private=True)
    tournament = new_arena(ann, club=club)
    game, url = play_next(tournament, ann), f"/previews/tournaments/{tournament.id}.png"
    time_machine.move_to(tournament.closes_at)
    assert client.get(url).status_code == client.get(f"{url}?invite=wrong").status_code == 404
    client.force_login(ann)
    only_the_event = Preview("Arena", "Winter cup", ("Finished",))
    assert shown(f"{url}?invite={club.invite}") == shown(url, client) == only_the_event
    assert shown(of_game := f"/previews/games/{game.id}.png", client) == NOTHING_OF_A_GAME
    assert Client().get(of_game).status_code == 404


def test_users_text_stays_text_in_the_tags(unfurl):
    text = '"><img src=x>&amp;'
    club = club_of(player := account(text), name=text)
    Club.objects.update(description=f"{text}\n" + "long " * 99)
    tags = unfurl(f"/clubs/{club.id}")[0]
    assert (tags["title"], len(tags["description"])) == (text, 200)
    assert tags["description"].startswith(f"{text} long")
    assert unfurl(f"/games/{solo(player).id}")[0]["title"] == f"{text}’s Solo game"


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Zoë Ж", "Zoë Ж"), ("Ann 🎉 Lee", "Ann Lee"), ("Li 明", "A player"), ("שלום", "A player")],
)
def test_a_name_that_the_font_cannot_draw_is_replaced(name, drawn):
    assert drawable(name, "A player") == drawn


@pytest.mark.parametrize("key", ["4x0", "4x10", "13x10", "eight-off"])
def test_the_longest_texts_and_any_table_stay_inside_their_margins(key):
    wide = "W" * 60
    podium = (PodiumRow(1, wide, "10:00:00.0"),) * 3
    preview = Preview(wide, "WWWWW " * 10, (wide, wide), podium, deal(1, find_variant(key)))
    picture = Image.open(BytesIO(drawing.draw(preview, "Aces", b"")))
    for margin in [
        (580, 0, 620, 630),
        (0, 610, 620, 630),
        (620, 610, 1200, 630),
        (1190, 0, 1200, 630),
    ]:
        assert len(picture.crop(margin).getcolors()) == 1


def test_a_picture_is_drawn_once(client):
    path = f"/previews/games/{solo(guest()).id}.png"
    client.get(path)
    drawn = drawing.draw.cache_info().misses
    assert client.get(path).status_code == 200
    assert drawing.draw.cache_info().misses == drawn
