from django.http import HttpRequest
from ninja import Router

from frontend.analysis import schemas
from frontend.api.conventions import TOKEN_IS_OPTIONAL, Body, errors, viewer_of
from frontend.http.handler import client_ip
from frontend.table.board_input import BoardInput, read_setup
from games.watching.analyses import analyse

router = Router(tags=["Analysis"])


class Position(Body):
    board: BoardInput
    variant: str | None = None
    autoplay: bool = True


@router.post(
    "/analysis",
    response={200: schemas.Analysis, **errors(401, 403)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def analyse_position(request: HttpRequest, body: Position) -> schemas.Analysis:
    """Judge a position and each of its moves. A hard one can take a few seconds.

    `board` is a Board, or text: a board or a deal number. `autoplay` says whether auto-play follows
    each move. A position that is close to a sealed deal gets 403 `sealed`. One that cannot exist
    gets 400 `malformed`, and the message names the card.
    """
    viewer, board = viewer_of(request), read_setup(body.board, body.variant).board
    if viewer:
        viewer.require_not_suspended()
    found = analyse(board, viewer, client_ip(request), autoplay=body.autoplay)
    return schemas.analysis(found)
