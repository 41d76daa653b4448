from games.rules import Line, deal
from games.solver import Loss, Verdict, find_loss, losses, solve
from tests.support.cases import DEAL, HARD_DEAL, LOSING_MOVE, LOSS, WIN

LOST = Line(deal(HARD_DEAL), tuple(LOSS)).boards()


def test_the_losing_move_leads_from_a_winnable_board_to_a_lost_one():
    loss = find_loss(LOST)
    assert (loss.verdict, loss.losing_move) == (Verdict.UNWINNABLE, LOSING_MOVE)
    separately = [solve(board).verdict is Verdict.WINNABLE for board in LOST]
    assert separately == [number < LOSING_MOVE for number in range(len(LOST))]


def test_no_move_lost_a_game_that_can_be_won_or_never_could():
    boards = Line(deal(DEAL), tuple(WIN)).boards()
    assert find_loss(boards) == Loss(Verdict.WINNABLE, len(WIN), None)
    assert find_loss(boards[:9]) == Loss(Verdict.WINNABLE, 8, None)
    hopeless = find_loss([deal(781948)])
    assert (hopeless, hopeless.losing_move) == (Loss(Verdict.UNWINNABLE, None, 0), None)


def test_a_spent_budget_blames_no_move(monkeypatch):
    monkeypatch.setattr(losses, "_BUDGET_ONCE_SPENT", 5)
    loss = find_loss(LOST, budget=5)
    assert (loss.last_winnable, loss.losing_move) == (None, None)
    assert find_loss(LOST[:LOSING_MOVE], budget=5) == Loss(Verdict.UNKNOWN, None, None)


def test_a_long_game_costs_little_more_than_the_budget(monkeypatch):
    answers = []

    def counted(*arguments, solve_avoiding=losses.solve_avoiding):
        answers.append(solve_avoiding(*arguments))
        return answers[-1]

    monkeypatch.setattr(losses, "solve_avoiding", counted)
    monkeypatch.setattr(losses, "_BUDGET_ONCE_SPENT", 5)
    assert find_loss([deal(11982)] * 5000, budget=100).verdict is Verdict.UNKNOWN
    assert sum(answer.positions for answer in answers) < 200
