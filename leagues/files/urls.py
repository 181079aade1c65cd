"""Included under clubs/<slug>/files/."""

from django.urls import path

from leagues.files import views

app_name = "files"
urlpatterns = [
    path("", views.index, name="index"),
    path("progress/", views.how_far, name="progress"),
    path("roster.<slug:extension>", views.roster, name="roster"),
    path("results.<slug:extension>", views.results, name="results"),
    path("standings/<int:pk>.<slug:extension>", views.standings, name="standings"),
    path("plan/<int:pk>.<slug:extension>", views.plan, name="plan"),
]
for kind in ("roster", "results"):
    urlpatterns += [
        path(f"{kind}/", views.upload, {"kind": kind}, name=f"import_{kind}"),
        path(f"{kind}/template.<slug:extension>", views.template, {"kind": kind}, name=f"{kind}_template"),
        path(f"{kind}/<slug:token>/", views.preview, {"kind": kind}, name=f"preview_{kind}"),
    ]
