"""The form that starts a solo game."""

from django import forms

from frontend.pages.forms import StartForm
from games.play.ranked_deals import find_difficulty, require_ranked
from games.rules import FREECELL, find_variant
from games.solo.choices import SoloChoice


class SoloForm(StartForm):
    """Raises `Malformed`. The solo page's URL takes the same choices."""

    variant = forms.CharField(required=False)
    difficulty = forms.CharField(required=False)
    strict = forms.BooleanField(required=False)
    # The open game that the page warned would be resigned.
    resigns = forms.CharField(required=False)

    def choice(self) -> SoloChoice:
        fields = self.cleaned_or_refused()
        require_ranked(variant := find_variant(fields["variant"] or FREECELL.key))
        difficulty = find_difficulty(fields["difficulty"]) if fields["difficulty"] else None
        return SoloChoice(variant, difficulty, fields["strict"])
