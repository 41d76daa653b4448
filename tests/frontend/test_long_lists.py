"""Lists, counts and searches that must not read all of an old site's history."""

import re

from frontend.admin import bases
from frontend.leaderboards import standings
from frontend.moderation.admin.results import ResultAdmin
from frontend.tournaments import views as tournament_views
from games.modes import PRACTICE
from games.rules import Setup
from leaderboards.boards import ghosts
from leaderboards.deals import records
from leaderboards.moderation.models import Action
from tests.support.api import Api
from tests.support.cases import DEAL, WIN
from tests.support.clubs import club_of
from tests.support.stored import finish, guest, made_up_result, practice, reverse, rule
from tests.support.tournaments import RESIGN, new_set, play_next


def results_listed(admin_client, query=""):
    page = admin_client.get(f"/admin/results/result/?{query}").text
    total = re.search(r"((More than )?\d+) rows?\b", page)[1]
    return total, re.findall(r'name="_selected_action" value="(\w+)"', page)


def test_the_admin_says_when_it_has_not_counted_to_the_end(admin_client, ann, monkeypatch):
    monkeypatch.setattr(ResultAdmin, "list_per_page", 2)
    monkeypatch.setattr(bases, "MAX_SELECTED", 5)
    monkeypatch.setattr(bases, "_FEW", 3)
    newest_first = [made_up_result(ann).pk for _ in range(5)][::-1]
    assert results_listed(admin_client) == ("5", newest_first[:2])
    newest_first[:0] = [made_up_result(ann).pk for _ in range(4)][::-1]
    pages = [results_listed(admin_client, f"p={number}") for number in range(1, 6)]
    assert [total for total, _ in pages] == [*(f"More than {n}" for n in (5, 6, 8)), "9", "9"]
    assert [game for _, games in pages for game in games] == newest_first
    assert "Select all 6" not in admin_client.get("/admin/results/result/").text


def test_results_are_found_by_part_of_a_name_an_id_or_a_hash(admin_client, db):
    anns, others = (finish(practice(guest(name)), WIN) for name in ("Mary Ann", "Bob"))
    for term in ("ry+a", f"+{anns.id}", anns.result.hash.upper()):
        assert results_listed(admin_client, f"q={term}")[1] == [anns.id]
    assert results_listed(admin_client, "q=nobody") == ("0", [])
    assert results_listed(admin_client, "q=+")[1] == [others.id, anns.id]
    longer = made_up_result(guest("Bobby"))
    assert results_listed(admin_client, "q=bob")[1] == [others.id]
    assert results_listed(admin_client, "q=bo")[1] == [longer.pk, others.id]


def test_every_finished_tournament_is_on_some_page(client, ann, later, monkeypatch):
    monkeypatch.setattr(tournament_views, "_PAGE_SIZE", 2)
    for number in range(5):
        play_next(new_set(ann, deals=[number + 1], name=f"Cup {number}"), ann, RESIGN)
    later(3700)
    pages = [client.get(f"/tournaments?page={number}").text for number in (1, 2, 3, 99)]
    names = [sorted(set(re.findall(r"Cup (\d)", page))) for page in pages]
    assert names == [["3", "4"], ["1", "2"], ["0"], ["0"]]
    assert [">Next<" in page for page in pages] == [True, True, False, False]


def test_a_popular_deal_is_counted_now_and_then_and_without_hidden_games(ann, later, monkeypatch):
    monkeypatch.setattr(records, "_POPULAR_FROM", 2)

    def played(viewer):
        return records.record_of(Setup.from_deal(DEAL), viewer).played

    play_next(new_set(ann, deals=[DEAL], club=club_of(ann, private=True)), ann)
    later(3700)
    made_up_result(guest(), PRACTICE)
    assert (played(ann), played(None)) == (2, 1)
    made_up_result(guest(), PRACTICE)
    assert (played(ann), played(None)) == (2, 2)
    made_up_result(guest(), PRACTICE)
    assert played(None) == 2
    later(601)
    assert played(None) == 3


def test_a_popular_deal_has_all_three_ghosts(ann, monkeypatch):
    monkeypatch.setattr(ghosts, "_MANY_WINS", 2)
    players = [*(guest() for _ in range(5)), ann, ann]
    wins = [finish(practice(one), WIN, 100 * at).id for at, one in enumerate(players, 1)]
    found = Api(ann).get(f"/games/{practice(ann).id}/ghosts").json()
    roles = {ghost["role"]: ghost["game"] for ghost in found}
    assert roles == {"leader": wins[0], "median": wins[3], "own_best": wins[5]}


def test_the_admin_lists_only_the_results_that_are_held_or_struck_now(admin_client, ann, mod):
    held, cleared, struck, restored = (made_up_result(ann, held=at < 2) for at in range(4))
    rule(Action.CLEAR, cleared.game, mod)
    rule(Action.STRIKE, struck.game, mod)
    reverse(rule(Action.STRIKE, restored.game, mod), mod)
    assert results_listed(admin_client, "review=held")[1] == [held.pk]
    assert results_listed(admin_client, "review=struck")[1] == [struck.pk]


def test_a_long_leaderboard_links_to_the_file_that_has_the_page(client, db, monkeypatch):
    monkeypatch.setattr(standings, "ROWS_PER_FILE", 2)
    monkeypatch.setattr(standings, "PAGE_SIZE", 1)
    for _ in range(3):
        finish(practice(guest()), WIN)
    pages = (client.get(f"/deals/{DEAL}/leaderboard?page={at}").text for at in (1, 2, 3))
    assert [re.search(r"CSV of ranks (.+?)<", page)[1] for page in pages] == ["1–2", "1–2", "3–3"]
