"""The table and the game link, used directly as a page's script would use them."""

import pytest

from games.rules import deal
from tests.support.cases import DEAL, WIN
from tests.support.scripts import add_table_root, as_json, import_modules
from tests.support.table import PHONE, board_on, boxes, drag, keys_for, press, stored_types

# The table never shows the move, so each input that is still listening reports it.
MAKE_TABLE = """([name, board]) => {
    window.table = new js.Table(root, board.variant);
    table.show(board);
    const move = ({ card }) => (window.moves ??= []).push(`${name} ${card}`);
    const announcer = { say() {} };
    const input = new js.MoveInput(table, { mayPlay: () => true, move, refuse() {} }, announcer);
    new js.PointerInput(table, input);
    new js.KeyboardInput(table, input, announcer);
}"""

PLAY_WITHOUT_A_SOCKET = """([layout, move]) => {
    window.WebSocket = undefined;
    const game = { id: "g", status: "playing", elapsed_ms: 0, autoplay: false, deal: null };
    const state = { type: "state", game, layout, events: [] };
    const sent = [];
    let deliver;
    const connect = (onFrame) => {
        deliver = onFrame;
        return { send: (frame) => sent.push(frame), close: () => sent.push("closed") };
    };
    const link = new js.GameLink(state, { onChange() {} }, true, connect);
    deliver(state);
    link.act({ type: "move", ...move });
    const pending = [link.pending.length];
    deliver({ type: "events", game, events: [{ ...sent[0], type: "moved", auto: [] }] });
    pending.push(link.pending.length);
    link.close();
    return { sent, pending, confirmed: link.confirmed.position.move };
}"""


@pytest.fixture
def page(visit, shared_site):
    return visit(f"{shared_site.url}/how-to-play")


def test_a_destroyed_table_leaves_nothing_behind_and_can_be_made_again(page):
    import_modules(page, "table/table", "table/move-input", "table/pointer", "table/keyboard")
    add_table_root(page)
    board, move = deal(DEAL), WIN[0]
    empty = page.evaluate("root.cloneNode().outerHTML")
    page.evaluate(MAKE_TABLE, ["old", as_json(board)])
    page.keyboard.press("ArrowRight")
    width = page.evaluate("(window.old = table).layout.cardWidth")
    page.evaluate("old.destroy(), root.removeAttribute('style')")
    assert page.evaluate("root.outerHTML") == empty

    page.evaluate(MAKE_TABLE, ["new", as_json(board)])
    page.set_viewport_size({"width": 500, "height": 600})
    page.wait_for_function("(width) => table.layout.cardWidth < width", arg=width)
    assert page.evaluate("old.layout.cardWidth") == width
    assert board_on(page) == board
    drag(page, move)
    for key in keys_for(board, move):
        page.keyboard.press(key)
    assert page.evaluate("moves") == [f"new {move.card}"] * 2


def test_a_game_link_plays_over_any_transport(page):
    import_modules(page, "net/game-link")
    move = {"card": str(WIN[0].card), "to": WIN[0].to}
    played = page.evaluate(PLAY_WITHOUT_A_SOCKET, [as_json(deal(DEAL))["columns"], move])
    command, closed = played["sent"]
    assert command.pop("at_ms") >= 0
    assert command == {"type": "move", "seq": 1, "id": command["id"], **move}
    assert (played["pending"], played["confirmed"], closed) == ([1, 0], move, "closed")


def test_a_double_tap_on_a_dialogs_button_does_not_reach_the_card_under_it(table, shared_site):
    page = table(DEAL, **PHONE)
    press(page, "Resign")
    [card] = boxes(page, f'[data-card="{deal(DEAL).columns[3][-1]}"]')
    point = card["x"] + card["width"] / 2, card["y"] + card["height"] / 2
    # Where a dialog's buttons are depends on its text, so this one is put over a playable card.
    page.locator("dialog[open] button:not(#resign-confirm)").evaluate(
        """(button, [x, y]) => Object.assign(button.style,
            { position: "fixed", left: `${x - 20}px`, top: `${y - 20}px` })""",
        point,
    )
    device = page.context.new_cdp_session(page)
    start = page.evaluate("Date.now() / 1000")

    def tap(after_s):
        for kind, points in [
            ("touchStart", [dict(zip("xy", point, strict=True))]),
            ("touchEnd", []),
        ]:
            event = {"type": kind, "touchPoints": points, "timestamp": start + after_s}
            device.send("Input.dispatchTouchEvent", event)

    tap(0)
    page.get_by_role("dialog").wait_for(state="hidden")
    tap(0.2)
    assert stored_types(shared_site, page) == []
    tap(1)
    assert stored_types(shared_site, page) == ["moved"]
