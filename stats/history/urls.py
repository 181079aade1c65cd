from django.urls import path

from stats.history import views

urlpatterns = [
    path("history/", views.history, name="history"),
    path("results/<int:pk>/", views.result, name="result"),
]
