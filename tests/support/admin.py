"""Working in the admin, in a browser."""

from playwright.sync_api import expect

from tests.support.site import PASSWORD
from tests.support.table import press


def log_in(page, name):
    page.get_by_label("Name or e-mail").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    press(page, "Sign in")
    page.wait_for_url("**/admin/")


def open_first_case(page, site):
    page.goto(f"{site.url}/admin/")
    page.get_by_role("link", name="Open the queue").click()
    page.locator("#result_list tbody a").first.click()
    page.get_by_label("Reason").wait_for()


def rule(page, button, reason):
    page.get_by_label("Reason").fill(reason)
    press(page, button)
    expect(page.get_by_text("1 of 1 selected")).to_be_visible()
