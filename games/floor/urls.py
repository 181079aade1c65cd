from django.urls import path

from games.floor import views

app_name = "floor"

urlpatterns = [
    path("", views.floor, name="floor"),
    path("save/", views.save, name="save"),
    path("share/", views.share, name="share"),
    path("dances/<int:pk>/remove/", views.remove, name="remove"),
    path("rooms/", views.open_room, name="open_room"),
    path("rooms/<slug:key>/", views.room, name="room"),
    path("rooms/<slug:key>/state/", views.room_state, name="room_state"),
    path("rooms/<slug:key>/lead/", views.lead, name="lead"),
]
