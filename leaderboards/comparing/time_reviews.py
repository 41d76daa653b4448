"""The part of a review that is about time. It needs no solver."""

from typing import NamedTuple

from games.access import VisibleGame
from games.log.timing import Split, Timing, splits_of
from games.store.summaries import VerifiedLog
from games.watching.timings import timing_of_game
from leaderboards.boards.result_ranks import fastest_other_win
from leaderboards.comparing.rivals import Rival, rival_of
from leaderboards.results.models import Result


class TimeReview(NamedTuple):
    timing: Timing
    split_rival: Rival | None
    splits: list[Split]


def review_time(visible: VisibleGame, ended: VerifiedLog) -> TimeReview:
    result: Result | None = getattr(visible.game, "result", None)
    fastest = fastest_other_win(result, visible.viewer) if result else None
    rival = None if ended.state.was_paused else rival_of(visible, fastest)
    splits = splits_of(ended.summary.progress, rival.progress if rival else ())
    return TimeReview(timing_of_game(visible.game, ended), rival, splits)
