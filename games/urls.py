from django.urls import include, path

from games.views import afterwards, ladder, lobby, practice, tables, together, waiting

urlpatterns = [
    path("floor/", include("games.floor.urls")),
    path("tables/", lobby.index, name="lobby"),
    path("join/", lobby.join_by_code, name="join_by_code"),
    path("together/", together.faces, name="together"),
    path("together/games/", together.games, name="together_games"),
    path("together/<slug:game>/play/", together.start, name="together_start"),
    path("together/<slug:game>/rules/", together.rules, name="together_rules"),
    path("games/<slug:game>/new/", lobby.new_table, name="new_table"),
    path("games/<slug:game>/play/", lobby.play_now, name="play_now"),
    path("games/<slug:game>/learn/", lobby.play_now, {"guided": True}, name="learn"),
    path("games/<slug:game>/ladder/", ladder.ladder, name="ladder"),
    path("games/<slug:game>/rules/", tables.rules, name="rules"),
    path("games/dance/practice/", practice.bending, name="dance_practice"),
    path("tables/<slug:key>/", tables.table, name="table"),
    path("tables/<slug:key>/join/", waiting.join, name="table_join"),
    path("tables/<slug:key>/bring/", together.bring, name="table_bring"),
    path("tables/<slug:key>/leave/", waiting.leave, name="table_leave"),
    path("tables/<slug:key>/add-bot/", waiting.add_bot, name="table_add_bot"),
    path("tables/<slug:key>/remove/<int:player_id>/", waiting.remove, name="table_remove"),
    path("tables/<slug:key>/let-back/<int:player_id>/", waiting.let_back, name="table_let_back"),
    path("tables/<slug:key>/help/<int:player_id>/", waiting.switch_help, name="table_help"),
    path("tables/<slug:key>/list/", waiting.switch_listing, name="table_list"),
    path("tables/<slug:key>/replace-links/", waiting.replace_links, name="table_replace_links"),
    path("tables/<slug:key>/start/", waiting.start, name="table_start"),
    path("tables/<slug:key>/after/", tables.after, name="table_after"),
    path("tables/<slug:key>/rematch/", waiting.rematch, name="table_rematch"),
    path("watch/<slug:watch_key>/", tables.watch, name="watch"),
    path("watch/<slug:watch_key>/follow/", afterwards.follow, name="watch_follow"),
]
