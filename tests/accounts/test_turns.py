import threading

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection, transaction

from accounts import right_of_way, turns
from accounts.hashers import PoliteHasher
from accounts.models import User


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


@pytest.mark.django_db
def test_a_request_does_not_wait_for_its_turn_again_while_it_holds_a_transaction(monkeypatch):
    monkeypatch.setattr(turns, "_turns", threading.Semaphore(1))

    def view(request):
        with transaction.atomic(), turns.stepping_aside():
            pass
        return turns.give_up()

    assert turns.middleware(view)(None) is False
    assert turns._turns.acquire(blocking=False)


def test_the_released_right_of_way_holds_a_thread_until_it_is_released(monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_SECONDS", 60)
    right_of_way.claim()
    request = in_a_request(right_of_way.give)
    request.join(0.1)
    assert request.is_alive()
    right_of_way.release()
    request.join()


def test_passwords_are_hashed_exactly_as_django_would():
    assert PoliteHasher().encode("banana", "salt", 10) == PBKDF2PasswordHasher().encode("banana", "salt", 10)


def test_a_hash_of_any_letters_is_the_one_that_django_stored():
    stored = PBKDF2PasswordHasher().encode("Bänäne 🍌\0" * 20, "sält", 7)
    assert PoliteHasher().verify("Bänäne 🍌\0" * 20, stored)
    assert not PoliteHasher().verify("banana", stored)
    assert PoliteHasher.iterations == PBKDF2PasswordHasher.iterations


@pytest.mark.django_db(transaction=True)
def test_forty_can_wait_at_once_though_the_pool_has_fewer_connections():
    all_waiting, served = threading.Barrier(40, timeout=30), []

    def log_in():
        try:
            User.objects.exists()
            with turns.stepping_aside():
                all_waiting.wait()
            served.append(User.objects.count())
        finally:
            connection.close()

    for request in [in_a_request(log_in) for _ in range(40)]:
        request.join()
    assert len(served) == 40
