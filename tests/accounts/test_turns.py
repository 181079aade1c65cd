import threading

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection, transaction

from accounts import right_of_way, turns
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


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_SECONDS", 60)
    monkeypatch.setattr(right_of_way, "_is_clear", threading.Event())  # whatever a live server is doing
    right_of_way.release()


def ask_the_database():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")


@pytest.mark.django_db(transaction=True)
def test_a_query_waits_for_the_moves_in_hand_unless_its_transaction_could_hold_them_up(patient):
    order = []

    def moves_are_out():
        order.append("moves")
        right_of_way.release()

    def view(request):
        with transaction.atomic():
            right_of_way.claim()
            ask_the_database()
            order.append("within a transaction")
        threading.Timer(0.1, moves_are_out).start()
        ask_the_database()
        order.append("outside")

    turns.middleware(view)(None)
    assert order == ["within a transaction", "moves", "outside"]


def test_moves_without_a_break_lose_their_right_of_way(patient, monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_SECONDS", 0)
    right_of_way.claim()
    monkeypatch.setattr(right_of_way, "LONGEST_SECONDS", 60)
    right_of_way.claim()
    request = in_a_request(lambda: None)
    request.join(10)
    assert not request.is_alive()


def test_passwords_are_hashed_exactly_as_django_would():
    assert PoliteHasher().encode("banana", "salt", 10) == PBKDF2PasswordHasher().encode("banana", "salt", 10)
