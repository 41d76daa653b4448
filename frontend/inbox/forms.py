from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.http.forms import Form, RuleField
from games.clubs.titles import MAX_ANNOUNCEMENT_LENGTH, clean_announcement
from games.inbox.mail import STREAK_ENDING
from games.inbox.models import ItemKind

MAIL_LABELS = {
    ItemKind.CHALLENGED: _("Someone challenges me"),
    ItemKind.CHALLENGE_FINISHED: _("A challenge is decided"),
    STREAK_ENDING: _("My daily streak is about to end"),
    ItemKind.DAILY_RESULT: _("My final rank in a daily is known"),
    ItemKind.EVENT_OPENS: _("An event opens"),
    ItemKind.EVENT_CLOSING: _("An event is about to close, and I have deals left"),
    ItemKind.EVENT_FINISHED: _("An event has finished"),
    ItemKind.EVENT_CHANGED: _("An event is moved or cancelled, or I am removed from it"),
    ItemKind.ANNOUNCEMENT: _("An organiser writes to my club"),
    ItemKind.RULING: _("There is a ruling about me"),
    ItemKind.REPORT_ANSWERED: _("A report of mine is answered"),
    ItemKind.CASE_OPENED: _("There is a case for me to judge, as a moderator or an organiser"),
}


class AnnouncementForm(Form):
    text = RuleField(
        clean_announcement,
        label=_("Your announcement"),
        max_length=MAX_ANNOUNCEMENT_LENGTH,
        widget=forms.Textarea({"class": "field", "rows": 4, "dir": "auto"}),
    )
