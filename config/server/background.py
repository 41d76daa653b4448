"""The background work. It is queued in tables, and every process does all of it."""

import asyncio
import time

from django.core.management import call_command

from games.daily.pars import set_missing_pars
from games.live.hub import Topic, hub
from games.live.jobs import Job
from games.play.lifecycle import expire_overdue_games
from games.races import outages
from games.races.starting import start_due_races
from games.store.threads import in_thread
from leaderboards.moderation.screening import screen_waiting_wins
from leaderboards.people.erasing import clear_idle_guests, forget_browsers_of_the_erased
from leaderboards.ratings.rating import update_ratings
from leaderboards.results.races import settle_finished_races
from leaderboards.results.settling import settle_waiting_games
from leaderboards.standings.posting import drop_lapsed_entries, post_waiting
from leaderboards.standings.tallying import tally_stale_days

SWEEP_EVERY_S = 2
_TIDY_EVERY_S = 3600
# A tally reads a whole day's board, so on a crowded day it rests for longer.
_REST_A_SECONDS_WORK_S = 20
_LONGEST_REST_S = 30


async def _settle() -> None:
    with hub.listen(Topic.ENDED) as mailbox:
        while True:
            await in_thread(settle_waiting_games)
            await mailbox.collect(within=SWEEP_EVERY_S)


async def _post() -> None:
    with hub.listen(Topic.UNPOSTED) as mailbox:
        while True:
            if not await in_thread(post_waiting):
                await mailbox.collect(within=SWEEP_EVERY_S)


async def _tally() -> None:
    with hub.listen(Topic.BOARDS) as mailbox:
        while True:
            began_at = time.monotonic()
            await in_thread(tally_stale_days)
            rest_s = _REST_A_SECONDS_WORK_S * (time.monotonic() - began_at)
            await asyncio.sleep(min(rest_s, _LONGEST_REST_S))
            await mailbox.collect(within=SWEEP_EVERY_S)


async def _follow_the_clock() -> None:
    """A look at a race deals and settles it too, so this is for those that nobody looks at."""
    races = (start_due_races, settle_finished_races, update_ratings)
    while True:
        for sweep in (expire_overdue_games, *races, drop_lapsed_entries):
            await in_thread(sweep)
        await asyncio.sleep(SWEEP_EVERY_S)


async def _send_heartbeats() -> None:
    while True:
        await in_thread(outages.send_heartbeats)
        await asyncio.sleep(outages.HEARTBEAT_EVERY_S)


async def _screen() -> None:
    while True:
        await screen_waiting_wins()
        await asyncio.sleep(SWEEP_EVERY_S)


async def _set_pars() -> None:
    while True:
        await set_missing_pars()
        await asyncio.sleep(SWEEP_EVERY_S)


async def _tidy() -> None:
    while True:
        await in_thread(clear_idle_guests)
        await in_thread(forget_browsers_of_the_erased)
        await in_thread(call_command, "clearsessions")
        await asyncio.sleep(_TIDY_EVERY_S)


SWEEPS: list[Job] = [
    _send_heartbeats,
    _settle,
    _post,
    _tally,
    _follow_the_clock,
    _screen,
    _set_pars,
    _tidy,
]
