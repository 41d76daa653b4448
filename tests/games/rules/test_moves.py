import pytest

from games.rules import Move, play, score, take_turn
from tests.support.boards import board, refusal

RUN = "TS 9H 8S 7H 6S 5H 4S 3H 2S"


def test_one_cell_and_two_columns_move_eight_onto_a_card_and_four_into_a_column():
    roomy = board(RUN, "JH", "TC", "", "", cells="AC AD AH -")
    assert refusal(roomy, "9H", "3") is None
    assert refusal(roomy, "TS", "2").code == "run_too_long"
    assert refusal(roomy, "5H", "4") is None
    assert refusal(roomy, "6S", "4").code == "run_too_long"


def test_a_run_moves_whole():
    after = play(board("2C 9H 8S 7H", "TC"), Move("9H", "2"))
    assert after.columns[:2] == (("2C",), ("TC", "9H", "8S", "7H"))


CRAMPED = board("8H 9S", "7D 6C", "8S", "9D", "5S", "KS", cells="TC JC - TD", home="2H")


@pytest.mark.parametrize(
    ("card", "to", "code", "message"),
    [
        ("8H", "1", "same_place", "The 8♥ is already there"),
        ("AH", "h", "same_place", "The A♥ is already there"),
        ("TC", "a", "same_place", "The 10♣ is already there"),
        ("8H", "4", "buried", "Move the 9♠ off the 8♥ first"),
        ("7D", "a", "buried", "Move the 6♣ off the 7♦ first"),
        ("7D", "h", "buried", "Move the 6♣ off the 7♦ first"),
        ("AH", "c", "buried", "Move the 2♥ off the A♥ first"),
        ("9S", "a", "cell_taken", "That cell is taken — cell c is free"),
        ("8S", "1", "does_not_fit", "The 8♠ needs a red 9 or an empty column"),
        ("KS", "1", "does_not_fit", "The K♠ needs an empty column"),
        ("5S", "h", "does_not_fit", "The A♠ goes home before the 5♠"),
    ],
)
def test_a_refusal_says_what_to_do_instead(card, to, code, message):
    refused = refusal(CRAMPED, card, to)
    assert (refused.code, refused.message) == (code, message)


def test_with_no_room_the_refusal_says_how_many_can_move():
    full = play(CRAMPED, Move("9S", "c"))
    assert refusal(full, "7D", "3").message == (
        "Only 1 card can move at once — free a cell or empty a column"
    )
    assert refusal(full, "8S", "a").message.startswith("All four cells are taken")


def test_autoplay_leaves_a_five_while_a_red_four_is_out_but_the_player_may_send_it():
    turn = take_turn(board("5S", "4D 9C", "TC", home="4S 4H 3D"), Move("TC", "a"))
    assert turn.auto == ()
    assert play(turn.board, Move("5S", "h")).home == (0, 3, 4, 5)


def test_autoplay_goes_by_rank_then_suit():
    turn = take_turn(board("2C AS", "AH", "AC 9D", cells="2H - - -"), Move("9D", "b"))
    assert turn.auto == ("AC", "AH", "AS", "2C", "2H")


def test_a_card_taken_back_is_still_there_for_the_next_move():
    taken = take_turn(board("4H", "2D", "AS", home="3C 2H AD"), Move("3C", "1"))
    assert taken.auto == ()
    assert take_turn(taken.board, Move("2D", "1"), autoplay=False).board.columns[0] == (
        "4H",
        "3C",
        "2D",
    )


@pytest.mark.parametrize(
    ("best_home", "won", "moves", "time_ms", "points"),
    [(7, False, 30, 5000, 140), (52, True, 50, 100_999, 1940), (52, True, 200, 500_000, 1640)],
)
def test_score(best_home, won, moves, time_ms, points):
    assert score(best_home=best_home, won=won, moves=moves, time_ms=time_ms) == points


def test_a_drawn_board_cannot_hold_a_card_twice():
    with pytest.raises(AssertionError, match="twice"):
        board("AH", home="2H")
