from django.urls import path

from stats.views import boards

urlpatterns = [
    path("leaderboard/", boards.site_board, name="leaderboard"),
]
