"""Everything that is stored about a player, for that player."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from games import log
from games.access import VisibleGame
from games.players.models import Player
from games.players.privacy import personal_data_by_app
from games.players.rate_limits import DOWNLOADS
from games.signing.keys import signed_log
from games.store.models import Game
from games.store.reading import replay

_GAMES_PER_PART = 10

_to_json = partial(json.dumps, cls=DjangoJSONEncoder)


def personal_data(player: Player) -> Iterator[str]:
    """One JSON object, in parts that are made on demand. Raises `Refusal` before the first."""
    DOWNLOADS.spend(player.id)
    return _parts(player)


def _parts(player: Player) -> Iterator[str]:
    """No cursor or transaction stays open between two parts, however long the reader takes."""
    own = Game.objects.filter(
        player__in=[player, *player.adoptions.values_list("guest", flat=True)]
    )
    game_ids = list(own.order_by("started_at").values_list("id", flat=True))
    yield _to_json(_all_but_games(player)).removesuffix("}") + ', "games": ['
    for first in range(0, len(game_ids), _GAMES_PER_PART):
        ids = game_ids[first : first + _GAMES_PER_PART]
        games = Game.objects.in_bulk(ids)
        part = ", ".join(_to_json(_game(games[game_id], player)) for game_id in ids)
        yield f", {part}" if first else part
    yield "]}"


def _all_but_games(player: Player) -> dict[str, Any]:
    return {
        name: part for app in personal_data_by_app() for name, part in app.export(player).items()
    }


def _game(game: Game, player: Player) -> dict[str, Any]:
    fields = {"id": game.id, "kind": game.kind, "started_at": game.started_at, "log": None}
    try:
        events, state = replay(game)
    except log.BadEvent as error:
        return fields | {"fault": str(error)}
    if VisibleGame(game, player).access(ended=state.ended).log:
        return fields | {"log": signed_log(state, events)}
    return fields
