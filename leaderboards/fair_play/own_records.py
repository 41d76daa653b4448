"""A player's earlier wins, against which a new one is judged."""

from statistics import median_low
from typing import NamedTuple

from games.log import Status
from games.modes import ranked_kinds
from leaderboards.results.models import Result
from leaderboards.scoring.cheat_detection import is_far_below

_LATEST_WINS = 20


class OwnRecord(NamedTuple):
    times_ms: list[int]
    lengths: list[int]

    @classmethod
    def before(cls, win: Result) -> "OwnRecord":
        """Their latest ranked wins in the same variant."""
        earlier = Result.objects.filter(
            player=win.player_id,
            kind__in=ranked_kinds(),
            variant=win.variant,
            status=Status.WON,
            hinted=False,
            finished_at__lt=win.finished_at,
        )
        latest = earlier.order_by("-finished_at").values_list("time_ms", "moves")[:_LATEST_WINS]
        return cls([time_ms for time_ms, _ in latest], [moves for _, moves in latest])

    @property
    def usual_ms(self) -> int | None:
        return median_low(self.times_ms) if self.times_ms else None

    def is_far_outdone_by(self, win: Result) -> bool:
        return is_far_below(win.time_ms, self.times_ms) or is_far_below(win.moves, self.lengths)
