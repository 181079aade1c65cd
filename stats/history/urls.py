from django.urls import path

from stats.history import replay_views, views
from stats.views import ending

urlpatterns = [
    path("tables/<slug:key>/ending/", ending.ending, name="ending"),
    path("tables/<slug:key>/ending/ratings/", ending.ratings, name="ending_ratings"),
    path("history/", views.history, name="history"),
    path("history/matches.csv", views.history_csv, name="history_csv"),
    path("players/<int:pk>/history/", views.history, name="player_history"),
    path("players/<int:pk>/history/matches.csv", views.history_csv, name="player_history_csv"),
    path("results/<int:pk>/", views.result, name="result"),
    path("results/<int:pk>/replay/", replay_views.replay, name="replay"),
    path("results/<int:pk>/replay/frames.json", replay_views.frames, name="replay_frames"),
    path("results/<int:pk>/match.json", replay_views.download, name="match_json"),
]
