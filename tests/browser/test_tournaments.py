import re
import signal

import pytest
from playwright.sync_api import expect

from games import solver
from tests.support.admin import log_in, rule
from tests.support.network import Relay
from tests.support.table import PHONE, board_on, drag, game_id, press, resign, wait_until_saved

pytestmark = pytest.mark.usefixtures("outage")

# The form's shortest window is a minute, which is too long to wait for.
CLOSE_NOW = """
from django.utils import timezone
from games.tournaments.models import Tournament
Tournament.objects.exclude(club=None).update(closes_at=timezone.now())
"""


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def start_form(page, club_url, name):
    page.goto(club_url)
    follow(page, "New tournament")
    page.get_by_label("Name", exact=True).fill(name)


def submit_form(page):
    """Returns the organiser's link, without the server's address."""
    press(page, "Make the tournament")
    return "/" + page.get_by_label("Link", exact=True).input_value().split("/", 3)[3]


def deal_cards(page):
    """Returns a win."""
    press(page, "Deal the cards")
    return solver.solve(board_on(page)).line.moves


def expect_order(page, *names):
    expect(page.locator("#entries bdi")).to_have_text(list(names))


def test_a_private_club_plays_a_blind_set_and_an_arena_while_a_server_is_killed(sites, visit):
    one, two = sites
    ann = visit(f"{one.url}/clubs", timezone_id="Asia/Tokyo")
    ann.get_by_label("Name", exact=True).fill("Night Owls")
    ann.get_by_label("Private").check()
    press(ann, "Make the club")
    ann.wait_for_url("**/clubs/*")
    club_url = ann.url
    start_form(ann, club_url, "Blind cup")
    expect(ann.locator("#zone-name")).to_have_text("Asia/Tokyo")
    ann.get_by_label("Deals", exact=True).fill("2")
    ann.get_by_text("More options").click()
    ann.get_by_label("Blind").check()
    cup = submit_form(ann)
    start_form(ann, club_url, "Lunch arena")
    ann.get_by_label("Arena", exact=True).check()
    arena = submit_form(ann)

    # The relay stands for a load balancer, which sends Bob to the second server while it is up.
    with Relay(two) as balancer:
        bob = visit(balancer.url + cup, **PHONE)
        bob.get_by_label("Your name").fill("Bob")
        press(bob, "Join and play")
        cup_moves = deal_cards(bob)
        expect(bob.locator("#title")).to_have_text("Deal 1 of 2")
        bobs_standings = bob.context.new_page()
        bobs_standings.goto(balancer.url + arena)
        expect(bobs_standings.locator("#no-entrants")).to_be_visible()

        ann.get_by_label("Your name").fill("Ann")
        press(ann, "Join and play")
        arena_moves = deal_cards(ann)
        drag(ann, *arena_moves)
        anns_win = game_id(ann)
        expect(bobs_standings.locator("#entries a")).to_have_text("2")
        press(ann, "Next deal")
        expect(ann.locator("#title")).to_have_text("Deal 2")
        resign(ann)
        wait_until_saved(ann)

        bob.bring_to_front()
        drag(bob, *cup_moves[:10])
        two.stop(signal.SIGKILL)
        drag(bob, *cup_moves[10:20])
        balancer.site = one
        drag(bob, *cup_moves[20:])
        bobs_win = game_id(bob)
        follow(bob, "Next deal")
        expect(bob.get_by_role("heading", name="Deal 2 of 2")).to_be_visible()

        ann.goto(one.url + cup)
        press(ann, "Join and play")
        assert deal_cards(ann) == cup_moves
        resign(ann)
        follow(ann, "Blind cup")
        expect(ann.locator("#entrant-count")).to_have_text("2")
        expect_order(ann, "Ann")
        assert ann.request.get(f"{one.url}/games/{bobs_win}").status == 403

        bob.goto(balancer.url + arena)
        press(bob, "Join and play")
        assert deal_cards(bob) == arena_moves
        expect(bob.locator("#lanes-title")).to_contain_text("You are 2 of 2")
        drag(bob, *arena_moves)
        expect(bobs_standings.locator("#entries [data-outcome=won]")).to_have_count(2)
        expect_order(bobs_standings, "Ann", "Bob")

        one.make_admin("referee")
        referee = visit(f"{one.url}/admin/login/?next=/admin/")
        log_in(referee, "referee")
        referee.goto(result_page := f"{one.url}/admin/results/result/{anns_win}/change/")
        rule(referee, "Strike the result", "A solver played it.")
        expect_order(bobs_standings, "Bob", "Ann")
        referee.goto(result_page)
        press(referee, "Reverse…")
        rule(referee, "Reverse", "A mistake.")
        expect_order(bobs_standings, "Ann", "Bob")

    one.manage("shell", "--command", CLOSE_NOW)
    expect(ann.locator("#podium a")).to_have_text(["Bob"])
    expect(ann.locator("#entries [data-outcome=won]")).to_have_attribute(
        "href", f"/games/{bobs_win}?at=0"
    )
    ann.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(ann, "Copy as text")
    copied = ann.evaluate("navigator.clipboard.readText()")
    assert re.match(r"Blind cup\n1. Bob · 1 win, [\d:.]+\n2. Ann · 0 wins\nhttp", copied)
    routes = [f"/api/v1{link.partition('?')[0]}/standings" for link in (cup, arena)]
    before = [ann.request.get(one.url + route).json() for route in routes]
    assert [len(standings["entries"]) for standings in before] == [2, 2]
    one.manage("rebuild")
    assert [ann.request.get(one.url + route).json() for route in routes] == before
    assert [one.guest().request("GET", route).status_code for route in routes] == [404, 404]
