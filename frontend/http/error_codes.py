"""The HTTP status of each refusal's code, and what the API's reference says that it means."""

from http import HTTPStatus

from games.refusal import Refusal

API_CODES = {
    HTTPStatus.BAD_REQUEST: {
        "malformed": "The request cannot be used, or has an unknown field. The message says why.",
    },
    HTTPStatus.UNAUTHORIZED: {
        "unauthorized": "The credentials are missing or not valid.",
    },
    HTTPStatus.FORBIDDEN: {
        "sealed": "The cards, the log or the game are hidden from you for now.",
        "csrf": "A browser's POST failed the CSRF check.",
        "read_only": "The token is read-only.",
        "suspended": "You are suspended.",
        "not_maker": "You are not the room's host.",
        "not_in_race": "You are not one of its racers.",
        "not_member": "You are not a member of the club.",
        "not_organiser": "You are not an organiser.",
        "banned": "You were banned from the club, or removed from the tournament.",
        "needs_account": "This event, this club, or all of them here are only for accounts.",
        "own_case": "You cannot let yourself back into an event, or award yourself a match.",
        "not_allowed": "Another rule forbids it, as when a bot joins an event that allows none.",
    },
    HTTPStatus.NOT_FOUND: {
        "not_found": "It does not exist, or it is private.",
    },
    HTTPStatus.METHOD_NOT_ALLOWED: {
        "method_not_allowed": "The route does not take this method.",
    },
    HTTPStatus.CONFLICT: {
        "name_taken": "That player's name is not free.",
        "not_ended": "The game, race, daily or tournament has to end first.",
        "attempt_spent": "You have used today's attempt at the daily.",
        "race_started": "It is too late for that in this race.",
        "race_full": "The room has its 200 racers.",
        "too_few": "Fewer than two racers are there.",
        "not_open": "The tournament has not opened, or is over.",
        "already_open": "The tournament has opened, and so cannot be edited.",
        "no_more_deals": "You have played every deal.",
        "has_played": "You have played, and so cannot leave.",
        "closed": "A moderator has closed the club or tournament.",
        "too_many": (
            "There are too many tokens, scheduled rooms, clubs, members, tournaments, entrants, "
            "follows, blocks, challenges or announcements."
        ),
    },
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: {
        "too_large": "The body is over 256 KiB.",
    },
    HTTPStatus.TOO_MANY_REQUESTS: {
        "too_fast": (
            "A rate limit is reached. The answer comes after half a second, "
            "and has the seconds to wait in `Retry-After`."
        ),
    },
    HTTPStatus.SERVICE_UNAVAILABLE: {
        "unavailable": "The database failed, the solver is busy, or a par or puzzle is not ready.",
    },
}

_PAGE_CODES = {
    "not_signed_in": HTTPStatus.FORBIDDEN,
    "wrong_password": HTTPStatus.FORBIDDEN,
    "decided": HTTPStatus.CONFLICT,
    "no_appeal": HTTPStatus.CONFLICT,
    "last_admin": HTTPStatus.CONFLICT,
}
_STATUS = _PAGE_CODES | {code: status for status, codes in API_CODES.items() for code in codes}


def status_of(refusal: Refusal) -> HTTPStatus:
    return _STATUS.get(refusal.code, HTTPStatus.BAD_REQUEST)
