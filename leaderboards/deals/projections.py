from games.jobs.projections import Projection
from leaderboards.deals.measuring import copy_stored_facts


def _copy_facts(_: None) -> list[str]:
    """A result gets them in the background, so one that lacks them is not wrong."""
    copy_stored_facts()
    return []


PROJECTIONS = [Projection(_copy_facts)]
