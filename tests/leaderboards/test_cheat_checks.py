import asyncio
import random
from itertools import accumulate
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.core.management import call_command

from frontend.moderation.wording import explain_flag
from games import log, notation, rules, solver
from games.analysis.hints import advise
from games.analysis.models import Analysis, HintLine
from games.daily.attempts import start_attempt
from games.daily.days import today
from games.daily.models import Daily
from games.infra.solver_pools import Pool
from games.jobs.running import do_due_work
from games.store.appending import Append, store
from games.store.models import Game
from games.store.reading import replay
from leaderboards.moderation.effects import held_among
from leaderboards.moderation.models import Action, Case, CheatFlag, Ruling
from leaderboards.results.game_results import CHECK_WIN
from leaderboards.results.models import Result
from leaderboards.scoring.cheat_detection import is_too_fast
from leaderboards.scoring.orders import Order
from tests.support.cases import DEAL, WIN
from tests.support.jobs import check_for_cheating, check_pending_wins, waiting_keys
from tests.support.leaderboards import daily_leaderboard
from tests.support.stored import daily, finish, guest, known_daily, practice, rule

SOLVERS = solver.solve(rules.deal(DEAL)).line


@pytest.fixture(autouse=True)
def _review_pace(settings):
    settings.FREECELL_REVIEW_PACE = 8


def human_gaps(count, mean_ms=700, seed=1):
    chance = random.Random(seed)
    return [round(mean_ms * chance.uniform(0.8, 1.2)) for _ in range(count)]


def flags_of(player, actions, gaps):
    """The kinds of flag on a daily that is played with these gaps between its events."""
    known_daily()
    game = start_attempt(player, autoplay=True)[0]
    steps = [replay(game).state]
    for action, at_ms in zip(actions, accumulate(gaps), strict=True):
        steps.append(log.decide(steps[-1], action, at_ms))
    store(Append(game, steps[1:]))
    do_due_work()
    check_for_cheating(game, SOLVERS)
    kinds = set(game.cheat_flags.values_list("kind", flat=True))
    assert Case.objects.filter(game=game, urgency__gt=0).exists() == bool(kinds)
    is_eligible = daily_leaderboard(today(), Order.TIME).row_of(player) is not None
    assert is_eligible == (CheatFlag.Kind.PACE not in kinds)
    return kinds


def explanation():
    return explain_flag(CheatFlag.objects.get(), may_see_cards=False)


@pytest.mark.parametrize(
    ("moves_made", "time_ms", "pace", "held"),
    [
        (80, 20_000, 8, False),
        (160, 20_000, 8, False),
        (161, 20_000, 8, True),
        (30, 11_999, 8, True),
        (500, 1, 0, False),
    ],
)
def test_which_wins_are_too_fast(moves_made, time_ms, pace, held):
    assert is_too_fast(moves_made=moves_made, time_ms=time_ms, pace=pace) == held


@pytest.mark.parametrize("seed", range(5))
def test_a_strong_player_at_four_moves_per_second_is_not_flagged(ann, seed):
    assert flags_of(ann, WIN, human_gaps(len(WIN), 250, seed)) == set()


def test_a_burst_after_a_reconnect_is_not_flagged(ann):
    assert flags_of(ann, WIN, [*human_gaps(5), 40_000, *[1] * (len(WIN) - 6)]) == set()


@pytest.mark.parametrize("repeat_ms", [33, 120])
def test_undo_and_redo_held_down_are_not_flagged(ann, repeat_ms):
    detour = [*[log.Undo()] * 40, *WIN[:40]] * 6
    gaps = [*human_gaps(40), *[repeat_ms] * len(detour), *human_gaps(len(WIN) - 40)]
    assert flags_of(ann, [*WIN[:40], *detour, *WIN[40:]], gaps) == set()


def test_a_win_that_is_too_fast_is_held(ann):
    assert flags_of(ann, WIN, gaps := human_gaps(len(WIN), 60)) == {CheatFlag.Kind.PACE}
    assert explanation().startswith(f"Moves: {len(WIN)}, in {sum(gaps) / 1000:.1f} s.")


def test_even_timing_opens_a_case_despite_network_jitter(ann):
    gaps = [900 + at % 7 for at in range(len(WIN))]
    assert flags_of(ann, WIN, gaps) == {CheatFlag.Kind.EVEN_TIMING}
    assert "came 903 ms after the one before, give or take 27 ms" in explanation()


def test_the_background_task_checks_only_ranked_wins(committed_db):
    cheat = daily(guest(), SOLVERS.moves)
    daily(guest(), [*SOLVERS.moves[:-1], log.Resign()], ms_each=2000)
    finish(practice(cheat.player), SOLVERS.moves, ms_each=2000)
    check_pending_wins()
    assert [(case.game, case.reasons) for case in Case.objects.all()] == [
        (cheat, {"even_timing": 1, "copied_line": 1})
    ]
    assert not waiting_keys(CHECK_WIN)


def test_a_check_that_fails_does_not_stop_the_others(committed_db):
    unknown, cheat = daily(guest(), WIN), daily(guest(), SOLVERS.moves)
    Game.objects.filter(pk=unknown.pk).update(kind="unheard of")
    check_pending_wins()
    assert [case.game for case in Case.objects.all()] == [cheat]
    assert waiting_keys(CHECK_WIN) == [unknown.id]


def test_what_was_judged_and_stored_survives_a_change_of_solver(
    committed_db, client, mod, monkeypatch
):
    def stored():
        tables = CheatFlag, Case, Ruling, Analysis, HintLine, Daily
        verdicts = Result.objects.order_by("pk").values_list("pk", "hash")
        held = held_among(Result.objects.values("pk"))
        return [list(table.objects.order_by("pk").values()) for table in tables], [*verdicts], held

    copied, held, cleared = (
        daily(guest(), SOLVERS.moves),
        daily(guest(), WIN, 10),
        daily(guest(), WIN, 10),
    )
    Daily.objects.update(par=len(SOLVERS.moves), par_line=notation.write_solution(SOLVERS, DEAL))
    check_pending_wins()
    rule(Action.CLEAR, cleared, mod)
    running = practice(copied.player)
    hint = asyncio.run(advise(running, state := replay(running).state))
    client.force_login(copied.player)
    review = client.get(f"/api/v1/games/{copied.id}/review").json()
    before = stored()
    assert before[2] == {held.id, copied.id}
    assert copied.cheat_flags.filter(kind=CheatFlag.Kind.COPIED_LINE).exists()

    async def new_solver(_pool, _job, *_):
        """It finds the very line that the two fast players played, and not the copied one."""
        return SimpleNamespace(line=rules.Line(rules.deal(DEAL), tuple(WIN), True))

    monkeypatch.setattr(Pool, "run_async", new_solver)
    monkeypatch.setattr(Pool, "run", None)
    cache.clear()
    for command in ("rebuild", "audit"):
        call_command(command)
        check_pending_wins()
        assert stored() == before
    assert asyncio.run(advise(running, state)) == hint
    assert client.get(f"/api/v1/games/{copied.id}/review").json() == review
