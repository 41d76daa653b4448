import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games import notation, solver
from games.rules import Card, Line, Move, deal, find_variant, take_turn
from tests.support.cases import BOARDS, DEAL, HARD_DEAL, LOSING_MOVE, LOSS, WIN
from tests.support.programs import eventually
from tests.support.table import (
    PHONE,
    board_on,
    boxes,
    choose,
    drag,
    drag_by_finger,
    grip,
    keys_for,
    press,
    resign,
    swipe,
)

LINE = Line(deal(HARD_DEAL), tuple(LOSS[:LOSING_MOVE]))
*_, LAST_WINNABLE, LOST = LINE.boards()
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def expect_judgement(page, title):
    expect(page.locator("#judgement-title")).to_have_text(title)
    expect(page.locator("#judgement")).to_have_attribute("aria-busy", "false")


def listed(page):
    return {box["move"]: box["verdict"] for box in boxes(page, "#legal-moves button")}


def expect_listed(page, verdicts):
    """The list is drawn a frame after the cards."""
    eventually(lambda: listed(page) == {move.card + move.to: verdicts[move] for move in verdicts})


def from_menu(page, name):
    if page.locator("#actions").is_hidden():
        page.locator("#more-actions").click()
    press(page, name)


def copied(page, button):
    from_menu(page, button)
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def in_editor(page, selector):
    box = boxes(page, f"#editor-table {selector}")[0]
    return box["x"] + box["width"] / 2, box["y"] + 6


@pytest.mark.parametrize("device", [PHONE, {}], ids=["phone", "desktop"])
def test_a_pasted_board_is_analysed_edited_and_shared(visit, shared_site, expected_errors, device):
    expected_errors.append("status of 400")
    page, text = (
        visit(f"{shared_site.url}/analysis", **device, **CLIPBOARD),
        notation.write_board(LOST),
    )
    page.locator("#board").fill(text.replace("KH", "QS"))
    press(page, "Analyse the board")
    expect(page.get_by_role("alert")).to_contain_text("KH is missing")
    expect(page.locator("#board")).to_have_value(text.replace("KH", "QS"))
    page.locator("#board").fill(text)
    press(page, "Analyse the board")
    expect_judgement(page, "Not winnable")
    assert board_on(page) == LOST
    expect_listed(page, dict.fromkeys(solver.distinct_moves(LOST), "unwinnable"))

    # No rule allows this: the losing move's card goes back to where it lay.
    press(page, "Edit")
    card = LOSS[LOSING_MOVE - 1].card
    x, y = in_editor(page, f'[data-place="{LAST_WINNABLE.find(card)[0]}"]')
    path = [in_editor(page, f'[data-card="{card}"]'), (x, y), (x, y + 250)]
    if device:
        swipe(page, *path)
    else:
        page.mouse.move(*path[0])
        page.mouse.down()
        for point in path[1:]:
            page.mouse.move(*point)
        page.mouse.up()
    with page.expect_navigation():
        press(page, "Analyse")
    expect_judgement(page, "Winnable")
    assert board_on(page) == LAST_WINNABLE
    judged = solver.judge(LAST_WINNABLE).moves
    expect_listed(page, {move: judged[move].verdict for move in judged})
    expect(page.get_by_role("button", name="ten of diamonds to a cell: loses")).to_be_attached()

    best = next(move for move in judged if judged[move].verdict == "winnable")
    (drag_by_finger if device else drag)(page, best)
    after = take_turn(LAST_WINNABLE, best).board
    friend = visit(copied(page, "Copy link"), **device)
    assert board_on(friend) == after
    expect_judgement(friend, "Winnable")
    expect(page.get_by_role("button", name="Copied")).to_have_count(0)
    assert copied(page, "Copy as text") == notation.write_board(after)
    from_menu(friend, "Play on from here")
    friend.wait_for_url("**/games/*")
    assert board_on(friend) == after


def test_a_replay_opens_at_its_move_and_tried_lines_stay_as_branches(table):
    page = table(HARD_DEAL)
    drag(page, *LINE.moves)
    resign(page)
    expect(page.locator("#replay")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    press(page, "Analyse")
    expect_judgement(page, "Winnable")
    assert board_on(page) == LAST_WINNABLE

    page.mouse.move(*grip(page, LINE.moves[-1].card))
    page.mouse.down()
    page.mouse.move(5, 300)
    badge = page.locator('#table [data-place="d"] .badge')
    expect(badge).to_have_attribute("data-verdict", "unwinnable")
    page.mouse.move(*grip(page, LINE.moves[-1].card))
    page.mouse.up()

    page.keyboard.press("i")
    saved = board_on(page)
    expect(page.locator("#tried-lines .branch button")).to_have_count(1)
    page.wait_for_url(lambda url: "#tree=" in url)
    page.reload()
    assert board_on(page) == saved
    page.get_by_role("button", name="4. ten of diamonds").click()
    expect_judgement(page, "Not winnable")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#tried-lines [data-verdict=unwinnable]")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    assert board_on(page) == LOST
    page.keyboard.press("Delete")
    expect(page.locator("#tried-lines .branch")).to_have_count(0)
    page.keyboard.press("End")
    assert board_on(page) == saved


def test_the_best_line_wins_and_a_link_holds_moves_with_and_without_autoplay(visit, shared_site):
    moves = "-".join(move.card + move.to for move in WIN[:-2])
    page = visit(f"{shared_site.url}/analysis?deal={DEAL}&moves={moves}", **CLIPBOARD)
    expect(page.locator("#judgement")).to_contain_text("proved shortest")
    press(page, "Best line")
    expect_judgement(page, "Won")
    assert board_on(page).won

    page.goto(f"{shared_site.url}/analysis?deal={DEAL}&moves={moves}-{WIN[-2].card}{WIN[-2].to}")
    choose(page, "Auto-play safe cards", False)
    for key in keys_for(BOARDS[-2], WIN[-1]):
        page.keyboard.press(key)
    link = copied(page, "Copy link")
    assert "autoplay=off" in link
    assert board_on(visit(link)) == take_turn(BOARDS[-2], WIN[-1], autoplay=False).board


def test_the_editor_works_by_keys_and_taps_and_changes_the_variant(visit, shared_site):
    page = visit(f"{shared_site.url}/analysis?deal=1#edit", **PHONE, **CLIPBOARD)
    start = board_on(page, "#editor-table")
    first, second, *others = start.columns
    for key in ("ArrowUp", "Enter", "b", "2", "b"):
        page.keyboard.press(key)
    columns = ((*first[:-2], first[-1]), (*second[:-1], first[-2]), *others)
    edited = replace(start, columns=columns, cells=(None, second[-1], None, None))
    assert board_on(page, "#editor-table") == edited

    page.touchscreen.tap(*in_editor(page, '[data-card="3C"]'))
    page.touchscreen.tap(*in_editor(page, '[data-place="h"]'))
    assert board_on(page, "#editor-table").home == (3, 0, 0, 0)
    press(page, "Undo")
    page.touchscreen.tap(*in_editor(page, '[data-card="AS"]'))
    page.touchscreen.tap(*in_editor(page, f'[data-card="{first[0]}"]'))
    assert board_on(page, "#editor-table").columns[0][:3] == (first[0], Card("AS"), first[1])

    variant = find_variant("7x1")
    page.get_by_label("Variant").select_option(variant.key)
    refitted = board_on(page, "#editor-table", variant)
    with page.expect_navigation():
        press(page, "Analyse")
    assert notation.read_board(copied(page, "Copy as text")) == refitted


def test_the_board_plays_on_offline_and_is_judged_when_it_is_back(visit, shared_site, outage):
    page = visit(f"{shared_site.url}/analysis?deal={HARD_DEAL}")
    expect_judgement(page, "Winnable")
    page.context.set_offline(True)
    drag(page, *LINE.moves)
    expect(page.locator("#judgement")).to_contain_text("needs a connection")
    eventually(lambda: set(listed(page).values()) == {"unknown"})
    page.context.set_offline(False)
    expect_judgement(page, "Not winnable")


def test_a_tab_that_was_open_before_a_ranked_game_gives_no_help(visit, shared_site):
    page = visit(f"{shared_site.url}/analysis?deal=1")
    expect_judgement(page, "Winnable")
    game = page.context.new_page()
    game.goto(f"{shared_site.url}/solo")
    press(game, "Deal and start")
    dealt = board_on(game)
    key = "freecell:" + "-".join(map("".join, dealt.columns)) + "----"
    # As if the board had been copied into the open tab, which has only its socket to ask.
    page.evaluate(
        """(board) => {
            const { send } = WebSocket.prototype;
            WebSocket.prototype.send = function (text) {
                send.call(this, JSON.stringify({ ...JSON.parse(text), board }));
            };
            dispatchEvent(new Event("focus"));
        }""",
        key,
    )
    drag(page, Move("6S", "a"))
    expect(page.locator("#judgement")).to_contain_text(re.compile("Sealed.*ranked game"))


def test_a_link_keeps_every_branch_and_says_when_it_is_damaged(visit, shared_site):
    page = visit(f"{shared_site.url}/analysis?deal=1&moves=6Sa-6Db-9Cc&at=1", **CLIPBOARD)
    board_on(page)
    drag(page, Move("3D", "b"))
    choose(page, "Auto-play safe cards", False)
    drag(page, Move("2C", "c"))
    page.keyboard.press("Home")
    drag(page, Move("TC", "a"), Move("7D", "b"))
    page.keyboard.press("ArrowLeft")
    buttons = page.locator("#tried-lines button")
    expect(buttons).to_have_count(7)
    link, lines = copied(page, "Copy link"), buttons.all_inner_texts()
    friend = visit(link)
    expect(friend.locator("#tried-lines button")).to_have_text(lines, use_inner_text=True)
    assert board_on(friend) == board_on(page)
    for each in (page, friend):
        each.get_by_role("button", name="3. two of clubs").click()
    assert board_on(friend) == board_on(page)
    assert board_on(friend).cards_home == 0

    for damaged in (link[:-12], link.replace("#tree=6Sa", "#tree=KSa")):
        # Otherwise the last page's seven moves would pass for those of the page that is loading.
        friend.goto("about:blank")
        friend.goto(link)
        expect(friend.locator("#tried-lines button")).to_have_count(7)
        friend.goto(damaged)
        expect(friend.locator("#link-fault")).to_contain_text("cut off or damaged")
        expect(friend.locator("#tried-lines button")).to_have_count(2)


def test_a_line_too_long_for_the_query_is_kept_and_one_too_long_for_a_link_says_so(
    visit, shared_site
):
    def open_with(count):
        moves = "-".join("6S" + "ab"[number % 2] for number in range(count))
        tree = f"#tree={moves}&at={count}&last={count}"
        return visit(f"{shared_site.url}/analysis?deal=1{tree}", **CLIPBOARD)

    page = open_with(1001)
    expect(visit(copied(page, "Copy link")).locator("#tried-lines button")).to_have_count(1001)
    expect(page.locator("#link-fault")).to_be_hidden()
    page = open_with(4100)
    expect(page.locator("#link-fault")).to_contain_text("too long for a link")
    assert board_on(visit(copied(page, "Copy link"))) == board_on(page)
