"""One connection's winnable check. It runs in its own task, so that no move waits for it."""

import asyncio

from frontend.sockets.connection import Connection, encode
from games.analysis.hints import check_winnable
from games.play.live_game import LiveGame
from games.refusal import Refusal


class WinnableCheck:
    def __init__(self, connection: Connection, live: LiveGame) -> None:
        self._connection = connection
        self._live = live
        self._unanswered: list[str | None] = []
        self._task: asyncio.Task[None] | None = None

    def request(self, request_id: str | None) -> None:
        """If several requests arrive during a search, only the latest is answered."""
        self._unanswered = [request_id]
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._answer())

    def close(self) -> None:
        if self._task is not None:
            self._task.cancel()

    async def _answer(self) -> None:
        while self._unanswered:
            request_id = self._unanswered.pop()
            try:
                state = self._live.state
                winnability = await check_winnable(self._live.game, state, self._connection.address)
            except Refusal as refusal:
                await self._connection.refuse(refusal, request_id, self._live.state.seq)
            else:
                frame = {"type": "outlook", "id": request_id, "seq": state.seq}
                await self._connection.send(encode(frame | winnability._asdict()))
