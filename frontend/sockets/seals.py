"""Opening a sealed game to a waiting viewer, as soon as they may see it."""

import asyncio
from collections import defaultdict
from collections.abc import Callable

from games.live.hub import Topic, hub
from games.store.threads import in_thread
from games.visibility import sealed_to

LOOK_UNASKED_EVERY_S = 5
_PAUSE_S = 0.5


class Seals:
    """One query a deal serves all who wait on it."""

    def __init__(self) -> None:
        self._waiting: dict[Callable[[], None], tuple[int, str | None]] = {}

    def wait(self, deal: int, viewer_id: str | None, opened: Callable[[], None]) -> None:
        self._waiting[opened] = deal, viewer_id

    def forget(self, opened: Callable[[], None]) -> None:
        self._waiting.pop(opened, None)

    async def run(self) -> None:
        with hub.listen(Topic.ENDED) as mailbox:
            while True:
                await mailbox.collect(within=LOOK_UNASKED_EVERY_S)
                viewers = defaultdict(set)
                for deal, viewer_id in self._waiting.values():
                    viewers[deal].add(viewer_id)
                for deal, asked in viewers.items():
                    self._open(deal, asked - await in_thread(sealed_to, deal, asked))
                await asyncio.sleep(_PAUSE_S)

    def _open(self, deal: int, viewer_ids: set[str | None]) -> None:
        for opened, (waited_on, viewer_id) in list(self._waiting.items()):
            if waited_on == deal and viewer_id in viewer_ids:
                opened()
