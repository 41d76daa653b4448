from django.db import models


class SigningKey(models.Model):
    """The site's one private key. It is in the database, so that every backup has it."""

    seed = models.CharField(max_length=64, help_text="In hex.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "The site's signing key"
