"""Every variant's table, at the sizes that a phone and a laptop leave for it."""

import pytest

from games.rules import Line, Move, all_variants, deal, find_variant
from tests.support.scripts import add_table_root, as_json, import_modules
from tests.support.table import board_on

PORTRAIT, LANDSCAPE, LAPTOP = (360, 425), (464, 360), (1011, 668)
TALL_PHONE = (390, 580)

# The longest column possible is the dealt one, ending in a king, with a run down to the ace on it.
MEASURE = """([keys, width, height, largePrint]) => keys.map((key) => {
    const variant = js.findVariant(key);
    const slots = new js.Slots(variant);
    const layout = new js.Layout(slots, width, height, largePrint);
    const { cardWidth, cardHeight } = layout;
    const dealt = Math.ceil(52 / variant.columns);
    const boxes = slots.all.map((slot) => {
        const size = slots.isColumn(slot) ? dealt + 12 : 1;
        const { x, y } = layout.corner(slot);
        const bottom = layout.spot(slot, size - 1, size).y + cardHeight;
        return { slot, x, y, right: x + cardWidth, bottom };
    });
    const overlap = (a, b) => a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;
    const corners = ({ x, y, right, bottom }) => [[x + 1, y + 1], [right - 1, bottom - 1]];
    return {
        key,
        cardWidth,
        rankPx: layout.spot(slots.firstColumn, 0, dealt).index,
        stripPx: layout.spot(slots.firstColumn, 1, dealt).y - layout.columnsTop,
        dealtBottom: layout.spot(slots.firstColumn, dealt - 1, dealt).y + cardHeight,
        rowsLineUp: layout.spot(slots.firstColumn, 3, dealt).y
            === layout.spot(slots.firstColumn, 3, dealt + 2).y,
        traysOverlap: layout.trays[0]?.left + layout.trays[0]?.width > layout.trays[1].left,
        outside: boxes.some((box) => box.x < 0 || box.right > width || box.bottom > height),
        overlapping: boxes.some((a) => boxes.some((b) => a !== b && overlap(a, b))),
        missed: boxes.some((box) => corners(box).some((at) => layout.slotAt(...at) !== box.slot)),
    };
})"""

SHOW = """(board) => {
    window.drawn ??= new js.Table(root, js.findVariant());
    drawn.show(board);
}"""


@pytest.fixture
def page(visit, shared_site):
    page = visit(f"{shared_site.url}/how-to-play")
    import_modules(page, "variants", "table/table", "table/slots", "table/layout")
    return page


@pytest.mark.parametrize("large_print", [False, True])
def test_every_layout_fits_is_readable_and_can_be_hit(page, large_print):
    keys = [variant.key for variant in all_variants()]
    for size, min_width, min_rank in [
        (PORTRAIT, 26, 17),
        (TALL_PHONE, 28, 19),
        (LANDSCAPE, 32, 17),
        (LAPTOP, 64, 21),
    ]:
        faulty = [
            table
            for table in page.evaluate(MEASURE, [keys, *size, large_print])
            if table["outside"]
            or table["overlapping"]
            or table["missed"]
            or table["traysOverlap"]
            or not table["rowsLineUp"]
            or table["cardWidth"] < min_width
            or table["rankPx"] < min_rank
        ]
        assert faulty == []


def test_on_a_tall_phone_the_dealt_cards_use_the_height(page):
    variants = list(all_variants())
    tables = page.evaluate(MEASURE, [[variant.key for variant in variants], *TALL_PHONE, False])
    for variant, table in zip(variants, tables, strict=True):
        # More columns are shorter, and a card's height is limited by its width.
        share = 0.7 if variant.columns <= 8 else 0.6 if variant.columns <= 10 else 0.5
        assert table["dealtBottom"] >= share * TALL_PHONE[1], table
        assert table["stripPx"] >= 44 or variant.columns < 8, table


def test_one_table_draws_boards_of_one_variant_after_another(page):
    add_table_root(page)
    for key in ["10x2", "4x8", "eight-off", "freecell"]:
        variant = find_variant(key)
        start = deal(3, variant)
        to_last_cell = Move(start.columns[-1][-1], variant.cell_places[-1], variant)
        board = Line(start, (to_last_cell,), autoplay=False).boards()[-1]
        page.evaluate(SHOW, as_json(board))
        assert board_on(page, variant=variant) == board
