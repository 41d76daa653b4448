"""What a browser keeps of a player who has signed out."""

import pytest
from playwright.sync_api import expect

from tests.support.cases import DEAL, WIN
from tests.support.network import Relay
from tests.support.programs import eventually
from tests.support.site import PASSWORD
from tests.support.table import drag, game_id, press

pytestmark = pytest.mark.usefixtures("outage")


@pytest.fixture
def network(shared_site):
    with Relay(shared_site) as relay:
        yield relay


@pytest.fixture
def stranded(table, network):
    """A table with two moves that it could not send."""
    page = table(DEAL, network)
    expect(page.locator("#connection")).to_have_text("Connected")
    page.evaluate("localStorage.settings = '{}'")
    network.cut_sockets()
    drag(page, *WIN[:2])
    page.on("dialog", lambda leaving: leaving.accept())
    return page


def account_page(table, network, name=None):
    page = table.context.new_page()
    page.goto(f"{network.url}/account")
    if name:
        page.locator("#sign-up [name=name]").fill(name)
        page.locator("#sign-up [name=password]").fill(PASSWORD)
        press(page, "Make an account")
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    return page


def assert_nothing_is_left(page, table):
    expect(page.locator("#page-notices")).to_contain_text("have been removed")
    expect(table.locator("#game")).not_to_have_attribute("data-role", "player")
    assert set(page.evaluate("Object.keys(localStorage)")) <= {"settings", "tips shown"}
    assert page.evaluate("localStorage.settings")


def test_signing_out_asks_before_it_drops_waiting_moves_and_leaves_nothing(stranded, network):
    page = account_page(stranded, network, "Leaver")
    page.evaluate("Object.assign(localStorage, { light: '1', 'local freecell:1': '{}' })")
    with page.expect_event("dialog") as asked:
        press(page, "Sign out")
    assert "have not been saved" in asked.value.message
    asked.value.dismiss()
    assert f"outbox {game_id(stranded)}" in page.evaluate("Object.keys(localStorage)")

    page.once("dialog", lambda question: question.accept())
    press(page, "Sign out")
    expect(page.get_by_text("You are signed out.")).to_be_visible()
    assert_nothing_is_left(page, stranded)


def test_signing_out_first_sends_the_moves_that_it_can(stranded, network, shared_site):
    game, page = game_id(stranded), account_page(stranded, network, "Sender")
    stranded.close()
    page.on("dialog", lambda question: pytest.fail(question.message))
    network.sockets_cut = False
    press(page, "Sign out")
    expect(page.get_by_text("You are signed out.")).to_be_visible()
    assert eventually(lambda: shared_site.visitor().get(f"/games/{game}").json()["seq"]) == 2


def test_deleting_an_account_leaves_nothing(stranded, network):
    page = account_page(stranded, network)
    page.locator("#deletion summary").click()
    page.locator("[name=sure]").check()
    press(page, "Delete my account")
    assert_nothing_is_left(page, stranded)


def test_a_guest_who_signs_in_as_someone_else_leaves_nothing(stranded, network, shared_site):
    shared_site.make_admin("Other")
    page = stranded.context.new_page()
    page.goto(f"{network.url}/sign-in")
    page.locator("[name=username]").fill("Other")
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_label("That guest was someone else").check()
    page.once("dialog", lambda question: question.accept())
    press(page, "Sign in")
    assert_nothing_is_left(page, stranded)
