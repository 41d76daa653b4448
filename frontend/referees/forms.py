from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.http.forms import Form, OptionField
from frontend.pages.forms import reason_field
from games.competitions.models import Competition
from leaderboards.moderation.disqualifications import back_on_appeal
from leaderboards.scoring.orders import Order


class OrderForm(Form):
    by = OptionField("by", Order, Order.TIME)


class DisqualifyForm(Form):
    player = forms.ChoiceField(
        label=_("Player"),
        widget=forms.Select({"class": "field"}),
        error_messages={"required": _("Choose a player.")},
    )
    reason = reason_field(_("Reason, which the player can read"))

    def __init__(self, data: Any, competition: Competition, chosen: str | None) -> None:
        super().__init__(data, initial={"player": chosen})
        # By name, because the order of a blind tournament is hidden from its organiser too.
        players = competition.players().exclude(removals__competition=competition)
        players = players.exclude(pk__in=back_on_appeal(competition).values("pk"))
        named = players.order_by("name_key").values_list("pk", "username")
        self.fields["player"].choices = [("", "—"), *named]  # type: ignore[attr-defined]
