from django.db import models


class DealFacts(models.Model):
    """The solver's findings on a deal. This is a cache: a deleted row is computed again."""

    pk = models.CompositePrimaryKey("deal", "variant")
    deal = models.BigIntegerField()
    variant = models.CharField(max_length=16)
    verdict = models.CharField(max_length=16)
    par = models.PositiveSmallIntegerField(null=True, help_text="Null unless it was won.")
    par_proved = models.BooleanField(null=True, help_text="Null until a proof has been tried.")
    difficulty = models.CharField(max_length=16, blank=True, help_text="Blank unless it was won.")

    class Meta:
        verbose_name_plural = "deal facts"

    def __str__(self) -> str:
        return f"Facts of {self.variant} deal {self.deal}"
