"""An archive: a closed leaderboard's signed first line, and then its games. docs/logs.md has it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from games import log
from games.log.events import canonical_json
from games.log.fields import parse_object
from games.log.signatures import BadSignature, check_signature, log_message
from games.refusal import Malformed, excerpt
from leaderboards.scoring.orders import Order
from leaderboards.scoring.tournaments import GameOutcome, Played, shared_ranks, tally

FORMAT = 1
DAILY, TOURNAMENT = "daily", "tournament"

# A tournament's game that is left out for one of these still has its turn in an arena's streak.
_OUTCOMES = {
    "held": GameOutcome.HELD,
    "struck": GameOutcome.REMOVED,
    "damaged": GameOutcome.REMOVED,
    "cancelled": GameOutcome.REMOVED,
}

Heading = dict[str, Any]
"""An archive's first line."""
Row = dict[str, Any]


class BadArchive(ValueError):
    """The archive is not what its site signed, or its games do not give its standings."""


class Score(NamedTuple):
    """As much of an ended game as ranking needs."""

    game_id: str
    won: bool
    time_ms: int
    moves: int
    score: int
    finished_at: datetime


def heading_message(heading: Heading) -> str:
    """What an archive's signature signs."""
    signed = {name: value for name, value in heading.items() if name != "signature"}
    return f"freecell-arena archive {canonical_json(signed)}"


def rank(heading: Heading, scores: Mapping[str, Score]) -> list[Row]:
    """The standings that the heading's rules give its games. `scores` is by game id."""
    left_out = {one["game"]: one["why"] for one in heading["left_out"]}
    if heading["archive"] == DAILY:
        return _rank_daily(heading, scores, left_out)
    return _rank_tournament(heading, scores, left_out)


def first_difference(claimed: list[Row], computed: list[Row]) -> str | None:
    """Tied players may come in any order."""
    ours, theirs = ({row["player"]: row for row in rows} for rows in (computed, claimed))
    for player in ours | theirs:
        if ours.get(player) != theirs.get(player):
            said, found = (canonical_json(rows.get(player)) for rows in (theirs, ours))
            return f"For player {player} the standings have {said}, but the logs give {found}"
    return None if len(claimed) == len(computed) else "The standings have a player twice"


class ArchiveCheck:
    """Takes an archive's lines one at a time, and keeps no log."""

    def __init__(self, first_line: str, key: str | None = None) -> None:
        """Raises `Malformed` if it is no archive, and `BadArchive`."""
        self.heading = heading = parse_object(first_line)
        try:
            self.key = check_signature(heading.get("signature"), heading_message(heading), key)
        except BadSignature as error:
            raise BadArchive(str(error)) from None
        if heading.get("format") != FORMAT or heading.get("archive") not in (DAILY, TOURNAMENT):
            raise Malformed("This kind of archive is unknown to this release")
        self._awaited = {one["game"]: one for one in heading["games"]}
        self._left_out = {one["game"] for one in heading["left_out"]}
        self._scores: dict[str, Score] = {}
        attempts = {(one["player"], one["number"]) for one in heading["games"]}
        if len(attempts) < len(heading["games"]):
            raise BadArchive("A player has two games on one deal")

    def add(self, text: str) -> None:
        """Raises `BadArchive`."""
        try:
            line = parse_object(text)
        except Malformed as error:
            raise BadArchive(f"It is cut short or changed: {error}") from None
        game_id = str(line.get("game"))
        if (listed := self._awaited.pop(game_id, None)) is None:
            raise BadArchive(f"Game {excerpt(game_id)} was added, or is there twice")
        if line.get("player") != listed["player"]:
            raise BadArchive(f"Game {game_id} was given to another player")
        # A damaged game has no log, and so must be left out.
        if listed["hash"] or line.get("log") or game_id not in self._left_out:
            try:
                self._scores[game_id] = self._replay(line.get("log"), listed)
            except log.BadEvent as error:
                raise BadArchive(f"Game {game_id} fails at {error}") from None
            except (BadSignature, log.NotALog) as error:
                raise BadArchive(f"Game {game_id}: {error}") from None

    def finish(self) -> None:
        """Raises `BadArchive`."""
        if missing := list(self._awaited):
            more = f", and {len(missing) - 1} more" if missing[1:] else ""
            raise BadArchive(f"Game {missing[0]} is missing{more}")
        if difference := first_difference(
            self.heading["standings"], rank(self.heading, self._scores)
        ):
            raise BadArchive(difference)

    def _replay(self, exported: object, listed: Row) -> Score:
        if not isinstance(exported, dict):
            raise log.NotALog("It has no log")
        state, rules = log.verify(exported), self.heading["rules"]
        if (state.game_id, state.hash) != (listed["game"], listed["hash"]):
            raise log.NotALog("Its log is not the one that the first line names")
        check_signature(exported.get("signature"), log_message(state.game_id, state.hash), self.key)
        is_by_the_rules = state.ended and not state.hinted and state.strict == rules["strict"]
        if not is_by_the_rules or state.setup.key != rules["deals"][listed["number"] - 1]:
            raise log.NotALog("It was not played to its end on this deal, and by these rules")
        started_at = datetime.fromisoformat(listed["started_at"])
        finished_at = started_at + timedelta(milliseconds=state.at_ms)
        won = state.status is log.Status.WON
        return Score(state.game_id, won, state.at_ms, state.moves, state.score, finished_at)


def _rank_daily(
    heading: Heading, scores: Mapping[str, Score], left_out: Mapping[str, str]
) -> list[Row]:
    order = Order(heading["rules"]["by"])
    players = {one["game"]: one["player"] for one in heading["games"]}
    counted = (scores[game_id] for game_id in players if game_id not in left_out)
    ranked = sorted((one for one in counted if one.won or not order.wins_only), key=order.key)
    return [
        daily_row(place, players[one.game_id], one.game_id, order.value_of(one))
        for place, one in enumerate(ranked, 1)
    ]


def _rank_tournament(
    heading: Heading, scores: Mapping[str, Score], left_out: Mapping[str, str]
) -> list[Row]:
    # An entrant who never played is in the standings too.
    played = defaultdict[str, list[Played]](
        list, {row["player"]: [] for row in heading["standings"]}
    )
    for listed in sorted(heading["games"], key=lambda one: one["number"]):
        if (why := left_out.get(listed["game"])) is None:
            one = scores[listed["game"]]
            outcome = GameOutcome.WON if one.won else GameOutcome.LOST
            game = Played(outcome, one.time_ms, one.moves, one.score, one.finished_at)
            played[listed["player"]].append(game)
        elif why in _OUTCOMES:
            started_at = datetime.fromisoformat(listed["started_at"])
            played[listed["player"]].append(Played(_OUTCOMES[why], 0, 0, 0, started_at))
    tallies = {player: tally(games, heading["rules"]["by"]) for player, games in played.items()}
    keys = {player: (-one.rank_value, one.tiebreak) for player, one in tallies.items()}
    players = sorted(keys, key=keys.__getitem__)
    places: Iterable[int] = shared_ranks(map(keys.get, players))
    return [
        tournament_row(place, player, *tallies[player][:3], sum(tallies[player].points))
        for place, player in zip(places, players, strict=True)
    ]


def daily_row(place: int, player: str, game: str, value: int) -> Row:
    return {"rank": place, "player": player, "game": game, "value": value}


def tournament_row(
    place: int, player: str, wins: int, time_ms: int, moves: int, points: int
) -> Row:
    totals = {"wins": wins, "time_ms": time_ms, "moves": moves, "points": points}
    return {"rank": place, "player": player, **totals}
