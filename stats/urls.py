from django.urls import path

from stats.views import boards, charts, players

urlpatterns = [
    path("leaderboard/", boards.site_board, name="leaderboard"),
    path("charts/", charts.site_charts, name="charts"),
    path("players/<int:pk>/", players.player, name="player"),
    path("clubs/<slug:slug>/statistics/", boards.club_board, name="club_leaderboard"),
    path("clubs/<slug:slug>/statistics/charts/", charts.club_charts, name="club_charts"),
    path("clubs/<slug:slug>/statistics/seasons/<int:pk>/", boards.season_board, name="season_leaderboard"),
]
