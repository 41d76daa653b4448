"""The route for load balancers and health checks."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from games.infra.db_threads import unavailable
from games.jobs.health import stalled_kind
from games.refusal import Refusal, gettext_noop
from games.store.health import is_writable


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """200 when moves can be stored and results are recorded. Both work without Redis."""
    if not is_writable():
        raise unavailable()
    if kind := stalled_kind():
        raise Refusal(
            "unavailable", gettext_noop("The background jobs %(kind)s have stopped"), kind=kind
        )
    return JsonResponse({"status": "ok"})
