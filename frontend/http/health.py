"""The route for load balancers and health checks."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from games.infra.db_threads import unavailable
from games.store.health import is_writable


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """200 when a move could be stored. Redis is not checked, since moves work without it."""
    if not is_writable():
        raise unavailable()
    return JsonResponse({"status": "ok"})
