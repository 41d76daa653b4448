from django.templatetags.static import static
from django.urls import path
from django.views.generic import RedirectView, TemplateView

from frontend.pages import boards, daily, endings, games, races, reviews, solutions, table

urlpatterns = [
    path("", daily.home, name="home"),
    path("daily", daily.challenge, name="daily"),
    path("daily/attempt", daily.attempt, name="attempt"),
    path("daily/<date>", boards.of_day, name="daily-board"),
    path("daily/<date>/solution", solutions.of_daily, name="daily-solution"),
    path("solo", games.solo, name="solo"),
    path("deals", games.find_deal, name="find-deal"),
    path("deals/<deal>", games.practice, name="practice"),
    path("deals/<deal>/leaderboard", boards.of_deal, name="deal-board"),
    path("games/<game_id>", table.of_game, name="game"),
    path("games/<game_id>/ending", endings.ending, name="ending"),
    path("games/<game_id>/verdict", endings.verdict, name="verdict"),
    path("games/<game_id>/review", reviews.review, name="review"),
    path("games/<game_id>/solution", solutions.of_game, name="game-solution"),
    path("races", races.index, name="races"),
    path("races/now", races.race_now, name="race-now"),
    path("races/<race_id>", races.room, name="race"),
    path("races/<race_id>/press", races.act, name="race-action"),
    path("watch", TemplateView.as_view(template_name="watch.html"), name="watch"),
    path("solutions", solutions.pasted, name="paste"),
    path("leaderboards", boards.of_today, name="leaderboards"),
    path("leaderboards/solo", boards.of_solo_games, name="solo-board"),
    path("how-to-play", TemplateView.as_view(template_name="help.html"), name="help"),
    path("favicon.ico", RedirectView.as_view(url=static("img/icon.svg"))),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
]
