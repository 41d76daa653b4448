from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games import backups
from games.jobs import queue


@require_POST
@permission_required("site.change_sitesettings")
def back_up_now(request: HttpRequest) -> HttpResponse:
    if settings.FREECELL_BACKUPS:
        queue.retry(queue.waiting(backups.BACK_UP).exclude(error=""))
        queue.enqueue(backups.BACK_UP, "", detail=backups.EVEN_IF_NOT_DUE)
        messages.success(request, "A backup is being made. Reload this page in a moment.")
    return redirect("admin:index")
