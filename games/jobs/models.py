from django.db import models


class Job(models.Model):
    """Work that has yet to be done. It is deleted once it is done."""

    kind = models.CharField(max_length=40)
    key = models.CharField(max_length=80, blank=True, help_text="What it is about, usually an id.")
    detail = models.TextField(blank=True, db_default="")
    bulk = models.BooleanField(db_default=False, help_text="It waits for the others of its kind.")
    due_at = models.DateTimeField(null=True, help_text="Null once it has been set aside.")
    tries = models.PositiveSmallIntegerField(db_default=0)
    error = models.TextField(blank=True, db_default="", help_text="Why the latest try failed.")

    class Meta:
        indexes = [
            models.Index(fields=["kind", "bulk", "due_at"], name="jobs_in_order"),
            models.Index(fields=["key", "kind"], name="jobs_by_key"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}".strip()
