DATA = {"name": "Canopy", "time_zone": "Asia/Tokyo", "is_public": "on"}


def test_the_owner_changes_the_club_and_its_address_stays(jungle):
    for _ in range(2):
        assert jungle.post(jungle.owner, "club_settings", **DATA).url == "/clubs/jungle/"
    jungle.club.refresh_from_db()
    assert (jungle.club.name, jungle.club.time_zone, jungle.club.is_public) == ("Canopy", "Asia/Tokyo", True)


def test_wrong_method(jungle):
    jungle.assert_get_changes_nothing(jungle.url("club_settings"), 200)


def test_wrong_user(jungle):
    jungle.assert_needs("owner", jungle.url("club_settings"), **DATA)
