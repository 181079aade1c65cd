from urllib.request import urlopen

from stats.derived import differences
from stats.derived.append import is_behind
from tests.support.results import crowd, day, played
from tests.support.server import wait_until


def test_the_server_works_off_a_new_result_and_a_back_dated_one_by_itself(site):
    ann, ben = crowd(2)
    played(ann, ben, at=day(2))
    wait_until(lambda: not is_behind())
    assert "1053" in urlopen(f"{site.url}/leaderboard/").read().decode()

    played(ben, ann, at=day(1))  # this one takes the subprocess
    wait_until(lambda: not is_behind(), 60)
    assert urlopen(f"{site.url}/leaderboard/").read().decode().count("of 2") == 2
    assert differences() == []
