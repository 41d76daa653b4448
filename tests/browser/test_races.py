import re
import signal
from datetime import datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from frontend.races.changes import changes_frame
from games import solver
from games.rules import Move, deal
from tests.support.cases import BOARDS, DEAL, WIN
from tests.support.programs import eventually
from tests.support.scripts import import_modules
from tests.support.site import Client, Site
from tests.support.table import (
    PHONE,
    board_on,
    drag,
    drag_by_finger,
    game_id,
    press,
    resign,
    wait_until_saved,
)
from tests.support.variants import SEAHAVEN

pytestmark = pytest.mark.usefixtures("outage")


@pytest.fixture
def own_site(tmp_path, request):
    with Site(tmp_path, FREECELL_RACE_COUNTDOWN=getattr(request, "param", "2")) as site:
        yield site


def name_on(page):
    return page.locator("#whoami").text_content()


def headline(page):
    return page.locator("#room-headline")


def make_room(page, button):
    press(page, button)
    page.wait_for_url("**/races/*")
    return page.url


@pytest.mark.parametrize("own_site", ["6"], indirect=True, ids=["a countdown to look at"])
def test_three_players_race_a_fourth_watches_and_all_go_on_to_the_rematch(own_site, visit):
    host = visit(f"{own_site.url}/races")
    link = make_room(host, "Make a room")
    expect(host.get_by_role("button", name="Start")).to_be_disabled()
    quitter, phone, watcher = visit(link), visit(link, **PHONE), visit(link)
    for page in (quitter, phone):
        press(page, "Join")
        expect(page.get_by_role("button", name="Leave")).to_be_visible()
    names = [name_on(page) for page in (host, quitter, phone)]
    expect(watcher.locator("#racers .name")).to_have_text(names)
    expect(host.locator("#room-watching")).to_have_text("1 watching")
    opened = []
    quitter.on("websocket", lambda socket: opened.append(socket.url))
    host.get_by_role("button", name="Start").dblclick()
    expect(headline(watcher)).to_contain_text("Starting in")
    expect(phone.locator("[data-card]")).to_have_count(0)

    line = solver.solve(board_on(host)).line
    assert board_on(quitter) == board_on(phone) == line.start
    half = next(count for count, board in enumerate(line.boards()) if board.cards_home > 2)
    drag(host, *line.moves[:half])
    home = str(line.boards()[half].cards_home)
    expect(phone.locator("#lanes li").first).to_have_text(names[0] + home)
    expect(watcher.locator(".screen")).to_have_count(3)
    hosts_screen = f'.screen[data-game="{host.url.rpartition("/")[2]}"]'
    assert eventually(lambda: board_on(watcher, hosts_screen) == line.boards()[half])
    wait_until_saved(host)
    host.reload()
    assert board_on(host) == line.boards()[half]

    # Only a racer who has scored is on the podium.
    drag(quitter, *line.moves[:half])
    wait_until_saved(quitter)
    assert opened == [link.replace("http", "ws").replace("/races/", "/ws/v1/races/") + "/game"]
    resign(quitter)
    expect(quitter.locator(".screen [data-card]")).to_have_count(3 * 52)
    drag_by_finger(phone, *line.moves)
    drag(host, *line.moves[half:])
    everyone = (host, quitter, phone, watcher)
    for page in everyone:
        expect(headline(page)).to_have_text(f"{names[2]} wins")
        expect(page.locator("#podium a")).to_have_text([names[2], names[0], names[1]])
    expect(watcher.locator("#race-plot path[class^=series]")).to_have_count(3)
    replay = visit(own_site.url + watcher.locator("#podium a").first.get_attribute("href"))
    assert board_on(replay) == line.start

    press(quitter, "Rematch")
    for page in everyone:
        expect(headline(page)).to_have_text("Waiting for the start")
        assert page.url == quitter.url != link
    expect(watcher.locator("#racers .name")).to_have_text(names)
    press(quitter, "Start")
    assert board_on(phone) == board_on(host) != line.start
    assert "Traceback" not in own_site.output()


def test_a_daily_race_counts_on_the_days_leaderboard_and_stays_sealed_to_others(own_site, visit):
    host = visit(f"{own_site.url}/daily")
    host.get_by_role("link", name="Race it with friends").click()
    link = make_room(host, "Make a daily room")
    friend, unsure, early = visit(link), visit(link), visit(f"{own_site.url}/daily/attempt")
    press(early, "Start my attempt")
    board_on(early)
    resign(early)
    wait_until_saved(early)
    early.goto(link)
    expect(early.locator("#invitation")).to_contain_text("you can only watch")
    expect(early.locator("#press-join")).to_be_hidden()
    for page, button in [(friend, "I’m ready"), (unsure, "I’m ready"), (unsure, "Not ready")]:
        press(page, button)
    expect(unsure.get_by_role("button", name="I’m ready")).to_be_visible()
    press(host, "Start, with my attempt")

    line = solver.solve(board_on(host)).line
    for page in (early, unsure):
        expect(page.locator(".screen-note")).to_have_text([re.compile("^Sealed until")] * 2)
    drag(friend, *line.moves)
    expect(unsure.locator("#racers tr").first).to_contain_text(name_on(friend))
    expect(unsure.locator("[data-card]")).to_have_count(0)
    drag(host, *line.moves)
    expect(headline(host)).to_have_text(f"{name_on(friend)} wins")
    unsure.goto(f"{own_site.url}/daily")
    expect(unsure.locator("#leaders .name")).to_have_text([name_on(friend), name_on(host)])

    # Their attempt is still theirs, and the friends' games are now its ghosts.
    unsure.get_by_role("link", name="Play today’s deal").click()
    press(unsure, "Start my attempt")
    expect(unsure.locator("#lanes-title")).to_have_text("Ghosts of earlier wins")
    expect(unsure.locator("#lanes bdi")).to_have_text(
        [f"Leader: {name_on(friend)}", f"Median: {name_on(host)}"]
    )


def test_race_now_offers_a_real_ghost_or_none_and_starts_when_a_rival_comes(own_site, visit):
    page = visit(f"{own_site.url}/races")
    press(page, "Race now")
    expect(page.locator("#press-computer")).to_be_visible()
    expect(page.locator("#press-ghosts")).to_have_count(0)
    recorded = own_site.guest()
    recorded.join(recorded.practise(DEAL)).play(WIN)
    eventually(lambda: recorded.get(f"/deals/{DEAL}/leaderboard").json()["total"])
    page.reload()
    press(page, "Race a ghost")
    assert board_on(page) == deal(DEAL)
    expect(page.locator("#lanes progress")).to_have_attribute("value", "52")
    resign(page)
    expect(page.locator("#splits")).to_contain_text("Splits against")

    pages = [page, visit(own_site.url)]
    for racer in pages:
        racer.goto(f"{own_site.url}/races")
        press(racer, "Race now")
    expect(page.locator("#count-racers")).to_have_text("2 racers")
    assert board_on(pages[0]) == board_on(pages[1])
    resign(page)
    press(page, "Race again")
    expect(headline(page)).to_have_text("Waiting for a rival")
    expect(page.locator(".rating-note")).to_contain_text("a rating needs an account")


def test_a_lone_visitor_races_the_computer_from_the_lobby_and_beats_it(own_site, visit):
    page = visit("about:blank", **PHONE)
    page.clock.install()
    page.goto(f"{own_site.url}/races")
    press(page, "Race now")
    press(page, "Race the computer")
    moves = solver.solve(board_on(page)).line.moves
    expect(page.locator("#lanes-title")).to_have_text("Computer rivals · unrated")
    expect(page.locator("#lanes bdi")).to_have_text(["Fast", "Steady", "Slow"])
    expect(page.locator("#lanes [value='52']")).to_have_count(0)
    # Only the page's clock moves on, so the server still times a quick win.
    page.clock.fast_forward("30:00")
    expect(page.locator("#lanes [value='52']")).to_have_count(3)
    drag(page, *moves)
    expect(page.locator("#computer-result")).to_contain_text("You beat all three")
    won = game_id(page)
    press(page, "Race again")
    expect(page.locator("#lanes")).to_be_visible()
    assert game_id(page) != won


def test_the_watch_page_skips_sealed_games_and_moves_on_when_one_ends(own_site, visit):
    page = visit(f"{own_site.url}/watch")
    expect(page.get_by_text("The table is free")).to_be_visible()
    own_site.guest().post("/daily/attempt")
    expect(page.locator(".screen-note")).to_contain_text("Sealed until")
    leader, other = own_site.guest(), own_site.guest()
    socket = leader.join(leader.practise(DEAL))
    socket.play(WIN[:-1])
    assert eventually(lambda: board_on(page, "#channel") == BOARDS[-2])
    other.practise(1)
    expect(page.locator("#games tr")).to_have_count(3)
    socket.play(WIN[-1:], first=len(WIN))
    expect(page.locator(".screen-note")).to_have_text("Solved")
    expect(page.locator(".screen-note")).to_be_empty()
    eventually(lambda: board_on(page, "#channel") == deal(1))


def test_a_spectator_joins_in_the_middle_steps_back_and_returns_to_live(table, visit):
    player = table(DEAL)
    drag(player, *WIN[:5])
    wait_until_saved(player)
    page = visit(player.url)
    assert board_on(page) == BOARDS[5]
    for each in (page, player):
        expect(each.locator("#watching")).to_have_text("1 watching")
    press(player, "Undo")
    assert eventually(lambda: board_on(page) == BOARDS[4])
    page.get_by_label("Replay the game").fill("2")
    drag(player, *WIN[4:7])
    expect(page.get_by_label("Replay the game")).to_have_attribute("max", "9")
    assert board_on(page) == BOARDS[2]
    press(page, "Back to live")
    drag(player, WIN[7])
    assert eventually(lambda: board_on(page) == BOARDS[8])


def test_a_sealed_game_opens_by_itself_when_the_viewer_wins(shared_site, visit):
    theirs = shared_site.guest().post("/daily/attempt").json()["id"]
    own = visit(f"{shared_site.url}/daily/attempt")
    press(own, "Start my attempt")
    dealt, tab = board_on(own), own.context.new_page()
    tab.goto(f"{shared_site.url}/games/{theirs}")
    expect(tab.get_by_role("heading", name="Sealed")).to_be_visible()
    drag(own, *solver.solve(dealt).line.moves)
    assert board_on(tab) == dealt
    expect(tab.get_by_role("heading", name="Sealed")).to_be_hidden()


def test_a_daily_racer_who_comes_after_the_limit_is_led_to_their_running_attempt(own_site, visit):
    host = own_site.guest()
    race = f"/races/{host.post('/races', daily=True, time_limit_s=5).json()['id']}"
    page = visit(own_site.url + race)
    press(page, "I’m ready")
    expect(page.get_by_role("button", name="Not ready")).to_be_visible()
    host.post(f"{race}/start")
    board_on(page)
    page.goto("about:blank")
    eventually(lambda: host.get(race).json()["phase"] == "finished")
    page.goto(own_site.url + race)
    page.get_by_role("link", name="Continue my attempt").click()
    drag(page, *solver.solve(board_on(page)).line.moves)
    expect(page.locator("#placing")).to_contain_text("Rank 1 of 1")


def room_with_a_rival(site, visit, **options):
    """A page that has joined a room, the room's path, and its host, who holds its socket."""
    host = site.guest()
    race = f"/races/{host.post('/races', **options).json()['id']}"
    host.socket = host.connect(race)
    page = visit(site.url + race)
    press(page, "Join")
    expect(page.get_by_role("button", name="Leave")).to_be_visible()
    return page, race, host


def test_a_race_whose_limit_passes_in_an_outage_is_called_off_and_says_why(own_site, visit):
    page, race, host = room_with_a_rival(own_site, visit, time_limit_s=10)
    projector = visit(own_site.url + race)
    host.post(f"{race}/start")
    dealt = board_on(page)
    expect(headline(projector)).to_contain_text("left")
    own_site.stop(signal.SIGKILL)
    expect(headline(projector)).to_have_text("Reconnecting…")
    drag(page, *solver.solve(dealt).line.moves[:3])
    expect(page.locator("#lanes-title")).to_have_text("The race is over")
    own_site.start()
    for each in (projector, page):
        expect(headline(each)).to_have_text("Called off")
        expect(each.get_by_text("The server was down and could not take moves")).to_be_visible()
        expect(each.locator("#racers .rank")).to_have_text(["", ""])


def test_racers_who_are_tied_share_a_position_and_get_no_medal_for_nothing(shared_site, visit):
    page, race, host = room_with_a_rival(shared_site, visit)
    host.post(f"{race}/start")
    expect(page.locator("#lanes-title")).to_contain_text("Tied for place 1 of 2")
    game = host.get(race).json()["racers"][0]["game"]["id"]
    host.join(game).ask({"type": "resign", "id": "r", "seq": 1})
    resign(page)
    expect(headline(page)).to_have_text("Nobody finished")
    expect(page.locator("#podium li")).to_have_count(0)
    expect(page.locator("#racers .rank")).to_have_text(["", ""])


def test_a_friend_is_told_that_the_host_is_away_and_that_they_are_back(shared_site, visit):
    page, race, host = room_with_a_rival(shared_site, visit)
    host.socket.close()
    expect(headline(page)).to_have_text("The host is away")
    expect(page.locator("#racers tr").first).to_contain_text("host, away")
    expect(page.get_by_text("someone who has joined becomes the host")).to_be_visible()
    host.connect(race)
    expect(headline(page)).to_have_text("Waiting for the start")


def test_a_listed_room_of_another_variant_is_found_hosted_watched_and_won(shared_site, visit):
    host = visit(f"{shared_site.url}/races", timezone_id="Asia/Tokyo")
    form = host.locator("#make-room")
    form.get_by_label("Game").select_option("seahaven")
    form.get_by_text("Name, start time and who can join").click()
    form.get_by_label("Name", exact=True).fill("Seahaven <night>")
    start = datetime.now(ZoneInfo("Asia/Tokyo")) + timedelta(minutes=91)
    form.get_by_label("Start by itself at").fill(f"{start:%Y-%m-%dT%H:%M}")
    form.get_by_label("Show it in the list").check()
    link = make_room(host, "Make a room")
    expect(headline(host)).to_have_text(re.compile(r"Starts in (8|9)\d minutes"))

    watcher = visit(f"{shared_site.url}/races")
    watcher.get_by_role("link", name="Seahaven <night>").click()
    expect(watcher.locator(".eyebrow")).to_contain_text("Seahaven Towers")
    race, unwanted, rival = link.removeprefix(shared_site.url), *(shared_site.guest() for _ in "ab")
    for player in (unwanted, rival):
        player.post(f"{race}/join")
    host.on("dialog", lambda dialog: dialog.accept())
    host.locator(f'button[data-player="{unwanted.id}"]').click()
    expect(watcher.locator("#racers tr").nth(1)).to_have_attribute("data-key", rival.id)
    expect(watcher.locator("#racers tr")).to_have_count(2)

    press(host, "Start now")
    expect(watcher.locator(".screen [data-card]")).to_have_count(2 * 52)
    board = board_on(host, variant=SEAHAVEN)
    rivals_game = rival.get(race).json()["racers"][1]["game"]["id"]
    assert board_on(watcher, f'.screen[data-game="{rivals_game}"]', SEAHAVEN) == board
    drag(host, *solver.solve(board).line.moves)
    expect(host.locator("#race-place")).to_have_text("Place 1 in the race")
    expect(host.locator("#own-result")).to_have_text("Your place: 1 of 2.")


def test_the_page_rebuilds_each_state_of_a_race_from_its_changes(shared_site, visit):
    host, leaver, rival = (shared_site.guest() for _ in range(3))
    path = f"/races/{host.post('/races', allows_bots=True).json()['id']}"
    program = shared_site.visitor().post("/players", bot=True).json()["token"]
    bot = Client(shared_site, {"Authorization": f"Bearer {program}"})
    states = [host.get(path).json()]
    states += [player.post(f"{path}/join").json() for player in (leaver, bot, rival)]
    states += [leaver.post(f"{path}/leave").json(), host.post(f"{path}/start").json()]
    states.append(eventually(lambda: (race := host.get(path).json())["racers"][0]["game"] and race))
    for player, racer in zip((host, bot, rival), states[-1]["racers"], strict=True):
        socket = player.join(racer["game"]["id"])
        socket.play([Move(socket.state["layout"][0][-1], "a")])
        states.append(host.get(path).json())
        socket.ask({"type": "resign", "id": "r", "seq": 2})
    states.append(host.get(path).json())

    page = visit(shared_site.url)
    import_modules(page, "race/race-link")
    rebuilt = states[0]
    for before, after in pairwise(states):
        frame = changes_frame(before, after)
        rebuilt = page.evaluate("(both) => js.withChanges(...both)", [rebuilt, frame])
        for ours, theirs in zip(rebuilt["racers"], after["racers"], strict=True):
            if theirs["game"] and theirs["game"]["status"] == "playing":
                assert ours["game"]["elapsed_ms"] == -after["starts_in_ms"]
                ours["game"]["elapsed_ms"] = theirs["game"]["elapsed_ms"]
        assert rebuilt == after
    assert rebuilt["phase"] == "finished"
