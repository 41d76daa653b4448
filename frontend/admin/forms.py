"""The form on which a moderator gives a ruling its reason."""

from django import forms

from frontend.http.forms import Form, RuleField
from frontend.views.forms import reason_field
from games.players.names import MAX_NAME_LENGTH


class RulingForm(Form):
    reason = reason_field("Reason, which the player can read")
    # It is checked only if the ruling is a rename.
    new_name = RuleField(
        str.strip,
        label="New name, if you rename",
        required=False,
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"placeholder": "Leave empty for a random one", "dir": "auto"}),
    )
