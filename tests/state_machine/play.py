"""Playing games to their end through their sockets, and starting the daily."""

import json
from datetime import datetime, time, timedelta
from functools import cache
from itertools import count, islice

from hypothesis.stateful import invariant

from games.rules import deal
from games.solver import solve
from games.store import models
from leaderboards.results.packing_logs import pack_verified_logs
from tests.state_machine.model import Game, now
from tests.state_machine.players import Players
from tests.state_machine.sockets import talk
from tests.state_machine.world import action

# So long that a page does not have one by chance.
FIRST_DEAL = 1_987_654_000


@cache
def winning_moves(number):
    """Empty if the solver does not find any at once."""
    line = solve(deal(number), budget=1000).line
    moves = line.moves if line and line.autoplay else ()
    return [{"type": "move", "card": move.card, "to": move.to} for move in moves]


class Play(Players):
    def set_scene(self):
        self.deals = filter(winning_moves, count(FIRST_DEAL))
        self.stock_deals()
        super().set_scene()
        self.attempt_daily(self.pick(self.active()))

    def follow(self):
        super().follow()
        self.stock_deals()

    def stock_deals(self):
        missing = 8 - models.StockedDeal.objects.count()
        for number in islice(self.deals, missing):
            models.StockedDeal.objects.create(deal=number, variant="freecell")

    @action()
    def pack_logs(self):
        with self.committing():
            pack_verified_logs()

    def playable(self):
        return [game for game in self.all(Game) if game.running and self.active([game.player])]

    def add_game(self, game_id, player, event=None, daily=False):
        if known := next((game for game in self.all(Game) if game.id == game_id), None):
            return known
        # The number is a secret, so only the database can say what to look for.
        number = models.Game.objects.get(id=game_id).deal
        game = Game(id=game_id, name=self.new_name("Game"), player=player, deal=number, event=event)
        if daily:
            tomorrow = now().date() + timedelta(days=1)
            game.daily_ends_at = datetime.combine(tomorrow, time(1), now().tzinfo)
        self.tell(f"{game} is {player}'s, in {event or 'the daily'}")
        return self.add(game)

    def attempt_daily(self, player):
        if started := self.post(player, "/daily/attempt"):
            self.add_game(started["id"], player, daily=True)

    def open_socket(self, viewer, path, commands=()):
        with self.committing():
            frames = talk(viewer, address := f"/ws/v1{path}", commands)
        self.check_answer(viewer, address, json.dumps(frames))
        return frames

    def end_game(self, game, won):
        self.tell(f"{game.player} {'wins' if won else 'resigns'} {game}")
        moves = winning_moves(game.deal)
        # Ending it unseals its deal, even in the frame that says so.
        game.ended, game.won = True, won
        commands = moves if won else [*moves[:5], {"type": "resign"}]
        last = self.open_socket(game.player, f"/games/{game.id}", commands)[-1]
        assert last["game"]["status"] == ("won" if won else "resigned"), last
        self.reached["a game is won" if won else "a game is resigned"] += 1

    def forget(self, player):
        """Their games are resigned first, which can finish a race before they leave its club."""
        for game in self.all(Game):
            game.ended |= game.player is player
        self.follow()
        super().forget(player)

    @action(lambda self: self.active())
    def start_daily(self, player):
        self.attempt_daily(player)

    @action(playable)
    def win(self, game):
        """With no time between the start and the win, it is held for review."""
        self.end_game(game, won=True)

    @action(playable, weight=4)
    def think_and_win(self, game):
        self.pass_time(19)
        if game.running:
            self.end_game(game, won=True)

    @action(playable, weight=2)
    def resign(self, game):
        self.end_game(game, won=False)

    @invariant()
    def only_the_expected_games_are_running(self):
        running = models.Game.objects.filter(snapshot__status="playing", fixed_deadline__gt=now())
        names = {game.id: game.name for game in self.all(Game)}
        stored = {names[game.id]: game.fixed_deadline for game in running}
        assert stored == {game.name: game.deadline for game in self.all(Game) if game.running}
