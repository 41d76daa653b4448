from frontend.http.forms import OptionField
from frontend.pages.forms import JoinForm, StartForm, VariantForm
from games.challenges.models import DEAL_COUNTS


class ChallengeForm(VariantForm):
    """A guest can choose a name on the way, since the other player will see it."""

    deals = OptionField("deals", DEAL_COUNTS, 1)
    name = JoinForm.base_fields["name"]


class PlayForm(StartForm):
    name = JoinForm.base_fields["name"]
