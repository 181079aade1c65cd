from django.urls import path

from stats.coach import views

app_name = "coach"

urlpatterns = [
    path("", views.progress, name="progress"),
    path("<slug:game>/", views.progress, name="progress"),
    path("matches/<slug:key>/", views.match, name="match"),
]
