"""What all routes share: credentials, request bodies and the format of errors."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja.parser import Parser
from ninja.security.http import HttpAuthBase
from ninja.utils import check_csrf
from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field
from typing_extensions import TypedDict

from frontend.auth.sessions import signed_in_player
from frontend.http.error_codes import API_CODES
from frontend.http.errors import csrf_refusal
from games.competitions.admission import Admission, known_ids
from games.competitions.models import Admits
from games.log.fields import parse_object
from games.players.models import Player
from games.players.tokens import player_with_token
from games.refusal import Refusal

_CODES = "\n".join(
    f"- `{code}` ({status}): {meaning}"
    for status, codes in API_CODES.items()
    for code, meaning in codes.items()
)


class Error(TypedDict):
    """Go by `code`. `message` is for people, and follows `Accept-Language`."""

    code: Annotated[str, Field(description=f"One of the error codes.\n\n{_CODES}")]
    message: str


class Body(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")


class AdmissionBody(Body):
    """`players` are the ids of those who can enter, if it `admits` only `named` ones."""

    admits: Annotated[Admits, Field(strict=False)] = Admits.ANYONE
    players: list[str] = []

    def admission(self, before: Admission) -> Admission:
        """Whatever the body leaves out stays as it was. Raises `Malformed`."""
        admits = self.admits if "admits" in self.model_fields_set else before.admits
        if "players" in self.model_fields_set:
            return Admission(admits, known_ids(self.players))
        return Admission(admits, before.named if admits is Admits.NAMED else ())


class EmptyBody(Body):
    """It is declared so that any field in it is refused."""


def _iso_text(value: object) -> object:
    """Pydantic would also read a number, even in a string, as a Unix time."""
    if not isinstance(value, str) or value[4:5] != "-":
        raise ValueError("write a time with its zone, such as 2030-01-31T19:00:00Z")
    return value


# A strict field takes no JSON text for a time.
Instant = Annotated[AwareDatetime, Field(strict=False), BeforeValidator(_iso_text)]

Following = Annotated[
    bool, Field(description="Rank you among those whom you follow. It needs a token.")
]


class ObjectParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return parse_object(request.body)


def errors(*statuses: int) -> dict[int, type]:
    return dict.fromkeys((400, *statuses, 503), Error)


def viewer_of(request: HttpRequest) -> Player | None:
    if (authorization := request.headers.get("Authorization")) is not None:
        return player_with_token(authorization)
    player = signed_in_player(request)
    if player is not None and check_csrf(request) is not None:
        raise csrf_refusal()
    return player


def caller(request: HttpRequest) -> Player:
    """The player on a route with `auth=Token()`."""
    player: Player = request.auth  # type: ignore[attr-defined]
    return player


class Token(HttpAuthBase):
    """Requires a player: by bearer token, or by cookie with a CSRF token."""

    openapi_scheme = "bearer"

    def __call__(self, request: HttpRequest) -> Player:
        if (player := viewer_of(request)) is None:
            raise Refusal("unauthorized", "Send a bearer token: POST /api/v1/players gives you one")
        if request.method not in ("GET", "HEAD"):
            player.require_write_access()
            player.require_not_suspended()
        return player


TOKEN_IS_OPTIONAL: dict[str, Any] = {"security": [{}, {Token.__name__: []}]}
RETURNS_TEXT: dict[str, Any] = {
    "responses": {
        200: {"description": "OK", "content": {"text/plain": {"schema": {"type": "string"}}}}
    }
}
ALSO_IN_CSV: dict[str, Any] = {
    "responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}
}
