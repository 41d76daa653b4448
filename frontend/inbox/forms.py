from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.http.forms import Form, RuleField
from games.clubs.titles import MAX_ANNOUNCEMENT_LENGTH, clean_announcement
from games.inbox.mail import STREAK_ENDING
from games.inbox.models import Kind

MAIL_LABELS = {
    Kind.CHALLENGED: _("Someone challenges me"),
    Kind.CHALLENGE_FINISHED: _("A challenge is decided"),
    STREAK_ENDING: _("My daily streak is about to end"),
    Kind.DAILY_RESULT: _("My final rank in a daily is known"),
    Kind.EVENT_OPENS: _("An event opens"),
    Kind.EVENT_CLOSING: _("An event is about to close, and I have deals left"),
    Kind.EVENT_FINISHED: _("An event has finished"),
    Kind.EVENT_CHANGED: _("An event is moved or cancelled, or I am removed from it"),
    Kind.ANNOUNCEMENT: _("An organiser writes to my club"),
    Kind.RULING: _("There is a ruling about me"),
    Kind.REPORT_ANSWERED: _("A report of mine is answered"),
    Kind.CASE_OPENED: _("There is a case for me to judge, as a moderator or an organiser"),
}


class AnnouncementForm(Form):
    text = RuleField(
        clean_announcement,
        label=_("Your announcement"),
        max_length=MAX_ANNOUNCEMENT_LENGTH,
        widget=forms.Textarea({"class": "field", "rows": 4, "dir": "auto"}),
    )


class DeleteAnnouncementForm(Form):
    delete = forms.IntegerField(min_value=1, max_value=2**63 - 1)
