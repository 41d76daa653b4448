"""Deciding which event an action leads to. Live play and the verifier both go through here."""

from typing import assert_never

from games.log.actions import (
    Action,
    Expire,
    Hint,
    Pause,
    Resign,
    Restart,
    Resume,
    SetAutoplay,
    Undo,
)
from games.log.events import OUTAGE_DELAY, PAUSED_MS, Event, link
from games.log.state import GameState, Position, Status
from games.refusal import Malformed, Refusal, gettext_noop
from games.rules import DECK, FREECELL, HOME, Board, Card, Move, Setup
from games.rules.autoplay import board_after_turn

RULES_VERSION = 1
MAX_EVENTS = 10_000

_GAME_OVER = {
    Status.WON: gettext_noop("This game has ended (won) — start a new one"),
    Status.RESIGNED: gettext_noop("This game has ended (resigned) — start a new one"),
    Status.EXPIRED: gettext_noop("This game has ended (expired) — start a new one"),
}


def start(
    game_id: str, deal: int | Setup, *, autoplay: bool = True, strict: bool = False
) -> GameState:
    """A new game, whose `event` is `started`. A number is a deal of classic FreeCell."""
    setup = deal if isinstance(deal, Setup) else Setup.from_deal(deal)
    layout = setup.board
    if layout.won:
        raise Malformed(gettext_noop("Every card is already home, so there is nothing to play"))
    origin: Event = {"board": layout.as_json()} if setup.deal is None else {"deal": setup.deal}
    if setup.variant != FREECELL:
        origin["variant"] = setup.variant.key
    if strict:
        origin["strict"] = True
    event: Event = {"seq": 0, "at_ms": 0, "type": "started", **origin}
    event |= {"autoplay": autoplay, "rules": RULES_VERSION}
    event["hash"] = link(game_id, event)
    position = _first_position(layout)
    return GameState(game_id, setup.deal, layout, position, autoplay, event, strict=strict)


def _first_position(layout: Board) -> Position:
    return Position(layout, best_home=layout.cards_home)


def decide(
    state: GameState,
    action: Action,
    at_ms: int,
    command_id: str | None = None,
    received_ms: int = 0,
) -> GameState:
    """The state after `action`, whose `event` is the one to append. Raises `Refusal`.

    `at_ms` is the real time since the start. The event's own leaves out any pauses.
    For a command that an outage held up, `at_ms` is when the player made it, and `received_ms`
    is when the server got it.
    """
    if state.ended:
        raise Refusal("game_over", _GAME_OVER[state.status])
    seq = state.seq + 1
    if seq >= MAX_EVENTS and not isinstance(action, Resign | Expire):
        full = gettext_noop("A game can hold only %(limit)s events — resign and start a new one")
        raise Refusal("log_full", full, limit=f"{MAX_EVENTS:,}")
    if state.strict:
        _check_strict(state.board, action)

    position: Position = state.position
    autoplay, status, hinted = state.autoplay, state.status, state.hinted
    was_paused = state.was_paused
    # The server's clock can be set back, but a game's time must never decrease.
    last_ms, paused_ms = state.real_ms, state.paused_ms
    at_ms = max(at_ms, last_ms)
    event: Event = {"seq": seq}
    if state.is_paused:
        event[PAUSED_MS] = at_ms - last_ms
        paused_ms += at_ms - last_ms
    event["at_ms"] = at_ms - paused_ms
    if isinstance(action, Move):
        auto: list[Card] = []
        board = board_after_turn(position.board, action, autoplay, auto)
        event |= {"type": "moved", "card": action.card, "to": action.to, "auto": auto}
        cards_home = board.cards_home
        best_home = max(position.best_home, cards_home)
        position = Position(board, position.moves + 1, best_home, seq, position)
        if cards_home == len(DECK):
            status = Status.WON
    elif isinstance(action, Undo):
        if position.previous is None:
            raise Refusal("nothing_to_undo", gettext_noop("There is no move to take back"))
        event |= {"type": "undone", "undoes": position.seq}
        position = position.previous
    elif isinstance(action, Restart):
        event["type"], position = "restarted", _first_position(state.layout)
    elif isinstance(action, SetAutoplay):
        event |= {"type": "autoplay_set", "on": action.on}
        autoplay = action.on
    elif isinstance(action, Hint):
        event["type"], hinted = "hinted", True
    elif isinstance(action, Pause):
        event["type"], was_paused = "paused", True
    elif isinstance(action, Resume):
        event["type"] = "resumed"
    elif isinstance(action, Resign):
        event["type"], status = "resigned", Status.RESIGNED
    elif isinstance(action, Expire):
        event["type"], status = "expired", Status.EXPIRED
    else:
        assert_never(action)

    if command_id is not None:
        event["id"] = command_id
        if received_ms > at_ms:
            event[OUTAGE_DELAY] = received_ms - at_ms
    event["hash"] = link(state.hash, event)
    return GameState(
        state.game_id,
        state.deal,
        state.layout,
        position,
        autoplay,
        event,
        status,
        hinted,
        state.strict,
        was_paused,
        paused_ms,
    )


def _check_strict(board: Board, action: Action) -> None:
    if isinstance(action, Undo):
        raise Refusal("no_undo", gettext_noop("A strict game has no undo"))
    if isinstance(action, Restart):
        raise Refusal("no_undo", gettext_noop("A strict game cannot be restarted"))
    if isinstance(action, Hint):
        raise Refusal("no_hints", gettext_noop("A strict game has no hints"))
    if isinstance(action, Move) and action.to != HOME and board.is_home(action.card):
        raise Refusal("no_undo", gettext_noop("In a strict game, a card that is home stays there"))
