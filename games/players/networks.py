"""Remembering for a few days which players have played from the same address."""

from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.players.models import PlayerNetwork

KEPT_FOR = timedelta(days=3)


def note_network(player_id: str, ip_address: str) -> None:
    """Without the site's secret key, the stored hash cannot be tried against addresses."""
    network = salted_hmac("network", ip_address, algorithm="sha256").hexdigest()[:32]
    PlayerNetwork.objects.bulk_create(
        [PlayerNetwork(player_id=player_id, network=network, seen_at=timezone.now())],
        update_conflicts=True,
        unique_fields=["player", "network"],
        update_fields=["seen_at"],
    )


def forget_old_networks() -> None:
    PlayerNetwork.objects.filter(seen_at__lt=timezone.now() - KEPT_FOR).delete()
