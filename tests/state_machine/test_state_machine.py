"""Random stories of the whole site, with every feature's invariants checked after each step.

A failure prints its story. `--hypothesis-seed=N` tells other stories, and `-s` prints how often
they reached each deep state.
"""

import pytest
from hypothesis import HealthCheck, Phase, Verbosity, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.state_machine.archives import Archives
from tests.state_machine.challenges import Challenges
from tests.state_machine.knockouts import Knockouts
from tests.state_machine.leagues import Leagues
from tests.state_machine.privacy import Privacy
from tests.state_machine.races import Races
from tests.state_machine.rulings import Rulings
from tests.state_machine.series import Repeating
from tests.state_machine.trophies import Trophies
from tests.state_machine.webhooks import Webhooks


class Site(
    Webhooks, Trophies, Archives, Knockouts, Challenges, Privacy, Leagues, Rulings, Races, Repeating
):
    """A feature's hooks run after those of the features to its right."""


@pytest.fixture(autouse=True)
def _site_settings(db, settings):
    settings.FREECELL_RATE_LIMITS = False
    settings.FREECELL_REVIEW_PACE = 8


@pytest.mark.parametrize(
    ("stories", "steps"),
    [pytest.param(2, 30, id="quick"), pytest.param(5, 70, id="long", marks=pytest.mark.slow)],
)
def test_no_story_breaks_an_invariant(stories, steps, pytestconfig, caplog):
    Site.reached.clear()
    limits = settings(
        max_examples=stories,
        stateful_step_count=steps,
        derandomize=pytestconfig.getoption("hypothesis_seed") is None,
        # Each try takes seconds, so shrinking would take hours.
        phases=[Phase.generate],
        verbosity=Verbosity.quiet,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Site, settings=limits)
    for state, times in sorted(Site.reached.items()):
        print(f"{times:6} {state}")
    # Background work logs its failures, and goes on.
    assert [one.getMessage() for one in caplog.records if one.levelname == "ERROR"] == []
