"""Passkeys, adoption, single sign-on and what follows an account, in real browsers."""

import re

from playwright.sync_api import expect

from tests.support.cases import DEAL, WIN
from tests.support.programs import eventually
from tests.support.sign_on import running_provider
from tests.support.site import PASSWORD, Site
from tests.support.table import PHONE, board_on, drag, game_id, press, wait_until_saved

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def sign_up(page, name):
    page.locator("#sign-up [name=name]").fill(name)
    page.locator("#sign-up [name=password]").fill(PASSWORD)
    press(page, "Make an account")
    expect(page.locator("#devices")).to_be_visible()


def sign_in(page, site, name):
    page.goto(f"{site.url}/sign-in")
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#whoami")).to_have_text(name)


def test_a_guest_keeps_their_games_with_a_passkey_and_it_signs_them_in(visit, shared_site):
    url = f"http://localhost:{shared_site.port}"
    page = visit(f"{url}/deals/{DEAL}", **PHONE)
    page.wait_for_url("**/games/*")
    game, devtools = game_id(page), page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    added = devtools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})
    page.goto(f"{url}/account")
    page.locator("#sign-up [name=name]").fill("Keyed")
    press(page, "Keep them with a passkey")
    expect(page.get_by_text("Your passkey signs you in")).to_be_visible()
    assert shared_site.visitor().get(f"/games/{game}").json()["player"]["name"] == "Keyed"

    page.goto(f"{url}/account")
    press(page, "Add a passkey")
    expect(page.get_by_text("has your passkey already")).to_be_visible()
    press(page, "Remove")
    expect(page.get_by_text("your only way to sign in")).to_be_visible()
    press(page, "Sign out")
    expect(page.get_by_text("You are signed out.")).to_be_visible()
    page.goto(f"{url}/sign-in")
    devtools.send("WebAuthn.setResponseOverrideBits", added | {"isBogusSignature": True})
    press(page, "Use a passkey")
    expect(page.get_by_text("was not accepted here")).to_be_visible()
    devtools.send("WebAuthn.setResponseOverrideBits", added)
    press(page, "Use a passkey")
    expect(page.locator("#whoami")).to_have_text("Keyed")


def test_a_phones_guest_joins_a_laptops_account_in_mid_game_and_gets_its_settings(
    visit, table, shared_site
):
    laptop = visit(f"{shared_site.url}/account")
    sign_up(laptop, "Both")
    laptop.goto(f"{shared_site.url}/deals/2")
    board_on(laptop)
    press(laptop, "Settings")
    with laptop.expect_response("**/account/settings"):
        laptop.locator("dialog [name=theme][value=dark]").check(force=True)

    playing = table(DEAL, **PHONE)
    drag(playing, *WIN[:3])
    wait_until_saved(playing)
    game = game_id(playing)
    sign_in(phone := playing.context.new_page(), shared_site, "Both")
    expect(phone.get_by_text("is in your account now")).to_be_visible()
    expect(phone.locator("html")).to_have_attribute("data-theme", "dark")
    playing.close()
    phone.goto(f"{shared_site.url}/games/{game}")
    board_on(phone)
    drag(phone, *WIN[3:5])
    stored = eventually(
        lambda: (now := shared_site.visitor().get(f"/games/{game}").json())["seq"] == 5 and now
    )
    assert stored["player"]["name"] == "Both"

    laptop.goto(f"{shared_site.url}/account")
    press(laptop, "Sign it out")
    expect(phone.locator("#connection")).to_have_text("Signed out")


def test_on_a_members_only_site_a_link_leads_through_single_sign_on_to_a_game(visit, tmp_path):
    with (
        running_provider() as provider,
        Site(tmp_path, FREECELL_MEMBERS_ONLY="on", **provider.settings) as site,
    ):
        provider.add_user("cy", name="Cy Young", email="cy@example.org")
        page = visit(f"{site.url}/deals/{DEAL}")
        # The provider's page has a style sheet on the internet.
        page.route(re.compile("^https://"), lambda route: route.fulfill(content_type="text/css"))
        expect(page.get_by_text("This site is for members")).to_be_visible()
        press(page, "Use single sign-on")
        page.locator("input[name=sub]").fill("cy")
        page.keyboard.press("Enter")
        page.wait_for_url("**/games/*")
        board_on(page)
        drag(page, *WIN[:2])
        wait_until_saved(page)
        expect(page.locator("#whoami")).to_have_text("Cy Young")
        assert site.visitor().get(f"/games/{game_id(page)}").status_code == 401
        page.close()
