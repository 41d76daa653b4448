"""Making changes that concern the same players wait for each other."""

from games.players.models import Player


def lock_player(player_id: str) -> Player:
    """Reload the player, and lock them until the transaction ends."""
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


def lock_players(*ids: str) -> list[Player]:
    """Lock them always in one order, to avoid deadlocks, and return them in the order given."""
    found = {one: lock_player(one) for one in sorted(set(ids))}
    return [found[one] for one in ids]
