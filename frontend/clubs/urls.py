from django.urls import path

from frontend.clubs import calendar_feed, previews, roster_views, views

urlpatterns = [
    path("clubs", views.index, name="clubs"),
    path("clubs/<club_id>", views.club_page, name="club"),
    path("clubs/<club_id>/leave", views.leave, name="leave-club"),
    path("clubs/<club_id>/members", views.members, name="club-members"),
    path("clubs/<club_id>/roster", roster_views.roster, name="club-roster"),
    path("invitations/<code>", roster_views.invitation_page, name="invitation"),
    path("clubs/<club_id>/settings", views.club_settings, name="club-settings"),
    path("clubs/<club_id>/calendar.ics", calendar_feed.feed, name="club-calendar"),
    path("previews/clubs/<club_id>.png", previews.picture, name="club-preview"),
]
