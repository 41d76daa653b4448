"""What every page must pass, as a list of its faults."""

from tests.support.german import in_german
from tests.support.programs import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# Its preloading makes inline styles, which the content security policy refuses. It is quicker if it
# need not describe the elements that pass.
_AXE_FAULTS = """async () => (await axe.run({ preload: false, resultTypes: ["violations"] }))
    .violations.flatMap(({ id, impact, nodes }) =>
        nodes.map(({ target }) => [impact, `${id}: ${target}`]))"""
PHONE_SIZES = ((360, 640), (320, 640), (780, 360))
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_HELPERS = """
    const isShown = (one) => one.checkVisibility({ visibilityProperty: true })
        && !one.closest(".spoken, .table, [inert]");
    const ownText = (one) => [...one.childNodes]
        .map((node) => node.nodeType === Node.TEXT_NODE ? node.data.trim() : "").join("");
    const name = (one) => `${one.localName} “${
        (one.ariaLabel || one.textContent || one.name || "").trim().slice(0, 30)}”`;
"""
_CONTROLS = "a[href], button, input, select, textarea, summary"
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
    return [...document.querySelectorAll("{_CONTROLS}")]
        .filter((one) => isShown(one) && !inSentence(one))
        .map((one) => [one, (one.closest("label") ?? one).getBoundingClientRect()])
        .filter(([, {{ width, height }}]) => Math.round(Math.min(width, height)) < least)
        .map(([one, {{ width, height }}]) =>
            `${{Math.round(width)}}×${{Math.round(height)}} px target: ${{name(one)}}`);
}}"""
# A control must be whole and on top, at once or after such scrolling as a player can do. A main
# button must not need its panel to be scrolled, since nothing shows that a panel can be.
_OBSTRUCTED = f"""() => {{ {_HELPERS}
    const ancestors = (one) => one.parentElement
        ? [one.parentElement, ...ancestors(one.parentElement)] : [];
    const isPage = (one) => one === document.body || one === document.documentElement;

    function cutText(control) {{
        if (control.matches("input, select, textarea")) return;
        const box = control.getBoundingClientRect();
        const walker = document.createTreeWalker(control, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) {{
            const parent = walker.currentNode.parentElement, range = new Range();
            // A name can be of any length, and may end in an ellipsis.
            if (!isShown(parent) || parent.closest("bdi, [dir=auto]")) continue;
            range.selectNode(walker.currentNode);
            const text = range.getBoundingClientRect(), around = parent.getBoundingClientRect();
            const boxes = getComputedStyle(parent).overflowX === "visible" ? [box] : [box, around];
            const sticksOut = ({{ left, right }}) => text.left < left - 1 || text.right > right + 1;
            if (text.width && around.width > 1 && boxes.some(sticksOut)) return "its text is cut";
        }}
    }}

    function inTheWay(control) {{
        const isInline = getComputedStyle(control).display === "inline";
        const box = isInline ? [...control.getClientRects()].find(({{ width }}) => width)
            : control.getBoundingClientRect();
        if (!box || box.height > innerHeight / 2) return;
        // A link in a line of text can be tapped in its padding, which its neighbours overlap.
        const edges = isInline ? [] : [[0.5, 0.1], [0.5, 0.9], [0.1, 0.5], [0.9, 0.5]];
        for (const [x, y] of [[0.5, 0.5], ...edges]) {{
            const top = document.elementsFromPoint(box.x + x * box.width, box.y + y * box.height)
                .find((one) => !one.closest(".page-notices"));
            if (!top || top.contains(control) && top !== control) return "clipped";
            // The player can put a game's result away, and whatever they have unfolded.
            if (top.closest("#ending, details[open]")?.contains(control) === false) return;
            const isOwn = control.contains(top) || top.closest("label")?.control === control;
            if (!isOwn) return `covered by ${{name(top)}}`;
        }}
    }}

    function afterScrolling(control) {{
        const before = ancestors(control).map((one) => [one, one.scrollLeft, one.scrollTop]);
        control.scrollIntoView({{ block: "center", inline: "nearest", behavior: "instant" }});
        let fault = inTheWay(control);
        for (const [one, left, top] of before) {{
            const {{ overflowX, overflowY }} = getComputedStyle(one);
            const axes = [[one.scrollLeft - left, overflowX], [one.scrollTop - top, overflowY]];
            for (const [moved, overflow] of axes) {{
                const isMain = control.matches(".primary") && !isPage(one);
                if (moved && (overflow === "hidden" || isMain)) fault = "clipped";
            }}
            // The page stays where it is, since the next controls are probably in view there.
            if (!isPage(one)) one.scrollTo({{ left, top, behavior: "instant" }});
        }}
        return fault;
    }}

    const layer = [...document.querySelectorAll(":modal, :popover-open")].at(-1) ?? document;
    const start = {{ left: scrollX, top: scrollY, behavior: "instant" }};
    const faults = [...layer.querySelectorAll("{_CONTROLS}")]
        .filter((one) => isShown(one) && getComputedStyle(one).pointerEvents !== "none")
        .filter((one) => one.offsetWidth > 1 && !one.closest(".page-notices"))
        .map((one) => [one, cutText(one) ?? (inTheWay(one) && afterScrolling(one))])
        .filter(([, fault]) => fault)
        .map(([one, fault]) => `${{name(one)}}: ${{fault}}`);
    scrollTo(start);
    return faults;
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


def obstructed_controls(page):
    """Only a fault that lasts is one: a page may still be laying itself out."""
    found = page.evaluate(_OBSTRUCTED)
    if found:
        page.evaluate(_TWO_FRAMES)
        still = page.evaluate(_OBSTRUCTED)
        found = [fault for fault in found if fault in still]
    return found


def faults_on_phones(page):
    """In German, whose words are the longest. The page then gets its own size and words back."""
    own, found = page.viewport_size, []
    with in_german(page):
        for width, height in PHONE_SIZES:
            resize(page, {"width": width, "height": height})
            faults = sideways_scrolling(page) + obstructed_controls(page)
            found += [f"in German at {width}×{height}, {fault}" for fault in faults]
    resize(page, own)
    return found


def resize(page, size):
    if size != page.viewport_size:
        page.set_viewport_size(size)
        page.evaluate(_TWO_FRAMES)


def small_text(page):
    return page.evaluate(_SMALL_TEXT, 12)


def small_targets(page):
    return page.evaluate(_SMALL_TARGETS, 44)
