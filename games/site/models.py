from django.db import models


class SiteSettings(models.Model):
    """The table has one row, or none while everything is at its default."""

    staff_need_second_factor = models.BooleanField(
        "staff need a second factor",
        default=False,
        help_text="Moderators and admins, you too, can do nothing as staff until they have set up "
        "an authenticator app.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "site settings"
        default_permissions = ["change"]

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def load(cls) -> "SiteSettings":
        return cls.objects.filter(pk=1).first() or cls(pk=1)
