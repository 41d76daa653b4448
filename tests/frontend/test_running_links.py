"""Every page leads back to a running race or ranked game."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import log
from games.daily.attempts import start_attempt
from games.races import rooms
from games.watching.running_games import running_for
from tests.support.races import move_to, room_with
from tests.support.stored import finish, known_daily, practice


def links_on(client, page):
    html = client.get(page).text
    return html[html.find('id="running"') : html.find("</aside>")]


@pytest.mark.parametrize("page", ["/", "/how-to-play", "/leaderboards", "/account", "a replay"])
def test_a_page_links_the_visitors_ranked_game_until_it_ends(client, ann, bob, page):
    known_daily()
    replay = finish(practice(bob, 1), [log.Resign()])
    page = f"/games/{replay.id}" if page == "a replay" else page
    client.force_login(ann)
    practice(ann, 1)
    assert links_on(client, page) == ""
    game, _ = start_attempt(ann, autoplay=True)
    assert f'href="/games/{game.id}"' in links_on(client, page)
    assert links_on(client, f"/games/{game.id}") == ""
    finish(game, [log.Resign()])
    assert links_on(client, page) == ""


def test_a_race_is_linked_from_its_countdown_on(client, ann, bob, time_machine):
    race_id = room_with(ann, bob)
    client.force_login(bob)
    assert links_on(client, "/") == ""
    rooms.start(race_id, ann)
    assert f'href="/races/{race_id}"' in links_on(client, "/")
    game = move_to(time_machine, race_id, 0).games[1]
    assert f'href="/games/{game.id}"' in links_on(client, "/")


def test_the_links_are_found_from_the_player_and_not_from_all_open_games(ann):
    with CaptureQueriesContext(connection) as queries:
        running_for(ann)
    [query] = queries
    assert "JOIN" not in next(part for part in query["sql"].split("UNION") if "snapshot" in part)
