from django.urls import URLPattern, URLResolver, include, path

from leagues.views import (
    day_order,
    entry,
    evening,
    late_sheet,
    leagues,
    night,
    players,
    projector,
    results,
    room,
    seasons,
    standings,
    term,
)

app_name = "leagues"

of_season = [
    path("", standings.season, name="season"),
    path("evenings/<int:number>/", evening.evening, name="evening"),
    path("plan/", standings.plan, name="plan"),
    path("players/<int:player_id>/", standings.behind, name="behind"),
    path("projector/", projector.projector, name="projector"),
    path("certificates/", standings.certificates, name="certificates"),
    path("settings/", seasons.settings, name="settings"),
    path("players/", seasons.entrants, name="entrants"),
    path("dates/", term.dates, name="dates"),
    path("day-off/", term.day_off, name="day_off"),
    path("adjust/", seasons.adjust, name="adjust"),
    path("promotions/", seasons.promotions, name="promotions"),
    path("final/", seasons.add_final, name="add_final"),
    path("close/", seasons.close, name="close_season"),
    path("reopen/", seasons.reopen, name="reopen_season"),
    path("next/", seasons.start_next, name="next_season"),
    path("delete/", seasons.delete, name="delete_season"),
]

of_round = [
    path("", night.night, name="round"),
    path("attendance/", night.attendance, name="attendance"),
    path("absence/", night.correct_absence, name="correct_absence"),
    path("move/", night.move, name="move"),
    path("date/", term.times, name="times"),
    path("times/", night.reschedule, name="reschedule"),
    path("start/", night.start, name="start_round"),
    path("close/", night.close, name="close_round"),
    path("end/", evening.end, name="end_evening"),
    path("clock/", evening.clock, name="call_time"),
    path("equipment/", evening.station, name="set_working"),
    path("missing-table/", late_sheet.missing_table, name="missing_table"),
    path("answer/", players.answer, name="answer"),
    path("join/", players.join, name="join"),
]

of_club: list[URLPattern | URLResolver] = [
    path("leagues/", leagues.index, name="index"),
    path("leagues/room/", room.room, name="room"),
    path("leagues/new/", leagues.new_league, name="new_league"),
    path("leagues/<int:pk>/", leagues.league, name="league"),
    path("leagues/seasons/<int:pk>/", include(of_season)),
    path("leagues/rounds/<int:pk>/", include(of_round)),
    path("leagues/tables/<int:pk>/steer/", night.steer, name="steer"),
    path("leagues/tables/<int:pk>/record/", entry.record_fixture, name="record_fixture"),
    path("leagues/tables/<int:pk>/sheet/", late_sheet.late_sheet, name="late_sheet"),
    path("results/", results.index, name="results"),
    path("results/season/<int:season_id>/", results.index, name="season_results"),
    path("results/new/", entry.record, name="record"),
    path("results/reports/<int:pk>/", results.decide, name="decide"),
    path("results/<int:pk>/", results.result, name="result"),
    path("results/<int:pk>/correct/", results.correct, name="correct"),
    path("results/<int:pk>/winner/", evening.mend_winner, name="mend_winner"),
    path("results/<int:pk>/day/", day_order.day_order, name="day_order"),
    path("results/<int:pk>/void/", results.set_void, {"void": True}, name="void"),
    path("results/<int:pk>/restore/", results.set_void, {"void": False}, name="restore"),
    path("results/<int:pk>/wrong/", results.dispute, name="dispute"),
]

urlpatterns = [
    path("clubs/<slug:slug>/", include(of_club)),
    path("calendar/", players.calendar, name="calendar"),
    path("calendar/<slug:key>.ics", players.feed, name="feed"),
]
