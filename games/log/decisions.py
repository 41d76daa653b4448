"""Deciding which event an action leads to. Live play and the verifier both go through here."""

from typing import assert_never

from games.log.actions import Action, Expire, Hint, Resign, Restart, SetAutoplay, Undo
from games.log.events import OUTAGE_DELAY, Event, chain
from games.log.state import GameState, Position, Status
from games.refusal import Malformed, Refusal, gettext_noop
from games.rules import FREECELL, HOME, Board, Move, Setup, take_turn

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
    facts = {"type": "started", **origin, "autoplay": autoplay, "rules": RULES_VERSION}
    event = chain(game_id, {"seq": 0, "at_ms": 0, **facts})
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
                raise Refusal("nothing_to_undo", gettext_noop("There is no move to take back"))
            facts, position = {"type": "undone", "undoes": position.seq}, position.previous
        case Restart():
            facts, position = {"type": "restarted"}, _first_position(state.layout)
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

    # The server's clock can be set back, but a game's time must never decrease.
    at_ms = max(at_ms, state.at_ms)
    body = {"seq": seq, "at_ms": at_ms, **facts}
    if command_id is not None:
        body["id"] = command_id
        if received_ms > at_ms:
            body[OUTAGE_DELAY] = received_ms - at_ms
    event = chain(state.hash, body)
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
    )


def _check_strict(board: Board, action: Action) -> None:
    match action:
        case Undo():
            raise Refusal("no_undo", gettext_noop("A strict game has no undo"))
        case Restart():
            raise Refusal("no_undo", gettext_noop("A strict game cannot be restarted"))
        case Move(card, to) if card.rank <= board.home[card.suit] and to != HOME:
            stays = gettext_noop("In a strict game, a card that is home stays there")
            raise Refusal("no_undo", stays)
        case Hint():
            raise Refusal("no_hints", gettext_noop("A strict game has no hints"))
