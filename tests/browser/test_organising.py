"""What an organiser's pages do by script: questions, hosting, the projector and copying."""

import time
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.table import press


def test_banning_asks_first_and_a_no_changes_nothing(shared_site, visit):
    owner = visit(f"{shared_site.url}/clubs")
    owner.get_by_label("Name", exact=True).fill("Careful club")
    press(owner, "Make the club")
    owner.wait_for_url("**/clubs/*")
    shared_site.guest().post(f"{owner.url.removeprefix(shared_site.url)}/join")
    owner.goto(f"{owner.url}/members")
    owner.get_by_text("Manage").click()
    expect(owner.get_by_role("button", name="Hand over the club")).to_be_visible()
    owner.once("dialog", lambda question: question.dismiss())
    press(owner, "Ban")
    owner.once("dialog", lambda question: question.accept())
    press(owner, "Remove")
    expect(owner.get_by_text("The change is saved.")).to_be_visible()
    expect(owner.locator(".club-roster li")).to_have_count(1)


def test_a_host_who_does_not_play_starts_the_race_and_watches_it(shared_site, visit):
    host = visit(f"{shared_site.url}/races")
    host.locator("#make-room").get_by_label("I host, and do not play").check()
    press(host, "Make a room")
    press(host, "Play too")
    expect(host.locator("#racers tr")).to_have_count(1)
    press(host, "Host without playing")
    expect(host.locator("#host-watches")).to_be_visible()
    for _ in "ab":
        shared_site.guest().post(f"{host.url.removeprefix(shared_site.url)}/join")
    press(host, "Start")
    expect(host.locator(".screen [data-card]")).to_have_count(2 * 52)


def test_the_projector_and_the_copied_text_reach_every_entrant(shared_site, visit):
    closes_at = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    made = shared_site.guest().post("/tournaments", name="Big", format="set", closes_at=closes_at)
    path, entrants = f"/tournaments/{made.json()['id']}", [shared_site.guest() for _ in range(25)]
    for player in entrants:
        player.post(f"{path}/join")
    page = visit(shared_site.url + path, permissions=["clipboard-read", "clipboard-write"])
    expect(page.locator("#entrant-count")).to_have_text("25")
    press(page, "Copy as text")
    expect(page.locator("#copy-standings")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").count("0 wins") == 25

    # Only the test turns the pages.
    page.clock.install(time=time.time())
    page.clock.pause_at(time.time() + 60)
    page.goto(f"{shared_site.url}{path}/screen")
    expect(page.locator("#shown-rows")).to_contain_text("(1 to ")
    seen = set()
    for _ in range(4):
        before = page.locator("#shown-rows").text_content()
        page.clock.fast_forward(8000)
        expect(page.locator("#shown-rows")).not_to_have_text(before)
        rows = page.locator("#entries tr:visible")
        expect(rows.last).to_be_in_viewport(ratio=0.9)
        seen |= {row.get_attribute("data-key") for row in rows.all()}
    assert seen == {player.id for player in entrants}
