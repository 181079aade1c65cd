"""Who may use each route. A new route needs a line here, and `world.py` fills in its address.

The rules are for a private club and its tables. A visitor is given every key that an address holds.
"""

OWNER = {"owner"}
ORGANISERS = OWNER | {"organiser"}
MEMBERS = ORGANISERS | {"member", "child"}
ACCOUNTS = MEMBERS | {"rival", "outsider"}  # the rival organises another club
PLAYERS = ACCOUNTS | {"guest"}
EVERYONE = PLAYERS | {"anonymous"}
SEATED = {"member", "child"}
HOST = {"member"}
NONE_OF_THESE = set()

# Whoever has one of these addresses was given it by an organiser or by the player, and may read its names.
BY_KEY = "invitation claim card tablet_set_up leagues:feed parent"

# These send any device that the club has not set up to the page that says so.
ON_A_TABLET = """tablet_pin tablet_together tablet_check_in tablet_check_out tablet_stay tablet_league
    tablet_station"""

_RULES = [
    (EVERYONE, BY_KEY),
    (EVERYONE, "ladder language"),
    (
        EVERYONE,
        """front healthz clubs lobby join_by_code play_now learn rules dance_practice leaderboard charts
        history account_signup account_login account_logout account_inactive account_reset_password
        account_reset_password_done account_reset_password_from_key account_reset_password_from_key_done
        card_paste forget_guest tablet_done floor:floor floor:save floor:share floor:open_room floor:room
        floor:room_state api_reference api:openapi-json api:players api:matches api:seasons
        api:leaderboard new_table""",
    ),
    (EVERYONE, "together together_games together_start together_rules faces"),
    (EVERYONE, "training:home training:levels training:puzzle training:drill training:slips"),
    (MEMBERS, "training:board"),
    (SEATED, "training:retry"),
    ({"member"}, "training:answer training:next"),  # it is their workout
    (PLAYERS, "profile account_data history_csv coach:progress"),
    (PLAYERS - {"child"}, "account_delete"),
    (ACCOUNTS, "account_change_password account_set_password guest_matches leagues:calendar"),
    (ACCOUNTS - {"child"}, "club_new"),
    (
        MEMBERS,
        """club club_members club_leave club_leaderboard club_charts season_leaderboard files:standings
        table table_join watch player player_history player_history_csv result replay replay_frames
        match_json api:player api:match api:moves api:standings leagues:index leagues:league leagues:season
        leagues:plan leagues:behind leagues:projector leagues:round leagues:answer leagues:join
        leagues:results leagues:season_results leagues:result leagues:record leagues:record_fixture
        leagues:evening leagues:dispute watch_follow files:plan api:rounds table_bring""",
    ),
    (
        ORGANISERS,
        """club_members_add club_member club_member_remove club_member_bring_back club_member_data
        club_member_delete club_merge club_card_make club_card_replace club_cards club_poster club_link_make
        club_invite club_invitation_revoke club_tablets club_tablet_revoke api_tokens api_token_revoke
        club_tablet_keep files:progress
        files:index files:roster files:results files:import_roster files:import_results files:roster_template
        files:results_template files:preview_roster files:preview_results leagues:new_league leagues:settings
        leagues:entrants leagues:adjust leagues:add_final leagues:close_season leagues:reopen_season
        leagues:next_season leagues:delete_season leagues:certificates leagues:attendance leagues:move
        leagues:reschedule leagues:start_round leagues:close_round leagues:steer leagues:decide
        leagues:correct_absence leagues:promotions leagues:correct leagues:void leagues:restore
        leagues:day_order new_cup leagues:late_sheet leagues:missing_table
        leagues:end_evening leagues:call_time leagues:set_working leagues:mend_winner
        leagues:room leagues:dates leagues:day_off leagues:times club_notice""",
    ),
    (EVERYONE, "about privacy"),
    (ORGANISERS, "club_consents club_letter club_leavers"),
    (NONE_OF_THESE, "site_details site_guests"),  # the site's owner
    (MEMBERS, "hall_of_fame yearbook player_statistics"),
    (
        ORGANISERS,
        """club_progress club_reports club_parent_links club_parent_link club_parent_slips
        club_parent_link_revoke""",
    ),
    (OWNER, "club_settings club_member_role club_hand_over"),
    (SEATED, "table_leave table_after table_rematch ending ending_ratings coach:match"),
    (HOST, "table_add_bot table_remove table_let_back table_replace_links table_start table_help table_list"),
    ({"member"}, "floor:remove floor:lead"),  # it is their dance, and their room
    (NONE_OF_THESE, "site backup phones sample_club admin:*"),  # the site's owner
    (NONE_OF_THESE, "first_run"),  # whoever has started the site, on its machine
    (NONE_OF_THESE, f"tablet {ON_A_TABLET}"),
    (NONE_OF_THESE, "face face_data face_forget face_keep face_take_off"),  # the device that remembers it
    (NONE_OF_THESE, "embed_standings embed_league"),  # of public clubs
    (NONE_OF_THESE, "api:api-root"),
]
RULES = {route: admitted for admitted, routes in _RULES for route in routes.split()}

# What anyone may open once the club is public. The child's own pages and the club's tables stay closed.
ALSO_IF_PUBLIC = """club club_leaderboard club_charts season_leaderboard files:standings result replay
    replay_frames match_json api:match api:moves api:standings leagues:index leagues:league leagues:season
    leagues:behind leagues:results leagues:season_results leagues:result embed_standings embed_league
    hall_of_fame"""

SOCKET_RULES = {
    "table_socket": SEATED,
    "watch_socket": MEMBERS,
    "news_socket": MEMBERS,  # each with a ticket of their own for the club's news
    "no_such_socket": NONE_OF_THESE,
}


def rule_name(route):
    return "admin:*" if route.startswith("admin:") else route
