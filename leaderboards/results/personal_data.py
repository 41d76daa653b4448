from games.players.models import Player
from games.players.privacy import PersonalData
from leaderboards.results.changes import queue_adopted_games


def _adopt(guest: Player, account: Player) -> None:
    guest.results.filter(game__player=account).update(player=account)
    queue_adopted_games(guest, account)


DATA = [PersonalData(adopt=_adopt)]
