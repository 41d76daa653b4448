"""Showing a sealed game's cards to a waiting viewer as soon as they may see them."""

import asyncio
from collections import defaultdict
from collections.abc import Callable

from games.infra.db_threads import in_thread
from games.infra.pubsub import Topic, hub
from games.rules import Setup
from games.seals import sealed_to

POLL_EVERY_S = 5
_PAUSE_S = 0.5


class SealWatcher:
    """All viewers who wait for the same setup share its queries."""

    def __init__(self) -> None:
        self._waiting: dict[Callable[[], None], tuple[Setup, str | None]] = {}

    def wait(self, setup: Setup, viewer_id: str | None, on_unsealed: Callable[[], None]) -> None:
        self._waiting[on_unsealed] = setup, viewer_id

    def forget(self, on_unsealed: Callable[[], None]) -> None:
        self._waiting.pop(on_unsealed, None)

    async def run(self) -> None:
        with hub.listen(Topic.ENDED) as mailbox:
            while True:
                await mailbox.collect(within=POLL_EVERY_S)
                viewers = defaultdict(set)
                for setup, viewer_id in self._waiting.values():
                    viewers[setup].add(viewer_id)
                for setup, asked in viewers.items():
                    self._unseal(setup, asked - await in_thread(sealed_to, setup, asked))
                await asyncio.sleep(_PAUSE_S)

    def _unseal(self, setup: Setup, viewer_ids: set[str | None]) -> None:
        for on_unsealed, (waited_on, viewer_id) in list(self._waiting.items()):
            if waited_on == setup and viewer_id in viewer_ids:
                on_unsealed()
