"""On a members-only site, every view needs an account unless it is marked `login_not_required`."""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from frontend.auth.sessions import signed_in_player
from frontend.http.errors import wants_json
from frontend.http.middleware import BeforeViewMiddleware
from games.players.models import Player
from games.players.tokens import player_with_token
from games.refusal import Refusal, gettext_noop


def is_shut_out(player: Player | None) -> bool:
    """That includes guests from before the site was members-only. Signing in adopts them."""
    return settings.FREECELL_MEMBERS_ONLY and not (player and player.is_account)


def members_only(code: str = "unauthorized") -> Refusal:
    return Refusal(code, gettext_noop("This site is for members — sign in to an account"))


class MembersOnlyMiddleware(BeforeViewMiddleware):
    def before_view(self, request: HttpRequest, view: object) -> HttpResponse | None:
        if not (settings.FREECELL_MEMBERS_ONLY and getattr(view, "login_required", True)):
            return None
        is_api = request.path.startswith("/api/")
        token = request.headers.get("Authorization") if is_api else None
        player = signed_in_player(request) if token is None else player_with_token(token)
        if not is_shut_out(player):
            return None
        if is_api or wants_json(request):
            raise members_only()
        if request.method not in ("GET", "HEAD"):
            # A redirect would lose what was typed.
            raise members_only("not_signed_in")
        return redirect_to_login(request.get_full_path())
