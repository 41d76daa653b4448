"""Clients that behave as the browser does: they keep their moves, reconnect and resend."""

import json
import time
from contextlib import suppress
from itertools import cycle
from threading import Event, Thread

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from games import log
from tests.support.cases import DEAL, WIN
from tests.support.programs import eventually

_UNDER_THE_RATE_LIMIT_S = 0.05
_GIVE_UP_S = 150


class Follower(Thread):
    """A spectator. `events` is what it has received, with no gap."""

    def __init__(self, sites, game, headers=None, **options):
        super().__init__(daemon=True)
        self.sites, self.game, self.headers, self.options = cycle(sites), game, headers, options
        self.events, self.won, self.refusals, self.closings = [], False, set(), []
        self.until = time.monotonic() + _GIVE_UP_S
        self.start()

    def run(self):
        while not self.won and time.monotonic() < self.until:
            url = f"{next(self.sites).url.replace('http', 'ws')}/ws/v1/games/{self.game}"
            options = {"additional_headers": self.headers, "proxy": None, **self.options}
            with suppress(OSError, WebSocketException), connect(url, **options) as self.socket:
                try:
                    self.attend()
                finally:
                    self.closings.append(self.socket.close_code)
            time.sleep(0.1)

    def attend(self):
        while not self.won:
            self.hear()

    def hear(self):
        while (frame := json.loads(self.socket.recv(timeout=30)))["type"] == "audience":
            pass
        if frame["type"] == "refused":
            self.refusals.add(frame["code"])
            return frame
        for event in frame["events"]:
            if event["seq"] <= len(self.events):
                assert event == self.events[event["seq"] - 1], "an acknowledged event has changed"
            else:
                assert event["seq"] == len(self.events) + 1, "there is a gap"
                self.events.append(event)
        if frame["type"] == "state":
            assert len(frame["events"]) == len(self.events), "an acknowledged event is lost"
        self.won = frame["game"]["status"] == "won"
        return frame


class Bot(Follower):
    """It moves and undoes until `finishing` is set, and then wins."""

    def __init__(self, sites, game, headers, **options):
        self.finishing, self.commands, self.to_win = Event(), [], iter(WIN)
        super().__init__(sites, game, headers, **options)

    def attend(self):
        if self.hear()["type"] != "state":
            return
        while not self.won:
            if len(self.events) == len(self.commands):
                self.commands.append(self.next_command(len(self.commands) + 1))
            self.send(self.commands[-1])
            while len(self.events) < len(self.commands):
                if self.hear()["type"] == "refused":
                    time.sleep(0.2)
                    return
            time.sleep(0 if self.finishing.is_set() else _UNDER_THE_RATE_LIMIT_S)

    def send(self, command):
        self.socket.send(json.dumps(command))

    def next_command(self, seq):
        if self.commands and self.commands[-1]["id"].startswith("try"):
            return {"type": "undo", "id": f"undo{seq}", "seq": seq}
        name, move = ("win", next(self.to_win)) if self.finishing.is_set() else ("try", WIN[0])
        return {"type": "move", "id": f"{name}{seq}", "seq": seq, "card": move.card, "to": move.to}


class Crowd:
    """Four bots, each with a spectator who begins on the other site."""

    def __init__(self, sites):
        self.players = [sites[0].guest() for _ in range(4)]
        self.bots, self.spectators = [], []
        for number, player in enumerate(self.players):
            game, order = player.practise(DEAL), sites[:: -1 if number % 2 else 1]
            self.bots.append(Bot(order, game, player.headers))
            self.spectators.append(Follower(order[::-1], game))
        self.keeps_playing()

    def keeps_playing(self):
        marks = [len(bot.events) + 4 for bot in self.bots]
        eventually(lambda: all(len(b.events) > m for b, m in zip(self.bots, marks, strict=True)))

    def wait_until_refused_as(self, code):
        eventually(lambda: all(code in bot.refusals for bot in self.bots))

    def finish(self):
        for bot in self.bots:
            bot.finishing.set()
        eventually(lambda: all(one.won for one in self.bots + self.spectators))

    def assert_nothing_is_lost(self):
        self.finish()
        for player, bot, spectator in zip(self.players, self.bots, self.spectators, strict=True):
            stored = eventually(lambda p=player, g=bot.game: _answer(p, f"/games/{g}/log"))
            state = log.verify(stored)
            assert stored["events"][1:] == bot.events == spectator.events
            assert [event["id"] for event in bot.events] == [sent["id"] for sent in bot.commands]
            board = f"/deals/{DEAL}/leaderboard"
            entry = eventually(lambda p=player, b=board: _answer(p, b).get("me"))
            assert (entry["game"], entry["hash"]) == (bot.game, state.hash)


def _answer(player, path):
    answer = player.get(path)
    assert answer.status_code in (200, 503)
    return answer.json() if answer.is_success else {}
