"""Nobody is sent what is private, blind or sealed to them.

Every page, route and socket that a story reads is searched. The addresses come from the URL
patterns, so a new one is covered by itself.
"""

import re
from functools import cache

from hypothesis.stateful import invariant

from games.rules import deal
from games.watching.live_lists import live_games, running_races
from tests.state_machine.events import Events
from tests.state_machine.model import (
    Challenge,
    Club,
    Event,
    Game,
    Knockout,
    League,
    MatchSet,
    Organised,
    Race,
    Series,
    Tournament,
    now,
)
from tests.support.routes import addresses

PARTS = {
    Challenge: "challenge_id",
    Club: "club_id",
    Game: "game_id",
    Knockout: "knockout_id",
    MatchSet: "tournament_id",
    League: "league_id",
    Race: "race_id",
    Series: "series_id",
    Tournament: "tournament_id",
}
# These wait for the solver, so they are asked only where they must refuse.
NEED_THE_SOLVER = re.compile(r"/(verdict|review|solution|facts)$|/deals/<deal>$|/puzzles|/analysis")
NOT_FOR_PLAYERS = ("/admin/", "/api/v1/docs", "/api/v1/openapi", "/healthz")
IN_THE_API_TOO = ("/races", "/tournaments", "/clubs", "/knockouts", "/leagues")
LISTS = ("/", "/watch", "/challenges", "/inbox", *IN_THE_API_TOO)
API_LISTS = tuple(f"/api/v1{path}" for path in IN_THE_API_TOO)


@cache
def patterns_with(*parts):
    """Those that have one of these parts, and no other."""
    patterns = (one for one in dict.fromkeys(addresses()) if not one.startswith(NOT_FOR_PLAYERS))
    return [one for one in patterns if set(re.findall(r"<(\w+)>", one)) in [{p} for p in parts]]


@cache
def cards_of(number):
    """A pattern for the deal's first column, however its cards are separated."""
    return r"\W+".join(deal(number).columns[0])


class Privacy(Events):
    def secrets_from(self, viewer, address):
        """Yields a pattern for each, and what it gives away."""
        hidden = [one for one in self.all(Club | Organised | Game) if one.hidden_from(viewer)]
        # An event shares its name with its series or its rematch, and says which one that is.
        known_names = {one.name for one in self.all(Organised) if one not in hidden}
        for thing in (one for one in hidden if one.name not in known_names):
            yield thing.id, thing
            if not isinstance(thing, Game):
                yield thing.name, thing
        for club in self.all(Club):
            if viewer is not club.owner:
                yield club.invite, f"the invitation to {club}"
        for game in (games := self.all(Game)):
            if game.blind_to(viewer):
                yield game.id, f"the blind {game}"
            on_its_deal = [other for other in games if other.deal == game.deal]
            sealed = game.sealed_to(viewer, games)
            own = [other for other in on_its_deal if other.player is viewer]
            # A loser keeps their own log, which has the number.
            has_no_log = all(other.running for other in own)
            if (sealed and has_no_log) or all(other.running for other in on_its_deal):
                yield str(game.deal), f"the deal of {game}"
            if sealed and not own:
                yield cards_of(game.deal), f"the cards of {game}"
        # A bracket has the ids of its matches' sets.
        is_list = address in LISTS + API_LISTS and address != "/api/v1/knockouts"
        for event in self.all(Event) if is_list else ():
            games = self.games_in(event)
            if not event.listed and viewer not in [*event.entrants, *(one.player for one in games)]:
                for thing in [event, *(game for game in games if not game.daily_ends_at)]:
                    yield thing.id, f"the unlisted {thing}"

    def check_answer(self, viewer, address, text):
        """An answer may repeat its own address."""
        super().check_answer(viewer, address, text)
        for secret, what in self.secrets_from(viewer, address):
            if secret not in address and (found := re.search(secret, text)):
                around = text[max(0, found.start() - 200) : found.end() + 200]
                raise AssertionError(f"{address} shows {what} to {viewer}: {around}")
        self.reached["an answer is searched for secrets"] += 1

    def viewers(self):
        return [self.visitor, *self.active()]

    def look_at(self, thing, viewer, pattern):
        is_hidden = thing.hidden_from(viewer)
        if is_hidden or not NEED_THE_SOLVER.search(pattern):
            address = re.sub(r"<\w+>", thing.id, pattern)
            status = self.get(viewer, address).status_code
            # The others are for another method, or send a visitor to sign in.
            assert not is_hidden or status in (404, 405, 401, 302), f"{address}, {viewer}: {status}"

    def look_around(self, game, viewer):
        """At a page that could mention the game, its deal or its event."""
        values = {
            "name": game.player.name,
            "player_id": game.player.id,
            "deal": str(game.deal),
            "date": f"{now():%Y-%m-%d}",
            "month": f"{now():%Y-%m}",
        }
        pattern = self.pick(
            one for one in patterns_with(*values) if not NEED_THE_SOLVER.search(one)
        )
        self.get(viewer, re.sub(r"<(\w+)>", lambda part: values[part[1]], pattern))

    def look_at_game(self, game, viewer):
        """Its route and its socket show all that they may, and nothing more."""
        answer = self.get(viewer, f"/api/v1/games/{game.id}")
        expected = 404 if game.hidden_from(viewer) else 403 if game.blind_to(viewer) else 200
        assert answer.status_code == expected, f"{game}, {viewer}"
        [frame] = self.open_socket(viewer, f"/games/{game.id}")
        assert ("game" in frame) == (expected == 200), f"{game}, {viewer}: {frame}"
        if expected == 200:
            sealed = viewer is not game.player and game.sealed_to(viewer, self.all(Game))
            assert (answer.json()["board"] is None) == sealed, f"{game}, {viewer}"
            assert (frame["game"]["board"] is None) == sealed, f"{game}, {viewer}"
            self.reached["a sealed game is looked at"] += sealed
        self.reached["a private game in progress is looked at"] += expected == 404 and game.running
        self.reached["a blind game is looked at"] += expected == 403

    def usually_an_outsider(self, thing):
        outsiders = [viewer for viewer in self.viewers() if thing.hidden_from(viewer)]
        return self.pick(outsiders if outsiders and self.random.random() < 0.7 else self.viewers())

    @invariant()
    def nothing_secret_is_listed_as_live(self):
        """The page gets these from a socket, which sends the same to everyone."""
        ids = [row.game_id for row, _ in live_games()] + [one.race.id for one in running_races()]
        self.check_answer(self.visitor, "/watch", " ".join(ids))

    @invariant()
    def nobody_sees_a_secret(self):
        """A sample, in which each kind of secret is as likely as any other."""
        games = self.all(Game)
        private = [game for game in games if game.hidden_from(self.visitor)]
        blind = [game for game in games if game.blind_to(self.visitor)]
        running = [game for game in games if game.running]
        kinds = [games, private, blind, running, [game for game in private if game.running]]
        game = self.pick(self.pick(filter(None, kinds)))
        self.look_at_game(game, self.usually_an_outsider(game))
        self.look_around(game, self.usually_an_outsider(game))
        thing = self.pick(self.all(Club | Organised | Game))
        pattern = self.pick(patterns_with(PARTS[type(thing)]))
        self.look_at(thing, self.usually_an_outsider(thing), pattern)
        self.get(self.usually_an_outsider(game), self.pick(LISTS + API_LISTS))
