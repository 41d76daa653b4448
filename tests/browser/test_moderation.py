import pytest
from PIL import Image
from playwright.sync_api import expect

from games import solver
from tests.support import page_checks
from tests.support.admin import log_in, open_first_case, rule
from tests.support.site import PASSWORD, Site
from tests.support.table import PHONE, board_on, drag, press


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as running:
        yield running
        assert "Traceback" not in running.output()


@pytest.fixture
def moderator(site, visit):
    """A volunteer with an account of their own, and no superuser anywhere."""
    page = visit(f"{site.url}/account")
    page.get_by_label("Your name").fill("Volunteer")
    page.get_by_label("New password").fill(PASSWORD)
    page.locator("#sign-up").get_by_label("Show password").check()
    expect(page.get_by_label("New password")).to_have_attribute("type", "text")
    press(page, "Make an account")
    press(page, "Sign out")
    expect(page.get_by_text("You are signed out.")).to_be_visible()
    site.manage("moderator", "volunteer")
    page.goto(f"{site.url}/admin/")
    log_in(page, "Volunteer")
    return page


def start_daily(site, visit, name):
    page = visit(f"{site.url}/daily/attempt")
    press(page, "Start my attempt")
    board_on(page)
    table = page.url
    page.locator("#whoami").click()
    page.get_by_label("Your name").fill(name)
    press(page, "Change name only")
    expect(page.get_by_text("Your name is changed")).to_be_visible()
    page.goto(table)
    return page


def test_from_report_to_ruling_to_appeal_to_reversal(site, visit, moderator):
    player = start_daily(site, visit, "Åse")
    drag(player, *solver.solve(board_on(player)).line.moves)
    expect(player.locator("#placing")).to_contain_text("Rank 1 of 1")
    board, month = (visit(f"{site.url}/leaderboards{tab}") for tab in ("", "/season"))

    def expect_on_the_boards(*names):
        for page in (board, month):
            expect(page.locator("#board .name")).to_have_text(list(names))

    expect_on_the_boards("Åse")

    reporter = visit(f"{site.url}/leaderboards", **PHONE)
    reporter.get_by_title("Replay").click()
    reporter.get_by_role("link", name="Report this game").click()
    reporter.get_by_label("What is wrong?").fill("Too <b>good</b>")
    press(reporter, "Send report")
    expect(reporter.locator("#reports")).to_contain_text("Waiting for a moderator")
    expect_on_the_boards("Åse")

    open_first_case(moderator, site)
    expect(moderator.get_by_text("Too <b>good</b>")).to_be_visible()
    expect(moderator.get_by_text("you will then have no ranked attempt")).to_be_visible()
    press(moderator, "Give up my attempt and show the cards")
    expect(moderator.frame_locator("iframe").locator("[data-card]")).to_have_count(52)
    press(moderator, "Verify again")
    expect(moderator.get_by_text("the log is valid")).to_be_visible()
    expect(moderator.frame_locator("iframe").locator("[data-card]")).to_have_count(52)
    expect(moderator.locator("iframe")).not_to_be_focused()
    rule(moderator, "Strike the result", "A solver's line")
    expect_on_the_boards()
    reporter.goto(site.url)
    reporter.get_by_role("link", name="Inbox 1").click()
    expect(reporter.locator("#reports")).to_contain_text("has acted on it")

    expect(player.locator("#placing")).to_contain_text("struck this result: A solver's line")
    player.get_by_role("link", name="Inbox").click()
    player.get_by_label("Why is it wrong?").fill("I found it myself")
    press(player, "Appeal")
    expect(player.locator("#rulings")).to_contain_text("waiting for a moderator")
    expect(player.get_by_role("button", name="Appeal")).to_have_count(0)
    expect_on_the_boards()

    open_first_case(moderator, site)
    expect(moderator.get_by_text("I found it myself")).to_be_visible()
    rule(moderator, "Grant the appeal", "I believe you")
    expect_on_the_boards("Åse")
    player.reload()
    expect(player.locator("#rulings")).to_contain_text("I believe you")
    reporter.reload()
    expect(reporter.locator("#reports")).to_contain_text("later reversed")


def test_a_rename_shows_on_open_pages_and_a_suspension_ends_play(site, visit, moderator):
    long_name = "W" * 32
    player, standings = start_daily(site, visit, long_name), visit(f"{site.url}/daily")
    expect(standings.locator("#playing .name")).to_have_text([long_name])
    site.guest().post(f"/games/{player.url.rpartition('/')[2]}/reports", reason="The name")
    moderator.goto(f"{site.url}/admin/moderation/case/")
    for width in (360, 1280):
        moderator.set_viewport_size({"width": width, "height": 800})
        for cell in moderator.locator("#result_list tbody :is(th, td)").all():
            expect(cell).to_be_in_viewport(ratio=0.99)
    open_first_case(moderator, site)
    case = moderator.url
    moderator.get_by_label("New name").fill("Polite Name")
    rule(moderator, "Rename", "It offends")
    expect(standings.locator("#playing .name")).to_have_text(["Polite Name"])
    moderator.goto(case)
    rule(moderator, "Suspend", "Once too often")
    player.wait_for_url("**/inbox")
    expect(player.locator("#rulings")).to_contain_text("Once too often")


def test_an_admin_gives_the_site_a_long_name_and_a_photo_as_its_logo(site, visit, tmp_path):
    Image.effect_noise((2000, 1500), 64).convert("RGB").save(photo := tmp_path / "photo.jpg")
    assert photo.stat().st_size > 10**6
    site.make_admin("Ann")
    page = visit(f"{site.url}/admin/")
    log_in(page, "Ann")
    page.get_by_role("link", name="Name the site").click()
    page.get_by_label("Name:").fill(name := "Wednesday Whist and FreeCell Fellowship")
    page.get_by_label("Pick a colour").fill("#ffff00")
    expect(page.get_by_label("Accent colour")).to_have_value("#ffff00")
    page.get_by_label("New logo").set_input_files(photo)
    expect(page.locator("#id_new_logo:valid")).to_be_attached()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("The settings are saved")).to_be_visible()

    page.goto(f"{site.url}/how-to-play")
    logo = page.get_by_role("link", name=name).locator("img")
    expect(logo).to_have_js_property("naturalWidth", 64)
    expect(page.locator(".masthead")).to_have_css("background-color", "rgb(64, 64, 0)")
    for width in (320, 800, 1280):
        page.set_viewport_size({"width": width, "height": 700})
        assert not page_checks.sideways_scrolling(page)
        expect(page.locator(".whoami")).to_be_in_viewport(ratio=1)
        own_name = page.locator(".whoami > :last-child")
        assert own_name.evaluate("shown => shown.scrollWidth <= shown.clientWidth")
