from django.urls import include, path

from home.parents import link_views, parent_views, report_views

member_patterns = [
    path("progress/", report_views.grid, name="club_progress"),
    path("reports/", report_views.reports, name="club_reports"),
    path("parents/", link_views.links, name="club_parent_links"),
    path("parents/print/", link_views.slips, name="club_parent_slips"),
    path("parents/<int:pk>/revoke/", link_views.revoke, name="club_parent_link_revoke"),
    path("<int:player_id>/parent/", link_views.link, name="club_parent_link"),
]

urlpatterns = [
    path("parent/<slug:key>/", parent_views.parent, name="parent"),
    path("clubs/<slug:slug>/members/", include(member_patterns)),
]
