from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from frontend.admin.bases import ReadOnlyAdmin
from games.jobs import queue
from games.jobs.models import Job


@admin.register(Job)
class SetAsideAdmin(ReadOnlyAdmin[Job]):
    list_display = ["kind", "key", "tries", "failure"]
    fields = ["kind", "key", "tries", "failure"]
    list_filter = ["kind"]
    ordering = ["-id"]
    actions = ["retry"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        return queue.set_aside()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Background jobs that kept failing"})

    def failure(self, job: Job) -> str:
        """An exception's message may name sealed cards, so it is only in the server's log."""
        return job.error.partition(":")[0]

    @admin.action(description="Try again", permissions=["view"])
    def retry(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        for job in jobs:
            self.log_change(request, job, "Queued again.")
        messages.success(request, f"Jobs queued again: {queue.retry(jobs)}.")
