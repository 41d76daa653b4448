"""What a private club, a blind tournament and a tournament's seal hide, looked for on every route.

These tests fetch every page and route that the site has, so a new one is covered by itself.
`tests/system/test_tournaments.py` and `test_race_sockets.py` check the sockets.
"""

import re

import pytest
from django.test import Client

from games.clubs import membership
from games.daily.attempts import start_attempt
from games.daily.days import today
from games.rules import deal
from games.tournaments.models import Repeat
from games.watching.live_lists import live_games
from leaderboards.boards.ghosts import deal_with_ghosts
from leaderboards.deals.models import DealFacts
from tests.support.cases import DEAL, WIN
from tests.support.clubs import club_of
from tests.support.races import running
from tests.support.routes import addresses
from tests.support.stored import established, finish, guest, known_daily, practice
from tests.support.tournaments import RESIGN, new_set, next_game, play_next

# Long enough not to appear in a page by chance.
SECRET_DEAL = 1_987_654_321
# They only wait for the solver, and refuse whatever `/games/<game_id>/log` does.
REVIEWS = ("/verdict", "/review", "/solution")


@pytest.fixture(autouse=True)
def _measured_deals(db):
    for number in (DEAL, SECRET_DEAL):
        DealFacts.objects.create(deal=number, variant="freecell", verdict="unknown")


def paths_with(player, only=None, **values):
    """Every address outside the admin whose parts are known, or those with the part `only`."""
    values |= {"player_id": player.id, "name": player.username, "month": f"{today():%Y-%m}"}
    for pattern in addresses():
        parts = set(re.findall(r"<(\w+)>", pattern))
        is_wanted = parts <= values.keys() and (only is None or only in parts)
        if is_wanted and not pattern.startswith(("/admin/", "/api/v1/docs", "/api/v1/openapi")):
            yield re.sub(r"<(\w+)>", lambda part: str(values[part[1]]), pattern)


def where_found(secrets, viewer, paths):
    """Each secret is a pattern. An answer may repeat its own path, and no cache may keep it."""
    client, found = Client(), {}
    if viewer:
        client.force_login(viewer)
    for path in paths:
        answer = client.get(path)
        # There is no puzzle of the day until one has been mined.
        assert answer.status_code < 500 or path.endswith("/puzzles/daily"), path
        text = answer.getvalue().decode(errors="replace") + answer.get("Location", "")
        for secret in secrets:
            if secret not in path and re.search(secret, text):
                assert "no-store" in answer["Cache-Control"], path
                found.setdefault(secret, []).append(path)
    return found


def without_reviews(paths):
    return [path for path in paths if not path.endswith(REVIEWS)]


def test_a_private_club_its_events_and_their_games_are_on_no_page_of_an_outsider(
    ann, bob, later, time_machine, draws
):
    club = club_of(ann, bob, private=True, name="Hush club")
    past = new_set(ann, deals=[DEAL], club=club, name="Hush cup", repeat=Repeat.DAILY)
    won = play_next(past, bob)
    later(3600)
    race_id, raced = running(time_machine, draws, bob, ann, club=club, listed=True, name="Hush run")
    finish(raced[0], WIN), finish(raced[1], RESIGN)
    # For the daily, which some of the pages draw.
    draws(1)
    current = new_set(ann, deals=[SECRET_DEAL], club=club, name="Hush open")
    playing = next_game(current, bob)
    events = {"club_id": club.id, "series_id": past.series_id, "race_id": race_id}
    secrets = ["Hush", past.id, current.id, *events.values(), won.id, raced[0].id, playing.id]

    paths = list(paths_with(bob, deal=DEAL, tournament_id=past.id, **events))
    paths += [f"{path}?club={club.id}" for path in paths if re.search("board|races$|ments$", path)]
    paths += [f"{path}?format=csv" for path in paths if path.endswith(("standings", "leaderboard"))]
    paths += paths_with(bob, "tournament_id", tournament_id=current.id)
    paths += without_reviews(paths_with(bob, "game_id", game_id=won.id))
    paths += without_reviews(paths_with(bob, "game_id", game_id=raced[0].id))
    # Its ghosts and its result panel compare it with other wins on the deal.
    outsider = guest()
    own = finish(practice(outsider), RESIGN)
    paths += without_reviews(paths_with(bob, "game_id", game_id=own.id))

    assert where_found([*secrets, club.invite], outsider, paths) == {}
    assert where_found([*secrets, club.invite], None, paths) == {}
    assert where_found(secrets, ann, paths).keys() == set(secrets)
    assert deal_with_ghosts(outsider) is None


def test_every_address_of_a_private_club_answers_an_outsider_as_an_unknown_one(ann, bob, client):
    club = club_of(ann, private=True)
    cup = new_set(ann, club=club, repeat=Repeat.DAILY)
    client.force_login(bob)
    known = {"club_id": club.id, "tournament_id": cup.id, "series_id": cup.series_id}
    body = {"closes_at": "2100-01-01T00:00:00Z", "player": ann.id, "action": "ban", "text": ""}
    body["reason"] = "Odd"

    def answers(path):
        fields = {"extend": "closes_at", "remove": "player", "roster": "text", ann.id: "action"}
        name = (fields | {"reports": "reason", "announcements": "text"}).get(
            path.rpartition("/")[2]
        )
        sent = client.post(path, {name: body[name]} if name else {}, "application/json")
        return {client.get(path).status_code, sent.status_code} - {405}

    for part, value in known.items():
        for path in paths_with(ann, part, **{part: value}):
            assert answers(path) == answers(path.replace(value, "unknown")) == {404}, path


@pytest.mark.parametrize("event", ["tournament", "race"])
def test_every_address_of_a_private_game_answers_an_outsider_as_an_unknown_one(
    ann, bob, mod, time_machine, draws, event
):
    club = club_of(ann, bob, former := guest(), private=True)
    if event == "race":
        game = finish(running(time_machine, draws, ann, bob, club=club)[1][0], RESIGN)
    else:
        game = play_next(new_set(ann, club=club), ann, RESIGN)
    membership.leave(club, former)

    def answers(viewer, path):
        client = Client()
        if viewer:
            client.force_login(viewer)
        sent = client.post(path, {"reason": "Odd"}, "application/json")
        # A visitor's POST is refused before any game is looked for.
        return {client.get(path).status_code, sent.status_code} - {401, 405}

    paths = list(paths_with(ann, "game_id", game_id=game.id))
    for outsider in (None, guest(), former):
        for path in paths:
            found = answers(outsider, path)
            assert found == answers(outsider, path.replace(game.id, "unknown")) <= {404}, path
    for insider in (ann, bob, mod):
        assert answers(insider, f"/api/v1/games/{game.id}") == {200}


def test_a_daily_played_in_a_private_race_is_public_but_does_not_name_the_race(
    ann, bob, time_machine, draws
):
    known_daily()
    club = club_of(ann, bob, private=True)
    race_id, games = running(time_machine, draws, ann, bob, club=club, daily=True, name="Hush run")
    (
        finish(games[0], RESIGN),
        finish(outsider_game := start_attempt(guest(), autoplay=True)[0], RESIGN),
    )
    paths = without_reviews(paths_with(ann, "game_id", game_id=games[0].id))
    assert where_found(["Hush", race_id, "Ann"], outsider_game.player, paths).keys() == {"Ann"}
    assert race_id in where_found([race_id], ann, paths)


@pytest.mark.parametrize("listed", [True, False])
def test_only_a_listed_rooms_games_are_among_the_live_games(ann, bob, time_machine, draws, listed):
    _, games = running(time_machine, draws, ann, bob, listed=listed)
    live = {entry.snapshot.game_id for entry in live_games()}
    assert live == ({game.id for game in games} if listed else set())
    assert Client().get(f"/games/{games[0].id}").status_code == 200


def test_a_blind_game_is_on_no_page_of_another_entrant_until_the_close(ann, bob, later):
    cup = new_set(ann, deals=[DEAL, SECRET_DEAL], blind=True)
    attempt = play_next(cup, established(ann), RESIGN)
    won = play_next(cup, bob, WIN, 1237)
    time_ms = rf"\b{1237 * len(WIN)}\b"
    secrets = [won.id, time_ms, next_game(cup, bob).id]
    paths = list(paths_with(bob, deal=DEAL, tournament_id=cup.id))
    paths.append(f"/api/v1/tournaments/{cup.id}/standings?format=csv")
    for game in (won, attempt, practice(ann)):
        paths += without_reviews(paths_with(bob, "game_id", game_id=game.id))
    assert where_found(secrets, ann, paths) == {}
    assert deal_with_ghosts(ann) is None
    later(3600)
    assert where_found(secrets, ann, paths).keys() == set(secrets)


def test_a_sealed_deals_number_and_cards_are_on_no_page_until_one_has_earned_them(ann, bob, mod):
    cup = new_set(ann, deals=[SECRET_DEAL])
    ended = play_next(cup, established(bob), RESIGN)
    secrets = [str(SECRET_DEAL), r"\W+".join(deal(SECRET_DEAL).columns[0])]
    paths = list(paths_with(bob, deal=SECRET_DEAL, tournament_id=cup.id, game_id=ended.id))
    paths += paths_with(bob, "game_id", game_id=practice(bob, SECRET_DEAL).id)
    paths.append(f"/analysis?deal={SECRET_DEAL}")
    # The organiser, and a moderator.
    assert where_found(secrets, ann, paths) == where_found(secrets, mod, paths) == {}
    play_next(cup, ann, RESIGN)
    # A loser has seen the cards, and keeps their own log.
    assert where_found(secrets, ann, paths) == {str(SECRET_DEAL): ["/api/v1/me/data"]}
    established(ann)
    assert where_found(secrets, ann, without_reviews(paths)).keys() == set(secrets)
