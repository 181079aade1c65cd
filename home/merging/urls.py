from django.urls import path

from home.merging import views

urlpatterns = [
    path("clubs/<slug:slug>/members/<int:player_id>/merge/", views.merge, name="club_merge"),
    path("claim/<slug:key>/", views.claim, name="claim"),
]
