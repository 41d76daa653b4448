from django.urls import path

from frontend.leaderboards import views

urlpatterns = [
    path("daily/<date>", views.daily_page, name="daily-leaderboard"),
    path("daily/<date>/practice", views.practice_daily, name="daily-practice"),
    path("archive", views.archive_page, name="archive"),
    path("archive/<month>", views.archive_page, name="archive"),
    path("deals/<deal>/leaderboard", views.deal_page, name="deal-leaderboard"),
    path("leaderboards", views.daily_page, name="leaderboards"),
    path("leaderboards/solo", views.solo_page, name="solo-leaderboard"),
    path("leaderboards/season", views.month_page, name="month-leaderboard"),
    path("leaderboards/season/<month>", views.month_page, name="month-leaderboard"),
    path("leaderboards/streaks", views.streaks_page, name="streak-leaderboard"),
    path("leaderboards/ratings", views.ratings_page, name="rating-leaderboard"),
]
