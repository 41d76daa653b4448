"""The table in a slowed Chromium: `make bench-table`. It exits 1 if a target is missed.

It needs the full `chromium`, which it runs headless with no GPU. A script wins three deals with
animation on, and lets the cards land before it aims. The laptop is 1366 × 768, and the phone 360 ×
640.

Each figure is the Event Timing duration of a press, key or tap: from the input to the next frame.
The browser does not time a pointer's movement. Runs differ by one or two of its 8 ms steps.

The first load is every byte of `/daily/attempt` up to the dealt cards, headers included, with an
empty cache.
"""

import shutil
import sys
import tempfile
import time
from functools import partial
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from games import rules, solver
from tests.support.programs import eventually
from tests.support.site import Site
from tests.support.table import (
    PHONE,
    QUIET,
    board_on,
    grip,
    keys_for,
    middle,
    wait_until_saved,
)

SLOWDOWN = 4
DEALS = range(1, 4)
# Four inputs per move, at four moves per second.
INPUT_GAP_S = 1 / 16
LAPTOP = {"viewport": {"width": 1366, "height": 768}}

# The browser reports only events of 16 ms or more, so the others are counted apart.
OBSERVE = """window.slow = new Map();
    window.interactionsBefore = performance.interactionCount;
    new PerformanceObserver((list) => {
        for (const { interactionId: id, duration } of list.getEntries()) {
            if (id) slow.set(id, Math.max(duration, slow.get(id) ?? 0));
        }
    }).observe({ type: "event", durationThreshold: 16 });"""
DURATIONS = """[...slow.values(),
    ...Array(performance.interactionCount - interactionsBefore - slow.size).fill(16)]"""


def by_drag(page, board, move):
    (x, y), (to_x, to_y) = grip(page, move.card), middle(page, move.to)
    page.mouse.move(x, y)
    yield page.mouse.down
    yield lambda: page.mouse.move((x + to_x) / 2, (y + to_y) / 2)
    yield lambda: page.mouse.move(to_x, to_y)
    yield page.mouse.up


def by_keys(page, board, move):
    for key in keys_for(board, move):
        yield partial(page.keyboard.down, key)
        yield partial(page.keyboard.up, key)


def by_taps(page, board, move):
    for x, y in (grip(page, move.card), middle(page, move.to)):
        yield partial(touch, page, "touchStart", [{"x": x, "y": y}])
        yield partial(touch, page, "touchEnd", [])


def touch(page, kind, points):
    page.device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def input_to_paint(browser, site, name, play, device):
    durations = []
    for number in DEALS:
        context = browser.new_context(**device)
        context.add_init_script("""localStorage.settings = '{"tap": "select"}'""")
        page = context.new_page()
        page.goto(f"{site.url}/deals/{number}")
        page.wait_for_url("**/games/*")
        line = solver.solve(board_on(page)).line
        page.device = context.new_cdp_session(page)
        page.device.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.evaluate(OBSERVE)
        for board, move in zip(line.boards(), line.moves, strict=False):
            # The script aims at where a card is, so it must let a cascade land.
            while page.evaluate("document.querySelector('.flying') !== null"):
                time.sleep(INPUT_GAP_S)
            for act in list(play(page, board, move)):
                time.sleep(INPUT_GAP_S)
                act()
            time.sleep(2 * INPUT_GAP_S)
        wait_until_saved(page)
        assert page.locator("#ending-title").text_content() == "Solved!"
        durations += page.evaluate(DURATIONS)
        context.close()
    p95 = quantiles(durations, n=20)[-1]
    figures = f"{p95:.0f} ms at the 95th percentile, median {median(durations):.0f}"
    return (
        f"input to paint, {name}",
        f"{figures} ({len(durations)} inputs)",
        "within 32 ms",
        p95 <= 32,
    )


def first_load(browser, site):
    context = browser.new_context(**LAPTOP)
    page, sizes = context.new_page(), []
    network = context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    page.goto(f"{site.url}/daily/attempt")
    page.click("#start-button")
    assert len(board_on(page).columns) == rules.FREECELL.columns
    page.wait_for_load_state("networkidle")
    context.close()
    figures = f"{sum(sizes) / 1000:.0f} KB"
    return "the play page's first load", figures, "under 150 KB", sum(sizes) < 150_000


def main():
    if (program := shutil.which("chromium")) is None:
        sys.exit("chromium is not installed")
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as driver:
        # The solver would take a core for the first seconds.
        eventually(lambda: site.visitor().get("/daily").json()["par"], seconds=120)
        browser = driver.chromium.launch(executable_path=program, args=QUIET)
        rows = [
            input_to_paint(browser, site, "drags on a laptop", by_drag, LAPTOP),
            input_to_paint(browser, site, "keys on a laptop", by_keys, LAPTOP),
            input_to_paint(browser, site, "taps on a phone", by_taps, PHONE),
            first_load(browser, site),
        ]
    print("| measure | figure | target |\n|---|---|---|")
    for measure, figures, target, met in rows:
        print(f"| {measure} | {figures} | {'met' if met else 'MISSED'}: {target} |")
    sys.exit(not all(met for *_, met in rows))


if __name__ == "__main__":
    main()
