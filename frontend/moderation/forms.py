"""The forms that report a game and appeal a ruling."""

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.http.forms import Form
from frontend.pages.forms import reason_field


class ReportForm(Form):
    reason = reason_field(_("What is wrong?"))


class AppealForm(Form):
    ruling = forms.IntegerField(
        widget=forms.HiddenInput,
        error_messages=dict.fromkeys(["required", "invalid"], _("An appeal must name its ruling.")),
    )
    reason = reason_field(_("You can appeal once. Why is it wrong?"))
