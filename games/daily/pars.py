"""Each daily's par and difficulty, which are computed in the background."""

from datetime import date
from functools import partial

from games import notation
from games.analysis import solver_jobs
from games.daily.models import Daily
from games.infra.db_threads import in_thread
from games.infra.solver_pools import BACKGROUND
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.rules import FREECELL, Line, Setup
from games.seals import is_sealed, sealed


async def set_missing_pars() -> None:
    """Starts with the newest daily. Processes that compute the same day get the same answer."""
    waiting = Daily.objects.filter(difficulty="").order_by("date")
    while (daily := await in_thread(waiting.last)) is not None:
        line, difficulty = await BACKGROUND.run_async(partial(solver_jobs.find_par, daily.setup))
        daily.difficulty = difficulty.value
        if line is not None:
            daily.par, daily.par_line = len(line.moves), notation.write_solution(line, daily.deal)
        await in_thread(daily.save, update_fields=["difficulty", "par", "par_line"])


def par_line_of(setup: Setup) -> Line | None:
    """The caller must first check with `games.seals` that the viewer may see the deal."""
    if setup.variant != FREECELL or setup.deal is None:
        return None
    daily = Daily.objects.filter(deal=setup.deal_number).exclude(par=None).first()
    return notation.read_line(daily.par_line) if daily else None


def daily_with_par(day: date, viewer: Player | None) -> tuple[Daily, Line]:
    """A daily and its par line. Raises `Refusal` if it is sealed to the viewer or has no par."""
    if (daily := Daily.objects.filter(date=day).first()) is None:
        raise Refusal("not_found", gettext_noop("There was no daily on %(day)s"), day=day)
    if is_sealed(daily.setup, viewer):
        raise sealed()
    if daily.par is None:
        raise Refusal(
            "unavailable",
            gettext_noop("This day's par is still being computed — try again in a moment"),
        )
    return daily, notation.read_line(daily.par_line)
