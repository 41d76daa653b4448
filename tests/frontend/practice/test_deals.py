"""The deal picker and its map, what is known about a deal, and working through the deals."""

import asyncio
import re
from io import StringIO

import pytest
from django.core.management import call_command

from games import log, rules, solver
from games.analysis import solver_jobs
from games.daily.models import Daily
from games.infra.solver_pools import BACKGROUND, PAR_PROOFS
from games.modes import PRACTICE, SOLO
from games.play.lifecycle import start_game
from games.rules import LAST_DEAL, Setup, find_variant
from games.solver.compiled import IS_COMPILED
from games.store.models import Game
from leaderboards.deals import measuring
from leaderboards.deals.models import DealFacts
from leaderboards.moderation.models import Action
from leaderboards.results.models import Result
from tests.support.api import Api, refusal
from tests.support.cases import DEAL, HARD_DEAL, LOSS, WIN
from tests.support.stored import daily, finish, known_daily, play, practice, rule, solo
from tests.support.variants import worked_win

RESIGN = [log.Resign()]


@pytest.fixture
def solver_calls(monkeypatch):
    """Runs the solver's jobs here, with a narrow search. Lists each job's deal and requester."""
    calls = []

    def run(job, requester=None):
        calls.append((job.args[0].deal, requester))
        return job()

    async def run_async(job):
        return run(job)

    monkeypatch.setattr(solver, "PAR_WIDTH", 20)
    monkeypatch.setattr(BACKGROUND, "run", run)
    monkeypatch.setattr(BACKGROUND, "run_async", run_async)
    monkeypatch.setattr(PAR_PROOFS, "run_async", run_async)
    return calls


def win(player, deal):
    line = solver.solve(rules.deal(deal)).line
    return finish(
        start_game(player, PRACTICE, Setup.from_deal(deal), autoplay=line.autoplay), line.moves
    )


def marked_cells(page):
    return {
        int(deal): state for state, deal in re.findall(r'data-state="(\w+)"[^>]*>(\d+)', page.text)
    }


def test_the_picker_leads_to_a_deal_in_any_variant(client, db):
    assert client.get("/deals", {"number": " #11,982", "variant": "8x4"}).url == "/deals/11982"
    url = client.get("/deals", {"number": "617", "variant": "13x0"}).url
    assert url == "/deals/617?variant=13x0"
    assert "data-start-at-once" in client.get(url).text
    assert not Game.objects.exists()
    client.post(url)
    assert Game.objects.get().setup == Setup.from_deal(617, find_variant("13x0"))
    drawn = [client.get("/deals?number=&random=&variant=bakers").url for _ in range(4)]
    numbers = {int(re.fullmatch(r"/deals/(\d+)\?variant=bakers", url)[1]) for url in drawn}
    assert len(numbers) > 1
    assert max(numbers) <= 32_000
    assert 'href="/deals/11982"' in client.get("/deals").text


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("/deals?number=6l7&", "6l7"),
        ("/deals?number=&", ""),
        ("/deals/0?", "0"),
        ("/deals/%22x?", "&quot;x"),
    ],
)
def test_a_bad_number_gets_the_field_back_with_its_variant(client, db, path, typed):
    page = client.get(f"{path}variant=seahaven")
    assert (page.status_code, "is not a deal" in page.text) == (400, True)
    assert f'name="number" value="{typed}"' in page.text
    assert 'value="seahaven" selected' in page.text


@pytest.mark.parametrize("path", ["/deals", "/deals/1", "/deals/1/facts", "/api/v1/deals/1"])
def test_an_unknown_variant_is_named(client, db, path):
    answer = client.get(path, {"variant": "spider"})
    assert (answer.status_code, "is not a variant" in answer.text) == (400, True)


def test_the_famous_deals_are_what_the_picker_says():
    for setup in (
        Setup.from_deal(164, find_variant("8x0")),
        *map(Setup.from_deal, (617, 1941, 10692)),
    ):
        assert solver.solve(setup.board).verdict is solver.Verdict.WINNABLE


def test_the_map_and_the_api_have_the_wins_that_count(client, ann, mod):
    win(ann, 1), win(ann, 3), win(ann, 1001)
    struck = win(ann, 4)
    (
        finish(practice(ann), [log.Hint(), *WIN]),
        practice(ann, 7),
        play(practice(ann, HARD_DEAL), LOSS),
    )
    case, moves = worked_win("seahaven")
    other = Setup.from_deal(case["deal"], case["variant"])
    finish(start_game(ann, PRACTICE, other, autoplay=case["autoplay"]), moves)
    rule(Action.STRIKE, struck, mod)
    DealFacts.objects.create(deal=2, variant="freecell", verdict="unwinnable")

    assert Api().get(f"/players/{ann.id}/deals").json() == {"solved": [1, 3, 1001], "next": 2}
    assert Api().get(f"/players/{ann.id}/deals?variant=seahaven").json()["solved"] == [other.deal]
    client.force_login(ann)
    page = client.get("/deals")
    assert marked_cells(page) == {
        1: "solved",
        2: "unwinnable",
        3: "solved",
        4: "tried",
    }
    assert "3 of 32,000 solved" in page.text
    assert 'id="next-deal" href="/deals/4"' in page.text
    assert [block.solved for block in page.context["thousands"]] == [2, 1] + [0] * 30
    assert marked_cells(client.get("/deals?near=1100")) == {1001: "solved"}
    assert marked_cells(client.get("/deals?near=1901")) == {HARD_DEAL: "tried"}
    assert marked_cells(client.get(f"/deals?near={DEAL}")) == {DEAL: "tried"}
    assert client.get("/deals?near=99999").context["cells"][-1] == (32_000, "")


def test_solved_deals_leave_out_a_sealed_one(ann, bob):
    daily(ann)
    solved = [
        Api(viewer).get(f"/players/{ann.id}/deals").json()["solved"] for viewer in (ann, bob, None)
    ]
    assert solved == [[DEAL], [], []]


def test_an_unfinished_game_can_be_continued_until_its_deal_is_played_again(client, ann):
    client.force_login(ann)
    left = play(practice(ann), WIN[:2])
    practice(ann), practice(ann, 5)
    link = f'href="/games/{left.id}"'
    page = client.get(f"/deals/{DEAL}").text
    assert (link in page, "after 2 moves" in page, "data-start-at-once" in page) == (
        True,
        True,
        False,
    )
    assert list(client.get("/deals").context["unfinished"]) == [left]
    for elsewhere in ("/deals/5", f"/deals/{DEAL}?variant=8x3"):
        assert "data-start-at-once" in client.get(elsewhere).text
    finish(practice(ann), WIN)
    assert "data-start-at-once" in client.get(f"/deals/{DEAL}").text
    assert link not in client.get("/deals").text


def test_an_ended_practice_game_offers_its_player_the_next_deal_and_another_try(client, ann):
    def offers(game):
        panel = client.get(f"/games/{game.id}/result").text
        return re.findall(r'class="button( primary|)" href="/deals/([^"]+)"', panel)

    won = finish(practice(ann), WIN)
    assert offers(won) == []
    client.force_login(ann)
    assert offers(won) == [(" primary", str(DEAL + 1)), ("", str(DEAL))]
    last = start_game(ann, PRACTICE, Setup.from_deal(LAST_DEAL, find_variant("8x3")), autoplay=True)
    assert offers(finish(last, RESIGN)) == [(" primary", f"{LAST_DEAL}?variant=8x3")]
    assert offers(solo(ann)) == []


def test_a_deal_is_measured_once_within_the_callers_share(ann, bob, mod, solver_calls):
    struck = finish(practice(ann), WIN)
    solo(ann), finish(practice(bob), [*WIN[:1], *RESIGN]), finish(practice(bob), RESIGN)
    rule(Action.STRIKE, struck, mod)
    games, deal = Game.objects.count(), Api(bob).get(f"/deals/{DEAL}").json()
    line, difficulty = solver_jobs.find_par(Setup.from_deal(DEAL))
    assert deal | {"board": deal["board"]["columns"]} == {
        "deal": DEAL,
        "variant": "freecell",
        "board": list(map(list, rules.deal(DEAL).columns)),
        "verdict": "winnable",
        "par": len(line.moves),
        "par_proved": False,
        "difficulty": difficulty,
        "played": 3,
        "won": 1,
    }
    assert Api().get(f"/deals/{DEAL}").json() == deal
    assert (solver_calls, Game.objects.count()) == ([(DEAL, ("127.0.0.1", bob.id))], games)
    lost = Api().get(f"/deals/{DEAL}?variant=4x0").json()
    assert [lost[name] for name in ("verdict", "par", "difficulty", "played")] == [
        "unwinnable",
        None,
        None,
        0,
    ]


def test_the_solver_says_nothing_about_a_sealed_deal_or_the_callers_ranked_game(
    ann, bob, solver_calls
):
    known_daily()
    game = start_game(ann, SOLO, Setup.from_deal(617), autoplay=True)
    for deal in (DEAL, 617):
        DealFacts.objects.create(
            deal=deal, variant="freecell", verdict="winnable", par=30, difficulty="easy"
        )
        for query in ("", "?variant=8x3"):
            assert refusal(Api(ann).get(f"/deals/{deal}{query}")) == (403, "sealed")
    assert (Api(bob).get("/deals/617").json()["par"], solver_calls) == (30, [])
    finish(game, RESIGN)
    assert Api(ann).get("/deals/617").json()["par"] == 30


def facts_on(client, deal):
    page = client.get(f"/deals/{deal}/leaderboard?by=moves").text
    return " ".join(
        re.sub("<[^>]+>", " ", page.split('id="deal-facts">')[1].split("</p>")[0]).split()
    )


def test_a_deals_page_shows_its_facts_and_never_waits_for_the_solver(client, ann, solver_calls):
    finish(practice(ann), WIN), solo(ann, RESIGN)
    assert (
        facts_on(client, DEAL) == "The solver is measuring this deal… · Win rate 50%: 1 of 2 games"
    )
    assert solver_calls == []
    fetched = client.get(f"/deals/{DEAL}/facts").text.strip()
    facts = DealFacts.objects.get()
    assert fetched == f"Par {facts.par} moves · {facts.difficulty}"
    assert facts_on(client, DEAL) == f"{fetched} · Win rate 50%: 1 of 2 games"
    assert f"+{len(WIN) - facts.par}" in client.get(f"/deals/{DEAL}/leaderboard?by=moves").text

    client.force_login(ann)
    game = start_game(ann, SOLO, Setup.from_deal(DEAL), autoplay=True)
    assert facts_on(client, DEAL) == facts_on(client, 1)
    finish(game, RESIGN)
    assert fetched in facts_on(client, DEAL)
    known_daily()
    assert facts_on(client, DEAL) == facts_on(client, 1)
    assert client.get(f"/deals/{DEAL}/facts").status_code == 403


@pytest.mark.skipif(not IS_COMPILED, reason="the solver is not compiled")
def test_a_par_says_proved_once_no_win_can_be_shorter(committed_db, client, ann, solver_calls):
    # The fewest moves are 33 for deal 6, and 30 for deal 8.
    for deal, par in [(8, 31), (6, 33)]:
        DealFacts.objects.create(
            deal=deal, variant="freecell", verdict="winnable", par=par, difficulty="hard"
        )
    daily(ann)
    Daily.objects.update(par=solver.fewest_moves_bound(rules.deal(DEAL)), difficulty="easy")
    assert "proved" not in facts_on(client, 6)
    for _ in range(4):
        asyncio.run(measuring.prove_a_par())
    assert [deal for deal, _ in solver_calls] == [DEAL, 6, 8]
    assert "Par 33 moves, proved shortest · hard" in facts_on(client, 6)
    assert "Par 31 moves · hard" in facts_on(client, 8)
    proved = [Api(ann).get(f"/deals/{deal}").json()["par_proved"] for deal in (DEAL, 6, 8)]
    assert proved == [True, True, False]


def test_a_daily_keeps_its_own_par(ann, solver_calls):
    daily(ann)
    Daily.objects.update(par=41, difficulty="very_hard")
    deal = Api(ann).get(f"/deals/{DEAL}").json()
    assert (deal["par"], deal["difficulty"], solver_calls) == (41, "very_hard", [])


@pytest.fixture
def played(committed_db, ann, monkeypatch):
    monkeypatch.setattr(measuring, "_REST_FACTOR", 0)
    monkeypatch.setattr(measuring, "_RESULTS_PER_UPDATE", 1)
    solo(ann), finish(practice(ann), WIN), finish(practice(ann, 5), RESIGN)


def test_played_deals_are_measured_in_the_background_and_a_rebuild_keeps_that(played, solver_calls):
    asyncio.run(measuring.measure_played_deals())
    facts = DealFacts.objects.get()
    measured = Result.objects.filter(deal=DEAL).values_list("par", "deal_difficulty")
    assert list(measured) == [(facts.par, facts.difficulty)] * 2
    assert (solver_calls, facts.verdict) == ([(DEAL, None)], "winnable")
    assert not Result.objects.filter(deal_difficulty=None).exists()
    Result.objects.update(par=1)
    call_command("rebuild", stdout=StringIO(), stderr=StringIO())
    assert list(measured.all()) == [(facts.par, facts.difficulty)] * 2
