import signal

import pytest
from playwright.sync_api import expect

from tests.support.boards import winning_moves
from tests.support.network import Relay
from tests.support.programs import eventually
from tests.support.table import PHONE, board_on, drag, game_id, press, read_board, wait_until_saved

pytestmark = pytest.mark.usefixtures("outage")


@pytest.fixture
def browse(visit):
    """Opens a URL as a guest of `Site.browser`."""

    def open_as(player, site, path, **options):
        page = visit(f"{site.url}/robots.txt", **options)
        pairs = (pair.split("=") for pair in player.headers["Cookie"].split("; "))
        page.context.add_cookies([{"name": k, "value": v, "url": site.url} for k, v in pairs])
        page.goto(site.url + path)
        return page

    return open_as


def play_next(player, tournament_id, moves=None):
    """A win, or else so many moves and a resignation."""
    socket = player.join(player.post(f"/tournaments/{tournament_id}/next").json()["id"])
    line = winning_moves(socket.state)[:moves]
    if line:
        socket.play(line)
    if moves is not None:
        socket.ask({"type": "resign", "id": "r", "seq": len(line) + 1})
    socket.close()


def test_the_top_eight_play_a_knockout_with_a_live_final_while_a_server_is_killed(sites, browse):
    one, two = sites
    organiser, *in_browser = (one.browser() for _ in range(2))
    players = [*in_browser, *(one.guest() for _ in range(8))]
    club = organiser.post("/clubs", name="Night Owls", private=True).json()
    league = organiser.post("/leagues", name="Autumn", club=club["id"], rounds=2, deals=1).json()
    first_round = league["schedule"][0]["tournament"]
    for player in players:
        player.post(f"/clubs/{club['id']}/join", invite=club["invite"])
        player.id = player.get("/me").json()["id"]
    for player in players[:8]:
        play_next(player, first_round)
    play_next(players[8], first_round, moves=0)

    def ranked():
        """Once the table has the last game, and agrees with the round's standings."""
        of_round = organiser.get(f"/tournaments/{first_round}/standings").json()
        table = organiser.get(f"/leagues/{league['id']}/standings").json()
        ranks = [
            {e["player"]["id"]: e["rank"] for e in each["entries"]} for each in (of_round, table)
        ]
        return not of_round["provisional"] and ranks[0] == ranks[1] and list(ranks[1])

    *top_eight, last = eventually(ranked)
    assert last == players[8].id
    phone = browse(organiser, one, f"/knockouts/new?club={club['id']}", **PHONE)
    phone.get_by_label("Name", exact=True).fill("Winter cup")
    phone.get_by_label("Best of 1").check()
    phone.get_by_label("Hold the final live").check()
    press(phone, "Make the knockout")
    expect(phone.locator(".bracket-match")).to_have_count(7)
    cup = phone.url.removeprefix(one.url)

    def opened(number):
        def read():
            match = organiser.get(f"{cup}/matches/{number}").json()
            return (match["tournament"] or match["race"]) and match

        return eventually(read)

    seeded = [each["id"] for number in range(1, 5) for each in opened(number)["players"]]
    assert sorted(seeded) == sorted(top_eight)
    # The relay stands for a load balancer, which sends these to the second server while it is up.
    with Relay(two) as balancer:
        projector = browse(organiser, balancer, f"{cup}/broadcast")
        for number in range(1, 7):
            match = opened(number)
            ids = [each["id"] for each in match["players"]]
            winner, loser = (player for player in players if player.id in ids)
            play_next(winner, match["tournament"], moves=1)
            play_next(loser, match["tournament"], moves=0)
        expect(projector.locator(".bracket .has-won")).to_have_count(6)
        final = opened(7)
        [rival] = (p for p in players[1:] if p.id in [each["id"] for each in final["players"]])
        side = [each["id"] for each in final["players"]].index(players[0].id)
        name = final["players"][side]["name"]

        racer = browse(players[0], balancer, cup)
        racer.get_by_role("link", name="Go to my race").click()
        rival.post(f"/races/{final['race']}/join")
        press(projector, "Start the race")
        racer.wait_for_url("**/games/*")
        dealt, socket = board_on(racer), players[0].join(game_id(racer))
        moves, boards = winning_moves(socket.state), ".screen:nth-child({}) .table"
        socket.close()
        for at in (1, 2):
            eventually(lambda at=at: board_on(projector, boards.format(at)) == dealt)
        drag(racer, *moves[:3])
        two.stop(signal.SIGKILL)
        drag(racer, *moves[3:6])
        balancer.site = one
        wait_until_saved(racer)
        eventually(lambda: read_board(projector, boards.format(side + 1)) == read_board(racer))
        racers = organiser.get(f"/races/{final['race']}").json()["racers"]
        rival.join(racers[1 - side]["game"]["id"]).ask({"type": "resign", "id": "r", "seq": 1})
        players[0].join(game_id(racer)).play(moves[6:], first=7)
        expect(projector.locator("#gap")).to_have_text(f"{name} wins")
        for page in (projector, phone, racer):
            expect(page.locator("#champion")).to_have_text(f"{name} is the champion")
        expect(projector.locator("#champion")).to_be_visible()


def test_a_finalist_who_reaches_the_old_room_late_is_taken_to_the_next_race(sites, browse):
    site, _ = sites
    organiser, ann, bob = site.browser(), site.browser(), site.guest()
    club = organiser.post("/clubs", name="Larks").json()
    for player in (ann, bob):
        player.post(f"/clubs/{club['id']}/join")
    terms = {"club": club["id"], "players": [one.get("/me").json()["id"] for one in (ann, bob)]}
    cup = organiser.post("/knockouts", name="Cup", live_final=True, **terms).json()
    match = f"{cup['url']}/matches/1"
    first = f"/races/{eventually(lambda: organiser.get(match).json()['race'])}"
    desk = browse(organiser, site, match, **PHONE)
    states = desk.locator("#attendance [data-player]")
    expect(states).to_have_text(["Not in the room"] * 2)
    for player in (ann, bob):
        player.post(f"{first}/join")
    expect(states).to_have_text(["In the room"] * 2)
    press(desk, "Start the race")

    game = eventually(lambda: organiser.get(first).json()["racers"][0]["game"])
    bobs = organiser.get(first).json()["racers"][1]["game"]
    bob.join(bobs["id"]).ask({"type": "resign", "id": "r", "seq": 1})
    socket = ann.join(game["id"])
    socket.play(winning_moves(socket.state))
    second = eventually(lambda: organiser.get(first).json()["rematch"])
    phone = browse(ann, site, first, **PHONE)
    phone.wait_for_url(f"**/races/{second}")
    expect(phone.locator("#match")).to_contain_text("Race 2")
    expect(phone.locator(".scoreboard-wins")).to_have_text("1 – 0")
    expect(phone.locator("#invitation")).to_contain_text("An organiser starts the race")
    expect(desk.locator(".scoreboard-wins")).to_have_text("1 – 0")
    expect(states).to_have_text(["In the room"] * 2)
