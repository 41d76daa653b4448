"""From an action to its event. Live play and the verifier both go through here."""

from typing import assert_never

from games.log.actions import Action, Expire, Hint, Resign, Restart, SetAutoplay, Undo
from games.log.events import Event, chain
from games.log.state import GameState, Position, Status
from games.refusal import Refusal
from games.rules import Move, take_turn
from games.rules import deal as lay_out

RULES_VERSION = 1
MAX_EVENTS = 10_000


def start(game_id: str, deal: int, *, autoplay: bool = True) -> GameState:
    """A new game, whose `event` is `started`."""
    layout = lay_out(deal)
    facts = {"type": "started", "deal": deal, "autoplay": autoplay, "rules": RULES_VERSION}
    event = chain(game_id, {"seq": 0, "at_ms": 0, **facts})
    return GameState(game_id, deal, layout, Position(layout), autoplay, event)


def decide(
    state: GameState, action: Action, at_ms: int, command_id: str | None = None
) -> GameState:
    """The state after `action`, whose `event` is the one to append. Raises `Refusal`."""
    if state.ended:
        raise Refusal("game_over", f"This game has ended ({state.status}) — start a new one")
    seq = state.seq + 1
    if seq >= MAX_EVENTS and not isinstance(action, Resign | Expire):
        raise Refusal("log_full", f"A game holds {MAX_EVENTS:,} events — resign and start anew")

    position, autoplay, status, hinted = state.position, state.autoplay, state.status, state.hinted
    facts: Event
    match action:
        case Move(card, to):
            board, auto = take_turn(position.board, action, autoplay=autoplay)
            facts = {"type": "moved", "card": card, "to": to, "auto": list(auto)}
            best_home = max(position.best_home, board.cards_home)
            position = Position(board, position.moves + 1, best_home, seq, position)
            if board.won:
                status = Status.WON
        case Undo():
            if position.previous is None:
                raise Refusal("nothing_to_undo", "There is no move to take back")
            facts, position = {"type": "undone", "undoes": position.seq}, position.previous
        case Restart():
            facts, position = {"type": "restarted"}, Position(state.layout)
        case SetAutoplay(on):
            facts, autoplay = {"type": "autoplay_set", "on": on}, on
        case Hint():
            facts, hinted = {"type": "hinted"}, True
        case Resign():
            facts, status = {"type": "resigned"}, Status.RESIGNED
        case Expire():
            facts, status = {"type": "expired"}, Status.EXPIRED
        case _:
            assert_never(action)

    # A server's clock can step back; a game's cannot.
    body = {"seq": seq, "at_ms": max(at_ms, state.at_ms), **facts}
    if command_id is not None:
        body["id"] = command_id
    event = chain(state.hash, body)
    return GameState(
        state.game_id, state.deal, state.layout, position, autoplay, event, status, hinted
    )
