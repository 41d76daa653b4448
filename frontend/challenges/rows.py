"""Challenges as one of their players sees them in a list."""

from collections.abc import Sequence
from typing import NamedTuple

from games.challenges.models import Challenge
from games.players.models import Player
from leaderboards.challenges.outcomes import Outcome, outcomes_of


class Row(NamedTuple):
    challenge: Challenge
    rival: Player | None
    outcome: Outcome
    is_own_turn: bool
    is_won: bool


def rows_of(challenges: Sequence[Challenge], player: Player) -> list[Row]:
    return [
        Row(
            challenge,
            challenge.rival_of(player),
            outcome,
            is_own_turn=challenge.is_running and outcome.started[player.id] < challenge.last_number,
            is_won=outcome.winner == player,
        )
        for challenge, outcome in outcomes_of(challenges).items()
    ]
