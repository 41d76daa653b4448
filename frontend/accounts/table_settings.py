"""The table's settings, which follow an account. Only browsers know what they mean."""

import json
import re
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from frontend.auth.sessions import required_player
from games.log.fields import parse_object
from games.players.models import Player
from games.refusal import Malformed

_MAX_SETTINGS = 30
_WORD = re.compile(r"[a-z0-9_-]{1,20}")


@require_POST
def save_table_settings(request: HttpRequest) -> HttpResponse:
    player, chosen = required_player(request), parse_object(request.body)
    words = [*chosen, *chosen.values()]
    if len(chosen) > _MAX_SETTINGS or not all(_WORD.fullmatch(str(word)) for word in words):
        raise Malformed(f"Send at most {_MAX_SETTINGS} settings, each with a word as its value")
    stored = json.dumps(chosen, separators=(",", ":"))
    Player.objects.filter(pk=player.pk, is_account=True).update(table_settings=stored)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
