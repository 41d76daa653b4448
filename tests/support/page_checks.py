"""What every page must pass, as a list of its faults."""

from tests.support.programs import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# Its preloading makes inline styles, which the content security policy refuses. It is quicker if it
# need not describe the elements that pass.
_AXE_FAULTS = """async () => (await axe.run({ preload: false, resultTypes: ["violations"] }))
    .violations.flatMap(({ id, impact, nodes }) =>
        nodes.map(({ target }) => [impact, `${id}: ${target}`]))"""
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_HELPERS = """
    const isShown = (one) => one.checkVisibility({ visibilityProperty: true })
        && !one.closest(".spoken, .table, [inert]");
    const ownText = (one) => [...one.childNodes]
        .map((node) => node.nodeType === Node.TEXT_NODE ? node.data.trim() : "").join("");
    const name = (one) => `${one.localName} “${
        (one.ariaLabel || one.textContent || one.name || "").trim().slice(0, 30)}”`;
"""
_SMALL_TEXT = f"""(least) => {{ {_HELPERS}
    const size = (one) => parseFloat(getComputedStyle(one).fontSize);
    return [...document.body.querySelectorAll("*")]
        .filter((one) => ownText(one) && size(one) > 0 && size(one) < least && isShown(one))
        .map((one) => `${{size(one)}} px text: ${{name(one)}}`);
}}"""
# As in WCAG, a link in a sentence is exempt. A field can also be tapped by its label.
_SMALL_TARGETS = f"""(least) => {{ {_HELPERS}
    const inSentence = (one) => getComputedStyle(one).display === "inline"
        && /\\p{{L}}/u.test(ownText(one.parentNode));
    return [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
        .filter((one) => isShown(one) && !inSentence(one))
        .map((one) => [one, (one.closest("label") ?? one).getBoundingClientRect()])
        .filter(([, {{ width, height }}]) => Math.round(Math.min(width, height)) < least)
        .map(([one, {{ width, height }}]) =>
            `${{Math.round(width)}}×${{Math.round(height)}} px target: ${{name(one)}}`);
}}"""


def accessibility_faults(page, *, only_serious=False):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate(_AXE_FAULTS)
    return [
        fault for impact, fault in found if impact in ("serious", "critical") or not only_serious
    ]


def sideways_scrolling(page):
    width = page.evaluate("document.documentElement.scrollWidth")
    return [f"it is {width} px wide"] if width > page.viewport_size["width"] else []


def sideways_scrolling_when_narrow(page):
    """At 320 px. The page then gets its own size back."""

    def resize(size):
        page.set_viewport_size(size)
        page.evaluate(_TWO_FRAMES)

    size = page.viewport_size
    resize(size | {"width": 320})
    found = sideways_scrolling(page)
    resize(size)
    return found


def small_text(page):
    return page.evaluate(_SMALL_TEXT, 12)


def small_targets(page):
    return page.evaluate(_SMALL_TARGETS, 44)
