"""A walk through every page of a new site, for the checks that all pages must pass."""

from playwright.sync_api import expect

from games import notation, solver
from games.puzzles.tasks import PuzzleKind
from games.rules import Line, Move, deal
from tests.support.admin import log_in, open_first_case, rule
from tests.support.boards import winning_moves
from tests.support.cases import DEAL, HARD_DEAL, LOSS, WIN
from tests.support.programs import eventually
from tests.support.puzzles import add_puzzles, task_of, wrong_move
from tests.support.site import PASSWORD
from tests.support.table import board_on, drag, press, resign, turn_light_on


def tour(site, page):
    """Yields a name whenever `page` shows something new."""
    for leg in (
        _as_a_visitor,
        _at_the_daily,
        _in_practice,
        _at_the_analysis_board,
        _at_a_puzzle,
        _in_a_race,
        _in_a_club,
        _in_a_tournament,
        _in_a_league,
        _among_friends,
        _in_a_challenge,
        _in_a_knockout,
        _with_an_account,
        _as_an_admin,
    ):
        yield from leg(site, page)


def _open(site, page, *paths):
    for path in paths:
        page.goto(site.url + path)
        yield path


def _as_a_visitor(site, page):
    yield from _open(site, page, "/", "/leaderboards", "/how-to-play", "/solo", "/races", "/watch")
    yield from _open(site, page, "/account", "/fair-play", "/deals/0", "/nowhere")
    yield from _open(site, page, "/privacy", "/rules")
    for menu in ("Compete menu", "More"):
        press(page, menu)
        yield menu
    rival = site.guest()
    yield from _open(site, page, f"/games/{rival.post('/daily/attempt').json()['id']}", "/daily")
    rival.join(rival.practise(DEAL)).play(WIN)
    yield from _open(site, page, "/solutions")
    solution = notation.write_solution(Line(deal(DEAL), tuple(WIN)), DEAL)
    page.get_by_label("standard notation").fill(solution)
    press(page, "Watch")
    board_on(page)
    yield "a pasted solution"
    yield from _open(site, page, "/api/v1/docs")
    yield from _open(site, page, "/offline", "/offline?number=0", f"/offline?number={DEAL}")
    resign(page)
    expect(page.locator("#local-next")).to_be_visible()
    yield "an offline game's result"


def _at_the_daily(site, page):
    eventually(lambda: site.visitor().get("/daily").json()["par"], seconds=120)
    yield from _open(site, page, "/daily/attempt")
    press(page, "Start my attempt")
    moves = solver.solve(board_on(page)).line.moves
    drag(page, *moves[:15])
    yield "a daily game"
    for button in ("Settings", "Game", "New game", "Restart", "Resign"):
        press(page, button)
        yield f"the {button} dialog"
        page.keyboard.press("Escape")
    page.keyboard.press("?")
    yield "the keys"
    page.keyboard.press("Escape")
    drag(page, *moves[15:])
    expect(page.locator("#placing")).to_contain_text("Rank 1")
    yield "a win"
    won = page.url
    page.locator("#ending-details summary").click()
    yield "a win's details"
    day = site.visitor().get("/daily").json()["date"]
    yield from _open(site, page, "/daily", f"/daily/{day}", f"/daily/{day}/solution")
    page.goto(f"{won}/review")
    expect(page.locator("#findings")).to_contain_text("Every move", timeout=120_000)
    page.locator("#every-move summary").click()
    yield "a win's review"
    page.goto(won.replace("/games/", "/beat/"))
    yield "a shared win"
    press(page, "Deal and start")
    resign(page)
    page.get_by_role("link", name="Compare").click()
    board_on(page, ".in-step section:first-child .table")
    yield "a comparison"
    cookies = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    page.goto(won.replace("/games/", "/beat/"))
    expect(page.locator("#opens")).to_be_visible()
    yield "a shared win under the seal"
    page.context.add_cookies(cookies)


def _in_practice(site, page):
    page.goto(f"{site.url}/deals/{DEAL}?variant=eight-off")
    page.locator("#reminder").wait_for()
    yield "a variant's table"
    page.locator("#variant").click()
    yield "a variant's rules"
    page.keyboard.press("Escape")
    press(page, "Pause")
    page.locator("#paused").wait_for()
    yield "a pause"
    page.goto(f"{site.url}/deals/{HARD_DEAL}")
    page.wait_for_url("**/games/*")
    board_on(page)
    turn_light_on(page)
    drag(page, *LOSS)
    expect(page.locator("#back-to-winnable")).to_be_visible()
    drag(page, Move("KH", "h"))
    yield "advice and a refusal"
    resign(page)
    expect(page.locator("#verdict")).to_contain_text("lost it")
    yield "a resigned game"
    page.keyboard.press("ArrowLeft")
    yield "a replay"
    page.goto(f"{page.url}/review")
    yield "a review"
    yield from _open(site, page, f"/deals/{DEAL}/leaderboard", "/leaderboards/solo")
    yield from _open(site, page, "/deals?near=1", "/positions", "/learn", "/")


def _at_the_analysis_board(site, page):
    yield from _open(site, page, "/analysis")
    page.goto(f"{site.url}/analysis?position=freecell:{HARD_DEAL}&moves=KHa-5C5-7Hb")
    board_on(page)
    drag(page, LOSS[3])
    press(page, "One step back")
    page.locator("#legal-moves .best").click()
    expect(page.locator("#judgement")).to_have_attribute("aria-busy", "false")
    yield "the analysis board"
    press(page, "Edit")
    yield "the position editor"


def _at_a_puzzle(site, page):
    add_puzzles(site)
    page.goto(f"{site.url}/puzzles/finish")
    board_on(page)
    yield "a puzzle"
    drag(page, wrong_move(task_of(PuzzleKind.FINISH)))
    expect(page.locator("#rating-change")).not_to_be_empty()
    yield "a wrong move in a puzzle"


def _in_a_race(site, page):
    page.goto(f"{site.url}/races")
    press(page, "Race now")
    expect(page.get_by_role("button", name="Race a ghost")).to_be_visible()
    yield "a public lobby"
    press(page, "Race a ghost")
    expect(page.locator("#lanes")).to_be_visible()
    yield "a ghost race"
    page.goto(f"{site.url}/races")
    press(page, "Race the computer")
    resign(page)
    expect(page.locator("#computer-result")).to_be_visible()
    yield "a race against the computer"

    page.goto(f"{site.url}/daily")
    page.get_by_role("link", name="Next daily race").click()
    expect(page.locator("#how-it-starts")).to_contain_text("It starts on")
    yield "a scheduled room"

    page.goto(f"{site.url}/races")
    page.locator("#daily-room > summary").click()
    page.locator("#make-room summary").click()
    yield "a room's options"
    press(page, "Make a room")
    page.wait_for_url("**/races/*")
    race, rivals = f"/races/{page.url.rpartition('/')[2]}", [site.guest() for _ in range(3)]
    for rival in rivals:
        rival.post(f"{race}/join")
    expect(page.locator("#racers tr")).to_have_count(4)
    yield "a lobby"
    press(page, "Start")
    expect(page.locator("#countdown")).to_be_visible()
    yield "a countdown"
    moves = solver.solve(board_on(page)).line.moves
    games = [racer["game"]["id"] for racer in site.visitor().get(race).json()["racers"][1:]]
    sockets = [rival.join(game) for rival, game in zip(rivals, games, strict=True)]
    for lead, socket in enumerate(sockets, 1):
        socket.play(moves[: lead * 9])
    drag(page, *moves[:10])
    expect(page.locator("#lanes li")).to_have_count(3)
    yield "a racer's table"
    resign(page)
    expect(page.locator("#wall .screen [data-card]")).to_have_count(4 * 52)
    yield "a race's boards"
    yield from _open(site, page, f"/games/{games[0]}")
    page.goto(f"{site.url}/watch")
    board_on(page, "#channel")
    yield "the channel"
    for lead, socket in enumerate(sockets, 1):
        socket.play(moves[lead * 9 :], first=lead * 9 + 1)
    page.goto(site.url + race)
    expect(page.locator("#race-plot path[class^=series]")).to_have_count(4)
    yield "a podium"


def _in_a_club(site, page):
    rival = site.guest()
    texts = {"name": "EarlyLarks1", "description": "Early games.", "rules": "1. **EarlyGames1**"}
    theirs = rival.post("/clubs", **texts, private=True).json()
    yield from _open(site, page, f"/clubs/{theirs['id']}?invite={theirs['invite']}")
    press(page, "Join the club")
    yield from _open(site, page, f"/clubs/{theirs['id']}/report", "/clubs")
    page.get_by_label("Name", exact=True).fill("NightOwls2")
    page.get_by_label("Private").check()
    press(page, "Make the club")
    link, _, invite = page.get_by_label("Invitation link").input_value().partition("?invite=")
    rival.post(f"{link.removeprefix(site.url)}/join", invite=invite)
    yield "a club"
    page.goto(f"{link}/roster")
    page.get_by_label("Names and e-mail addresses").fill("Ann1 <ann@example.org>\nBobLee2")
    press(page, "Make the invitations")
    yield "a roster"
    page.get_by_role("link", name="Link", exact=True).click()
    yield "a personal invitation"
    page.goto(f"{link}/members")
    page.get_by_text("Manage").click()
    yield "a club's members"
    page.goto(f"{link}/settings")
    yield "a club's settings"
    page.goto(f"{link}/announcements")
    page.get_by_label("Your announcement").fill("Early games.")
    press(page, "Send to all members")
    yield "a club's announcements"


def _in_a_tournament(site, page):
    page.goto(f"{site.url}/tournaments/new")
    page.get_by_label("Name", exact=True).fill("FridayCup3")
    page.get_by_text("More options").click()
    page.get_by_label("Repeat").select_option("monthly")
    page.get_by_label("Open to").select_option("named")
    yield "a new tournament"
    page.get_by_label("Open to").select_option("anyone")
    press(page, "Make the tournament")
    press(page, "Join and play")
    path = page.url.removeprefix(site.url).removesuffix("/play")
    yield "a tournament's start page"
    press(page, "Deal the cards")
    moves = solver.solve(board_on(page)).line.moves
    resign(page)
    expect(page.locator("#tournament-place")).to_contain_text("1 of 1")
    yield "a tournament game's result"
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#solution-opens")).to_be_visible()
    yield "a review under the seal"
    rival = site.guest()
    rival.join(rival.post(f"{path}/next").json()["id"]).play(moves)
    rival.post(f"{path}/next")
    for view in (f"{path}/screen", path):
        page.goto(site.url + view)
        expect(page.locator("#entries a, #wall .screen")).to_have_count(3)
        yield "a projector" if view != path else "a tournament"
    page.get_by_role("link", name="Other events and past winners").click()
    yield "a series"
    yield from _open(site, page, f"{path}/manage", f"{path}/evidence")
    yield from _open(site, page, "/tournaments")


def _in_a_league(site, page):
    yield from _open(site, page, "/leagues/new")
    page.locator(".link-list a").click()
    page.get_by_label("Name", exact=True).fill("WinterLeague4")
    page.get_by_label("Divisions").select_option("2")
    page.get_by_label("Handicaps").check()
    yield "a new league"
    press(page, "Make the league")
    expect(page.get_by_role("button", name="Save changes")).to_be_visible()
    yield "a league's players"
    path = page.url.removeprefix(site.url).removesuffix("/players")
    yield from _open(site, page, f"{path}/manage", f"{path}/rounds/2")
    page.goto(site.url + path)
    press(page, "Play this round")
    press(page, "Deal the cards")
    board_on(page)
    resign(page)
    expect(page.locator("#tournament-place")).to_contain_text("1 of 1")
    page.goto(f"{site.url}{path}?division=2")
    expect(page.locator("#table .mine")).to_contain_text("100")
    yield "a league"


def _among_friends(site, page):
    [entry] = site.visitor().get(f"/deals/{DEAL}/leaderboard").json()["entries"]
    name = entry["player"]["name"]
    page.goto(f"{site.url}/players?q={name}")
    press(page, "Follow")
    expect(page.locator("#followed")).to_contain_text(name)
    yield "a search for players"
    yield from _open(site, page, "/leaderboards/solo?following=true", "/")
    page.goto(f"{site.url}/players/{name}")
    page.get_by_label("Report or block").click()
    yield "another player's profile"


def _in_a_challenge(site, page):
    rival = site.guest()
    path = rival.post("/challenges").json()["url"]
    rival.join(rival.post(f"{path}/next").json()["id"]).ask({"type": "resign", "id": "r", "seq": 1})
    yield from _open(site, page, "/challenges/new", path, f"{path}/play")
    press(page, "Deal the cards")
    board_on(page)
    resign(page)
    expect(page.locator("#challenge-verdict")).to_be_visible()
    yield from _open(site, page, path)
    press(page, "Rematch")
    yield from _open(site, page, "/challenges", "/inbox/mail")


def _in_a_knockout(site, page):
    page.goto(f"{site.url}/clubs")
    page.get_by_label("Name", exact=True).fill("BigBrackets3")
    press(page, "Make the club")
    page.wait_for_url("**/clubs/*")
    rivals = [site.guest() for _ in range(2)]
    for rival in rivals:
        rival.post(f"{page.url.removeprefix(site.url)}/join")
    page.get_by_role("link", name="New knockout").click()
    page.get_by_label("Name", exact=True).fill("WinterCup3")
    page.get_by_label("Best of 1").check()
    page.get_by_label("Hold the final live").check()
    yield "a new knockout"
    press(page, "Make the knockout")
    expect(page.locator("#knockout")).to_be_visible()
    path = page.url.removeprefix(site.url)
    deal_path = f"/tournaments/{rivals[0].get(f'{path}/matches/2').json()['tournament']}/next"
    for rival in rivals:
        socket = rival.join(rival.post(deal_path).json()["id"])
        if rival is rivals[0]:
            socket.play(winning_moves(socket.state))
        else:
            socket.ask({"type": "resign", "id": "r", "seq": 1})
    expect(page.get_by_role("link", name="Go to my race")).to_be_visible()
    yield "a knockout"
    yield from _open(site, page, f"{path}/matches/2", f"{path}/matches/3", f"{path}/broadcast")
    yield from _open(site, page, "/knockouts")


def _with_an_account(site, page):
    yield from _open(site, page, "/account")
    page.get_by_label("New password").fill(PASSWORD)
    press(page, "Make an account")
    for folded in ("#tokens", "#own-data", "#deletion"):
        page.locator(f"{folded} summary").click()
    yield "an account's rarer forms"
    page.get_by_label("What it is for").fill("my bot")
    press(page, "Make a token")
    yield "an account"
    page.get_by_role("link", name="Set up a second factor").click()
    yield "a second factor"
    page.go_back()
    page.get_by_role("link", name="Profile").click()
    page.locator("#statistics summary").click()
    yield "a profile"
    boards = [f"/leaderboards/{name}" for name in ("season", "streaks?of=strict", "ratings")]
    yield from _open(site, page, *boards, "/archive", "/sign-in", "/password", "/password/old/link")
    [entry] = site.visitor().get(f"/deals/{DEAL}/leaderboard").json()["entries"]
    page.goto(f"{site.url}/games/{entry['game']}/report")
    yield "a report"
    page.get_by_label("What is wrong?").fill("Nobody is that quick.")
    press(page, "Send report")
    yield "inbox"


def _as_an_admin(site, page):
    site.make_admin("referee")
    yield from _open(site, page, "/admin/login/?next=/admin/")
    log_in(page, "referee")
    yield "the admin's index"
    yield from _open(site, page, "/admin/results/result/", "/admin/moderation/case/", "/podiums")
    page.get_by_role("link", name="Today").click()
    yield "a daily's evidence"
    [entry] = site.visitor().get(f"/deals/{DEAL}/leaderboard").json()["entries"]
    yield from _open(site, page, f"/games/{entry['game']}/in-step")
    open_first_case(page, site)
    yield "a case"
    rule(page, "Strike the result", "A solver played it.")
    yield from _open(site, page, "/admin/moderation/ruling/")
