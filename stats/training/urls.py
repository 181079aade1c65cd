from django.urls import path

from stats.training import pages, views

app_name = "training"

urlpatterns = [
    path("", pages.home, name="home"),
    path("levels/", pages.levels, name="levels"),
    path("clubs/<slug:slug>/", pages.board, name="board"),
    path("retry/<int:pk>/", views.retry, name="retry"),
    path("workouts/<int:pk>/answer/", views.answer, name="answer"),
    path("workouts/<int:pk>/next/", views.go_on, name="next"),
    path("<slug:game>/puzzle/", views.workout, {"kind": "puzzle"}, name="puzzle"),
    path("<slug:game>/drill/", views.workout, {"kind": "drill"}, name="drill"),
    path("<slug:game>/slips/", views.workout, {"kind": "slips"}, name="slips"),
]
