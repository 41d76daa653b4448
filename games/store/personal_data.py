from games.log import Status
from games.players.models import Player
from games.players.privacy import PersonalData
from games.store.models import OvertakenGame
from games.store.reading import kinds_played_one_at_a_time


def _adopt(guest: Player, account: Player) -> None:
    """Both players' open games stay open, though only one of each kind can be the latest."""
    for kind in kinds_played_one_at_a_time():
        games = account.games.filter(kind=kind, fixed_deadline=None)
        latest = games.order_by("-started_at").values("pk")[:1]
        for game in games.filter(snapshot__status=Status.PLAYING).exclude(pk__in=latest):
            OvertakenGame.objects.get_or_create(game=game, player=account)


DATA = [PersonalData(adopt=_adopt)]
