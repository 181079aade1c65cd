def test_anyone_may_practise_at_each_levels_tolerance(client, db):
    page = client.get("/games/dance/practice/").text
    for tolerance in (29, 25, 18):
        assert f'<option value="{tolerance}"' in page


def test_practice_is_only_read(client, db):
    assert client.post("/games/dance/practice/").status_code == 405
