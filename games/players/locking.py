"""Making changes that concern the same players wait for each other."""

from games.players.models import Player


def lock_players(*ids: str) -> list[Player]:
    """Reload and lock them until the transaction ends, always in one order to avoid deadlocks."""
    rows = Player.objects.select_for_update(no_key=True).filter(pk__in=ids)
    found = {player.id: player for player in rows.order_by("pk")}
    return [found[one] for one in ids]
