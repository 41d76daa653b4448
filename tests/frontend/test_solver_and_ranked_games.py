"""No way to the site's solver helps with a running ranked game, or gives away a sealed deal."""

import pytest
from asgiref.sync import async_to_sync

from frontend.analysis.views import analysis_url
from games import log, notation
from games.analysis.hints import advise, check_winnable
from games.modes import SOLO
from games.play.lifecycle import start_game
from games.refusal import Refusal
from games.rules import Line, Setup, deal
from games.rules.resemblance import CLOSE_AT_PAIRS, shared_pairs
from games.solo.starting import start_practice
from games.store.reading import replay
from tests.support import races
from tests.support.api import Api
from tests.support.boards import disguised
from tests.support.cases import BOARDS, DEAL, WIN
from tests.support.stored import finish, known_daily, play, practice
from tests.support.tournaments import new_set, play_next

# The first board that has too few of its deal's pairs to be known by them.
LATE = next(at for at, board in enumerate(BOARDS) if shared_pairs(board, DEAL) < CLOSE_AT_PAIRS)


def solo_at(player, moves):
    game = start_game(player, SOLO, Setup.from_deal(DEAL), autoplay=True)
    return play(game, WIN[:moves]) if moves else game


def statuses(client, player, board):
    client.force_login(player)
    text = notation.write_board(board)
    pasted = {"solution": notation.write_solution(Line(board, ())), "start": "", "anyway": "on"}
    return {
        client.get(analysis_url(board)).status_code,
        client.post("/analysis", {"board": text}).status_code,
        client.post("/positions", {"board": text}).status_code,
        client.post("/solutions", pasted).status_code,
        Api(player).post("/analysis", {"board": text}).status_code,
        Api(player).post("/games", {"board": text}).status_code,
    }


@pytest.mark.parametrize("moves", [0, 10, LATE, len(WIN) - 1])
def test_a_running_games_board_is_refused_in_disguise_and_only_to_its_player(
    client, ann, bob, moves
):
    game, board = solo_at(ann, moves), disguised(BOARDS[moves])
    assert statuses(client, ann, board) == {403}
    if moves >= LATE:
        assert max(statuses(client, bob, board)) < 400
        finish(game, [log.Resign()])
        assert max(statuses(client, ann, board)) < 400


@pytest.mark.parametrize("undone", [False, True], ids=["played on", "restarted"])
def test_a_late_board_is_refused_however_far_from_it_the_game_has_gone(client, ann, bob, undone):
    game = solo_at(ann, len(WIN) - 1)
    if undone:
        play(game, [log.Restart()])
    assert statuses(client, ann, disguised(BOARDS[LATE])) == {403}
    assert max(statuses(client, bob, disguised(BOARDS[LATE]))) < 400


def test_a_sealed_deal_is_refused_with_its_suits_swapped(client, ann):
    known_daily()
    assert statuses(client, ann, disguised(BOARDS[10])) == {403}


@pytest.mark.parametrize("ask", [advise, check_winnable])
def test_an_open_practice_game_stops_helping_once_a_ranked_game_catches_up(committed_db, ann, ask):
    game = start_practice(ann, Setup.from_position(disguised(BOARDS[LATE])), autoplay=True)
    state = replay(play(game, [log.Hint()])).state
    assert async_to_sync(ask)(game, state)
    ranked = solo_at(ann, LATE)
    with pytest.raises(Refusal, match="too close"):
        async_to_sync(ask)(game, state)
    assert async_to_sync(advise)(ranked, replay(ranked).state).move


def test_a_review_is_refused_if_the_game_passed_through_the_viewers_board(client, ann, bob):
    game = start_practice(bob, Setup.from_position(BOARDS[LATE]), autoplay=True)
    finish(game, [*WIN[LATE:-1], log.Resign()])
    paths = [f"/games/{game.id}/{page}" for page in ("review", "solution", "verdict")]
    paths.append(f"/api/v1/games/{game.id}/review")
    assert {client.get(path).status_code for path in paths} == {200}
    solo_at(ann, len(WIN) - 1)
    client.force_login(ann)
    assert {client.get(path).status_code for path in paths} == {403}


def test_anothers_game_on_the_viewers_solo_deal_has_no_review_and_no_facts(client, ann, bob):
    game = finish(practice(bob), [log.Resign()])
    solo_at(ann, LATE)
    client.force_login(ann)
    paths = [f"/games/{game.id}/solution", f"/deals/{DEAL}/facts", f"/api/v1/deals/{DEAL}"]
    assert {client.get(path).status_code for path in paths} == {403}


def test_the_refusal_of_a_sealed_link_shows_neither_cards_nor_number(client, db):
    known_daily()
    for url in (analysis_url(deal(DEAL)), f"/analysis?position=freecell:{DEAL}"):
        page = client.get(url)
        assert (page.status_code, page.context["board"]) == (403, "")
        assert " ".join(deal(DEAL).columns[0]) not in page.text
    typed = notation.write_board(deal(DEAL))
    assert client.post("/analysis", {"board": typed}).context["board"] == typed


def texts_to_share(client, player):
    game = finish(practice(player), WIN)
    client.force_login(player)
    return [
        client.get(f"/games/{game.id}/result").context["share"],
        client.get(f"/games/{game.id}/review").context["analysis_url"],
        client.get(f"/analysis?deal={DEAL}").context["analysis"]["key"],
    ]


def test_nothing_to_share_has_a_tournament_deals_number_until_the_close(client, ann, later):
    play_next(new_set(ann, deals=[DEAL]), ann, WIN)
    assert not any(str(DEAL) in text for text in texts_to_share(client, ann))
    later(2 * 3600)
    assert all(str(DEAL) in text for text in texts_to_share(client, ann))


def test_nothing_to_share_has_the_number_of_a_deal_that_others_still_race_on(
    client, ann, bob, time_machine, draws
):
    races.running(time_machine, draws, ann, bob)
    play(ann.games.get(), [log.Resign()])
    assert not any(str(DEAL) in text for text in texts_to_share(client, ann))
