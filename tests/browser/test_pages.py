"""Every page, in both themes and at both sizes."""

import pytest
from playwright.sync_api import expect

from tests.support.programs import ROOT
from tests.support.site import Client, Site
from tests.support.table import PHONE
from tests.support.tour import tour

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# Its preloading makes inline styles, which the content security policy refuses.
FAULTS = """async () => (await axe.run({ preload: false })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
def test_no_page_has_an_accessibility_problem_or_loads_from_elsewhere(
    visit, expected_errors, tmp_path, theme, device
):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run npm ci")
    expected_errors.extend(["status of 404", "WebSocket connection"])
    faults, requests = {}, set()
    with Site(tmp_path) as site:
        page = visit("about:blank", color_scheme=theme, **device)
        page.on("request", lambda request: requests.add(request.url))
        for name in tour(site, page):
            page.evaluate(AXE.read_text())
            found = page.evaluate(FAULTS)
            if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
                found.append("it scrolls sideways")
            if found:
                faults[name] = found
    assert faults == {}
    assert {url for url in requests if not url.startswith((site.url, "data:"))} == set()


def test_a_name_stays_text_in_the_live_standings(visit, shared_site):
    name = "<img src=x>&amp;"
    page = visit(f"{shared_site.url}/daily")
    token = shared_site.visitor().post("/players", name=name).json()["token"]
    Client(shared_site, {"Authorization": f"Bearer {token}"}).post("/daily/attempt")
    expect(page.locator("#playing").get_by_role("link", name=name, exact=True)).to_be_visible()
