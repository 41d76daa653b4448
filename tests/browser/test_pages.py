"""Every page, on a laptop in the light theme and on a phone in the dark one."""

import pytest
from playwright.sync_api import expect

from games.rules import deal
from tests.support import page_checks
from tests.support.scripts import import_modules
from tests.support.site import Client, Site
from tests.support.table import PHONE, board_on, press
from tests.support.tour import tour

BACKGROUND = "getComputedStyle(document.body).backgroundColor"


@pytest.mark.parametrize(
    ("theme", "device"), [("light", {}), ("dark", PHONE)], ids=["laptop-light", "phone-dark"]
)
def test_every_page_is_accessible_fits_its_screen_and_loads_nothing_from_elsewhere(
    visit, expected_errors, tmp_path, theme, device
):
    if not page_checks.AXE.exists():
        pytest.skip("axe-core is not installed: run npm ci")
    expected_errors.extend(["status of 404", "status of 400", "WebSocket connection"])
    faults, requests = {}, set()
    with Site(tmp_path) as site:
        page = visit("about:blank", color_scheme=theme, **device)
        page.on("request", lambda request: requests.add(request.url))
        for name in tour(site, page):
            # The admin is Django's design, and is for moderators at a desk.
            is_admin = "/admin/" in page.url
            found = page_checks.accessibility_faults(page, only_serious=is_admin)
            found += page_checks.sideways_scrolling(page)
            if not is_admin:
                found += page_checks.small_text(page)
            if device is PHONE and not is_admin:
                found += page_checks.small_targets(page) + page_checks.faults_on_phones(page)
            elif device is PHONE:
                page_checks.resize(page, PHONE["viewport"] | {"width": 320})
                found += page_checks.sideways_scrolling(page)
            for fault in found:
                faults.setdefault(fault, name)
    assert not faults, "\n".join(f"{name}: {fault}" for fault, name in faults.items())
    assert {url for url in requests if not url.startswith((site.url, "data:"))} == set()


def test_the_checks_find_what_they_look_for(visit):
    page = visit("about:blank", **PHONE)
    page.set_content("""<meta name="viewport" content="width=device-width">
        <p style="width: 400px; font-size: 11px">Tiny <a href="/">in a sentence</a></p>
        <a href="/" style="display: block; width: 43px; height: 44px">Low</a>""")
    assert page_checks.sideways_scrolling(page) == ["it is 408 px wide"]
    page.evaluate("document.querySelector('p').style.width = '330px'")
    assert page_checks.sideways_scrolling(page) == []
    assert page_checks.faults_on_phones(page) == ["in German at 320×640, it is 338 px wide"]
    assert page_checks.small_text(page)[0] == "11 px text: p “Tiny in a sentence”"
    assert page_checks.small_targets(page) == ["43×44 px target: a “Low”"]


def test_the_check_finds_controls_that_are_clipped_or_covered_and_no_others(visit):
    page = visit("about:blank", **PHONE)
    page.set_content("""<meta name="viewport" content="width=device-width">
        <style>button { display: block; height: 44px; font: 16px monospace }</style>
        <style>div { height: 30px }</style>
        <button style="width: 7ch; padding: 0; overflow: hidden">Watch</button>
        <div style="overflow: hidden"><button>One</button></div>
        <div style="overflow: auto; height: 60px"><button>Two</button><button>Three</button></div>
        <div style="overflow: auto"><button class="primary">Four</button></div>
        <button style="position: fixed; top: 340px; right: 0">Five</button>
        <p style="height: 900px"></p><button>Six</button><p></p><button>Seven</button>
        <div style="position: fixed; inset: auto 0 0; width: 200px">Bar</div>""")
    always = ["button “One”: clipped", "button “Four”: clipped"]
    under_the_bar = "button “Seven”: covered by div “Bar”"
    assert page_checks.obstructed_controls(page) == [*always, under_the_bar]
    found = page_checks.faults_on_phones(page)
    assert "in German at 320×640, button “Zuschauen”: its text is cut" in found
    sideways = [fault for fault in found if "Five" in fault]
    assert sideways == ["in German at 780×360, button “Five”: clipped"]
    assert page.get_by_role("button").first.text_content() == "Watch"
    assert (page.viewport_size, page.evaluate("scrollY")) == (PHONE["viewport"], 0)


def test_a_time_left_is_in_words_until_its_last_hour(visit, shared_site):
    page = visit(shared_site.url)
    import_modules(page, "race/time-left")
    minutes = [0.5, 59.9, 60, 119, 40 * 60 + 36, 70 * 60]
    texts = page.evaluate("(all) => all.map((one) => js.timeLeftText(one * 60_000))", minutes)
    assert texts == ["0:30", "59:54", "60 minutes", "119 minutes", "41 hours", "3 days"]


def test_a_chosen_theme_is_there_before_the_page_is_and_reaches_other_tabs(visit, shared_site):
    page = visit(shared_site.url, color_scheme="light")
    other_tab = page.context.new_page()
    other_tab.goto(f"{shared_site.url}/fair-play")
    light = page.evaluate(BACKGROUND)
    press(page, "More")
    page.get_by_label("Dark").check()
    dark = page.evaluate(BACKGROUND)
    assert dark != light
    expect(other_tab.locator("body")).to_have_css("background-color", dark)

    page.add_init_script("""new MutationObserver(() => {
        if (document.body) window.firstTheme ??= document.documentElement.dataset.theme;
    }).observe(document, { childList: true, subtree: true })""")
    page.reload()
    assert page.evaluate("firstTheme") == "dark"
    press(page, "More")
    expect(page.get_by_label("Dark")).to_be_checked()
    page.get_by_label("System").check()
    assert page.evaluate(BACKGROUND) == light


def test_one_tap_on_the_home_pages_cards_plays_them_with_no_bar_over_the_table(visit, shared_site):
    page = visit(shared_site.url, **PHONE)
    bar = page.get_by_role("navigation", name="Site")
    box = bar.bounding_box()
    assert box["y"] + box["height"] == pytest.approx(PHONE["viewport"]["height"])
    shown = board_on(page, "#play-now")
    page.locator("#play-now").tap()
    page.wait_for_url("**/games/*")
    assert board_on(page) == shown == deal(1)
    expect(bar.get_by_role("button", name="Play menu")).to_be_hidden()


def test_a_name_stays_text_in_the_live_standings(visit, shared_site):
    name = "<img src=x>&amp;"
    page = visit(f"{shared_site.url}/daily")
    token = shared_site.visitor().post("/players", name=name).json()["token"]
    Client(shared_site, {"Authorization": f"Bearer {token}"}).post("/daily/attempt")
    expect(page.locator("#playing").get_by_role("link", name=name, exact=True)).to_be_visible()
