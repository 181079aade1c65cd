from django.urls import include, path

from home import admin, cups, health, owner, views
from home.backups.views import backup

urlpatterns = [
    path("", views.front, name="front"),
    path("", include("home.clubs.urls")),
    path("", include("home.laptop.urls")),
    path("", include("home.merging.urls")),
    path("", include("home.parents.urls")),
    path("", include("home.people.urls")),
    path("", include("home.privacy.urls")),
    path("clubs/<slug:slug>/leagues/new-cup/", cups.new_cup, name="new_cup"),
    path("admin/", admin.site.urls),
    path("site/", owner.site, name="site"),
    path("site/backup/", backup, name="backup"),
    path("healthz", health.healthz, name="healthz"),
]
