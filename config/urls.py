from django.urls import include, path

urlpatterns = [
    path("", include("home.urls")),
    path("accounts/", include("accounts.urls")),
    path("", include("clubs.urls")),
    path("clubs/<slug:slug>/files/", include("leagues.files.urls")),
    path("", include("leagues.urls")),
    path("", include("games.urls")),
    path("", include("stats.urls")),
    path("", include("stats.history.urls")),
    path("", include("stats.api.urls")),
    path("coach/", include("stats.coach.urls")),
    path("training/", include("stats.training.urls")),
]

handler400 = "home.errors.bad_request"
handler404 = "home.errors.not_found"
handler500 = "home.errors.server_error"
