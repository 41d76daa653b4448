"""The compact form of an ended game's log, which unpacks to the same text, byte for byte.

It is the events' JSON, one per line, compressed with zlib. A tab stands where each event's `hash`
field was, and no JSON text contains one. Without the tab, a line is exactly the text that is
hashed. So only the last hash is kept, and a log that was changed no longer matches it.
"""

import logging
import re
import zlib
from collections.abc import Sequence
from hashlib import sha256

from games.store.models import PackedLog

logger = logging.getLogger(__name__)

_HASH_FIELD = re.compile(r'"hash":"([0-9a-f]{64})",')


def pack(game_id: str, texts: Sequence[str], last_hash: str) -> PackedLog | None:
    """An unsaved row. None unless the texts are an unbroken chain that ends in `last_hash`."""
    data = zlib.compress(_HASH_FIELD.sub("\t", "\n".join(texts)).encode())
    recomputed, end = _with_hashes(game_id, data)
    if recomputed != list(texts) or end != last_hash:
        return None
    return PackedLog(game_id=game_id, last_seq=len(texts) - 1, last_hash=last_hash, data=data)


def unpack(game_id: str, data: bytes, last_hash: str) -> list[str]:
    """The events' texts. If the row was changed, they do not verify."""
    try:
        texts, end = _with_hashes(game_id, data)
    except (zlib.error, UnicodeDecodeError) as error:
        logger.error("The packed log of game %s cannot be read: %s", game_id, error)
        return []
    texts[-1] = texts[-1].replace(end, last_hash)
    return texts


def later_events_unhashed(data: bytes) -> bytes:
    """All events but the first as a JSON array, with no hashes. The log must have been verified."""
    lines = zlib.decompress(data).partition(b"\n")[2]
    return b"[%s]" % lines.replace(b"\t", b"").replace(b"\n", b",")


def _with_hashes(game_id: str, data: bytes) -> tuple[list[str], str]:
    texts, link = [], game_id
    for line in zlib.decompress(data).decode().split("\n"):
        before, _, after = line.partition("\t")
        link = sha256(f"{link}{before}{after}".encode()).hexdigest()
        texts.append(f'{before}"hash":"{link}",{after}')
    return texts, link
