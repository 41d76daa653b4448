import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from games.rules import deal
from tests.support.programs import PATIENCE_S, require
from tests.support.site import Site
from tests.support.table import QUIET, board_on

expect.set_options(timeout=PATIENCE_S * 1000)


# Playwright keeps an event loop running, which must be gone before any other kind of test.
@pytest.fixture(scope="module")
def chromium():
    # The headless shell opens a page with a third of the full browser's CPU time.
    program = shutil.which("chromium-headless-shell") or require("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("browser-site")) as running:
        yield running


@pytest.fixture
def sites(tmp_path, postgresql, redis):
    """Two servers of one site."""
    settings = {"DATABASE_URL": postgresql.new_database(migrated=True), "REDIS_URL": redis.url}
    with Site(tmp_path, **settings) as one, Site(tmp_path, **settings) as two:
        yield one, two
    assert "Traceback" not in one.output() + two.output()


@pytest.fixture
def expected_errors():
    """Texts of the console errors that a test causes on purpose, such as a refused request's."""
    return []


@pytest.fixture
def visit(chromium, expected_errors):
    """Opens a URL as a new person. Any script error or blocked load fails the test."""
    contexts, problems = [], []

    def note(message):
        if message.type == "error" and not any(text in message.text for text in expected_errors):
            problems.append((message.location["url"], message.text))

    def new_person(url, **options):
        # A service worker would fetch the offline page's files for each new person.
        defaults = {"reduced_motion": "reduce", "service_workers": "block"}
        context = chromium.new_context(**defaults | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_S * 1000)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("console", note)
        page = context.new_page()
        page.goto(url)
        return page

    yield new_person
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def outage(expected_errors):
    """For a test that stops its site, or cuts the way to it, while a page is open."""
    expected_errors.extend(["WebSocket connection", "net::ERR_"])


@pytest.fixture
def table(visit, shared_site):
    def open_deal(number, site=shared_site, **options):
        page = visit(f"{site.url}/deals/{number}", **options)
        page.wait_for_url("**/games/*")
        assert board_on(page) == deal(number)
        return page

    return open_deal
