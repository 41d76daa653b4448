"""A false time in an outage does not get a win past the hold."""

import pytest

from games import log
from games.daily.attempts import start_attempt
from games.jobs.running import do_due_work
from games.store.appending import Append, store
from games.store.reading import replay
from leaderboards.moderation.models import CheatFlag
from tests.support.cases import WIN
from tests.support.stored import known_daily, play


@pytest.mark.parametrize(
    ("before", "ms_each", "held"),
    [(20, 1, True), (20, 400, False), (len(WIN) - 5, 1, False), (0, 100, True)],
    ids=["all at once", "a person's pace", "a few quick moves", "the whole game"],
)
def test_self_timed_moves_must_have_a_persons_pace(ann, settings, before, ms_each, held):
    settings.FREECELL_REVIEW_PACE = 8
    known_daily()
    game, _ = start_attempt(ann, autoplay=True)
    if before:
        play(game, WIN[:before], ms_each=3000)
    steps = [replay(game).state]
    for move in WIN[before:]:
        steps.append(log.decide(steps[-1], move, steps[-1].at_ms + ms_each, "id", 600_000))
    store(Append(game, steps[1:]))
    do_due_work()
    assert CheatFlag.objects.filter(kind=CheatFlag.Kind.PACE).exists() == held
