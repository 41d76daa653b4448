from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.db.models import Q

from games.players.models import Player
from games.players.privacy import PersonalData


def _export(player: Player) -> dict[str, Any]:
    """It has no secret with which anyone could sign in."""
    keys = Authenticator.objects.filter(user=player).order_by("pk")
    identities = SocialAccount.objects.filter(user=player)
    return {
        "player": {
            "id": player.id,
            "name": player.username,
            "email": player.email,
            "account": player.is_account,
            "bot": player.is_bot,
            "joined_at": player.date_joined,
            "signed_in_at": player.last_login,
            "suspended": player.suspended,
            "established": player.established,
            "language": player.language,
            "table_settings": player.table_settings,
        },
        "email_addresses": list(
            EmailAddress.objects.filter(user=player).values("email", "verified")
        ),
        "authenticators": list(keys.values("type", "data__name", "created_at", "last_used_at")),
        "single_sign_on": list(identities.values("date_joined", "last_login")),
        "devices": list(player.devices.values("user_agent", "seen_on")),
        "adopted_guests": list(player.adoptions.values("guest", "made_at")),
        "tokens": list(player.tokens.values("label", "read_only", "created_at")),
        "browsers": list(player.browsers.values_list("browser", flat=True)),
        "networks": list(player.networks.values("network", "seen_at")),
    }


def _erase(player: Player) -> None:
    for model in (EmailAddress, Authenticator, SocialAccount):
        model.objects.filter(user=player).delete()
    player.devices.all().delete()
    player.tokens.all().delete()


def _players_with_data() -> Q:
    return Q(adoption__isnull=False)


def _adopt(guest: Player, account: Player) -> None:
    """Whoever made the guest's tokens must not get at the account, so they are revoked."""
    guest.tokens.all().delete()


DATA = [PersonalData(_export, _erase, _players_with_data, adopt=_adopt)]
