from django.urls import path

from stats.fame import views as fame
from stats.views import boards, charts, players

urlpatterns = [
    path("leaderboard/", boards.site_board, name="leaderboard"),
    path("charts/", charts.site_charts, name="charts"),
    path("players/<int:pk>/", players.player, name="player"),
    path("players/<int:pk>/statistics/", players.statistics, name="player_statistics"),
    path("clubs/<slug:slug>/statistics/", boards.club_board, name="club_leaderboard"),
    path("clubs/<slug:slug>/statistics/charts/", charts.club_charts, name="club_charts"),
    path("clubs/<slug:slug>/statistics/seasons/<int:pk>/", boards.season_board, name="season_leaderboard"),
    path("clubs/<slug:slug>/hall-of-fame/", fame.hall_of_fame, name="hall_of_fame"),
    path("clubs/<slug:slug>/yearbook/", fame.yearbook, name="yearbook"),
]
