from django.urls import include, path

from home import views

urlpatterns = [
    path("", views.front, name="front"),
    path("", include("home.clubs.urls")),
    path("", include("home.merging.urls")),
    path("healthz", views.healthz, name="healthz"),
]
