"""Whether a player has the record that makes them established."""

from django.db.models import Q
from django.db.models.functions import TruncDate
from django.utils import timezone

from games.modes import ranked_kinds
from games.players.models import Player
from leaderboards.moderation.effects import counts_as_won

DAYS_WITH_A_WIN = 3


def has_record(player: Player) -> bool:
    """Only wins that count: none that is hinted, held or struck."""
    if not player.is_account:
        return False
    wins = player.results.filter(counts_as_won(Q(player=player)), kind__in=ranked_kinds())
    day = TruncDate("finished_at", tzinfo=timezone.get_default_timezone())
    return len(wins.values_list(day).distinct()[:DAYS_WITH_A_WIN]) == DAYS_WITH_A_WIN
