"""The analysis board's socket. It works only on the position that it was sent last."""

import asyncio
from typing import Any, NamedTuple

from frontend.analysis import schemas
from frontend.sockets.connection import Connection, encode
from frontend.sockets.routing import SocketRoute
from frontend.table.board_input import read_setup
from frontend.table.sockets import GameSockets
from games.refusal import Malformed, Refusal, excerpt
from games.rules import Board
from games.watching.analyses import analyse_in_steps

_MAX_ID_LENGTH = 32
# Reading a board and checking its seal cost more than a move does.
_EXTRA_FRAMES_PER_POSITION = 2


class _Request(NamedTuple):
    id: str | None
    board: Board
    autoplay: bool


async def serve_analysis(connection: Connection) -> None:
    analyst = _Analyst(connection)
    await connection.send(encode({"type": "ready"}))
    try:
        async for frame, refusal in connection.frames():
            try:
                if refusal:
                    raise refusal
                connection.charge(_EXTRA_FRAMES_PER_POSITION)
                analyst.switch_to(_read_request(frame))
            except Refusal as error:
                await connection.refuse(error, _id_of(frame))
    finally:
        analyst.close()


class _Analyst:
    """Has at most one job in the pool.

    A job whose position was left is awaited and not cancelled: it would stay in the player's share
    of the pool, and stepping through a line would soon be refused.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._wanted: _Request | None = None
        self._task: asyncio.Task[None] | None = None

    def switch_to(self, request: _Request | None) -> None:
        self._wanted = request
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    def close(self) -> None:
        if self._task is not None:
            self._task.cancel()

    async def _work(self) -> None:
        while request := self._wanted:
            try:
                await self._answer(request)
            except Refusal as refusal:
                await self._connection.refuse(refusal, request.id)
            if self._wanted is request:
                self._wanted = None

    async def _answer(self, request: _Request) -> None:
        connection = self._connection
        steps = analyse_in_steps(
            request.board, connection.viewer, connection.address, autoplay=request.autoplay
        )
        async for analysis in steps:
            frame = {"type": "analysis", "id": request.id, "done": analysis.done}
            await connection.send(encode(frame | schemas.analysis(analysis)))
            if self._wanted is not request:
                return


def _read_request(frame: dict[str, Any]) -> _Request | None:
    """None for `stop`. Raises `Malformed`."""
    if frame.get("type") == "stop":
        return None
    if frame.get("type") != "analyse":
        raise Malformed("This socket takes only analyse and stop")
    if unknown := frame.keys() - {"type", "id", "board", "variant", "autoplay"}:
        raise Malformed(f"Unknown field: {excerpt(min(unknown))}")
    if frame.get("id") != _id_of(frame):
        raise Malformed(f'"id" must be a string of at most {_MAX_ID_LENGTH} characters')
    variant, autoplay = frame.get("variant"), frame.get("autoplay", True)
    if not isinstance(variant, str | None):
        raise Malformed('"variant" must be a string')
    if not isinstance(autoplay, bool):
        raise Malformed('"autoplay" must be true or false')
    return _Request(_id_of(frame), read_setup(frame.get("board"), variant).board, autoplay)


def _id_of(frame: dict[str, Any]) -> str | None:
    sent = frame.get("id")
    return sent if isinstance(sent, str) and len(sent) <= _MAX_ID_LENGTH else None


def routes(games: GameSockets) -> list[SocketRoute]:
    return [SocketRoute("analysis", serve_analysis)]
