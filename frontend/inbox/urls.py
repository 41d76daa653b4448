from django.urls import path
from django.views.generic import RedirectView

from frontend.inbox import views

urlpatterns = [
    path("inbox", views.inbox, name="inbox"),
    path("notices", RedirectView.as_view(pattern_name="inbox")),
    path("inbox/mail", views.mail_choices, name="mail-choices"),
    path("stop-mail/<code>", views.stop_mail, name="stop-mail"),
    path("clubs/<club_id>/announcements", views.club_announcements, name="club-announcements"),
]
