import threading

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from accounts import turns
from accounts.hashers import PoliteHasher


def in_a_request(view):
    thread = threading.Thread(target=turns.middleware(lambda request: view()), args=[None])
    thread.start()
    return thread


def test_a_request_waits_for_the_one_before_unless_that_steps_aside(monkeypatch):
    monkeypatch.setattr(turns, "_turns", threading.Semaphore(1))
    monkeypatch.setattr(turns, "LONGEST_WAIT_SECONDS", 60)
    order = []

    def first():
        second = in_a_request(lambda: order.append("second"))
        second.join(0.1)
        order.append("first")
        with turns.stepping_aside():
            second.join()
        order.append("first again")

    in_a_request(first).join()
    assert order == ["first", "second", "first again"]
    assert turns._turns.acquire(blocking=False)


def test_a_request_that_hangs_does_not_stop_the_others(monkeypatch):
    monkeypatch.setattr(turns, "_turns", threading.Semaphore(0))
    monkeypatch.setattr(turns, "LONGEST_WAIT_SECONDS", 0.01)
    assert turns.middleware(lambda request: "page")(None) == "page"
    assert not turns._turns.acquire(blocking=False), "it gave up a turn that it never had"


def test_passwords_are_hashed_exactly_as_django_would():
    assert PoliteHasher().encode("banana", "salt", 10) == PBKDF2PasswordHasher().encode("banana", "salt", 10)
