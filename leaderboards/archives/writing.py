"""An archive's lines, which are made as they are read."""

from collections.abc import Iterator, Sequence

import orjson

from games.infra.background import breathe
from games.log.exports import FORMAT
from games.log.signatures import Signer, log_message
from games.signing.keys import site_signer
from games.store.reading import stored_logs
from leaderboards.archives.headings import ArchivedGame, Contents
from leaderboards.scoring.archives import heading_message

_GAMES_PER_PART = 50


def archive_parts(contents: Contents) -> Iterator[bytes]:
    """No cursor or transaction stays open between two parts, however long the reader takes."""
    (heading, games), signer = contents, site_signer()
    yield _line(heading | {"signature": signer.sign(heading_message(heading))})
    for first in range(0, len(games), _GAMES_PER_PART):
        yield b"".join(_game_lines(games[first : first + _GAMES_PER_PART], signer))


def _game_lines(games: Sequence[ArchivedGame], signer: Signer) -> Iterator[bytes]:
    """The events go out as stored. What is signed is the hash that their replay once ended in."""
    logs = stored_logs([one.id for one in games if one.has_log])
    for game in games:
        events = list(map(orjson.Fragment, logs[game.id].texts())) if game.has_log else []
        result = {name: getattr(game, name) for name in ("status", "time_ms", "moves", "score")}
        exported = {"format": FORMAT, "game": game.id, "events": events, "result": result}
        signature = game.has_log and {"signature": signer.sign(log_message(game.id, game.hash))}
        log = exported | signature if signature else None
        yield _line({"game": game.id, "player": game.player_id, "log": log})
        breathe()


def _line(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)
