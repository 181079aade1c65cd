import csv
import io
import os
import zipfile
from datetime import date
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains

from accounts import commands, jobs
from clubs.children import add_children
from clubs.models import Membership
from games.models import Result
from leagues.files import exports, limits, previews, views
from leagues.models import Entry, League, Season
from tests.support.jobs import store_until_the_placings
from tests.support.people import client_of, club_with, person
from tests.support.server import database_url

SAMPLES = Path(__file__).parent / "samples"
DUEL = "date,table,game,player,place\n2026-02-02,1,coco,Ann,1\n2026-02-02,1,coco,Bob,2"
AMBIGUOUS = (
    "date\ttable\tgame\tplayer\tplace\n03/04/2026\t1\tcoco\t<b>Ann</b>\t1\n03/04/2026\t1\tcoco\tBob\t2"
)


def url(name, *args):
    return reverse(f"files:{name}", args=["jungle", *args])


@pytest.fixture
def client(club, owner, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return client_of(owner)


def test_a_file_is_previewed_then_imported_once(client, owner, tmp_path):
    with (SAMPLES / "results.csv").open("rb") as file:
        preview = client.post(url("import_results"), {"file": file}).url
    assert "3 new results" in client.get(preview).text
    assert not Result.objects.exists()
    assert "Results added: 3." in client.post(preview, {"import": ""}, follow=True).text
    assert "imported already" in client.post(preview, {"import": ""}, follow=True).text
    assert [result.changes.get().made_by for result in Result.objects.all()] == [owner] * 3
    assert not list((tmp_path / "uploads").iterdir())


def test_only_what_was_previewed_is_stored(client):
    preview = client.post(url("import_results"), {"pasted": AMBIGUOUS}).url
    assert "Row 2: Which day is “03/04/2026”?" in client.get(preview).text
    client.post(preview, {"import": ""})
    assert "&lt;b&gt;Ann" in client.post(preview, {"answer:dates:": "day-first"}, follow=True).text
    client.post(preview, {"answer:dates:": "month-first", "import": ""})
    assert not Result.objects.exists()
    client.post(preview, {"answer:dates:": "month-first", "import": ""})
    assert Result.objects.get().played_on == date(2026, 3, 4)


def test_faults_block_the_import_and_the_pasted_cells_are_not_lost(client, club):
    preview = client.post(url("import_roster"), {"pasted": "name,role\nAnn,boss\nBob,"}).url
    page = client.post(preview, {"import": ""}, follow=True).text
    assert "Row 2: “boss” is not a role" in page
    assert "Ann,boss\nBob,</textarea>" in page
    assert club.memberships.count() == 1


def test_columns_are_shown_and_changed_and_the_rest_is_asked_and_remembered(client):
    pasted = "Voittaja\tHäviäjä\n<b>Ann</b>\tBob\nCarl\t"
    preview = client.post(url("import_results"), {"pasted": pasted}).url
    page = client.get(preview)
    assert "Choose the columns that hold the players." in page.text
    assert "&lt;b&gt;Ann" in page.text
    first, second = (f"answer:{column.key}" for column in page.context["columns"])
    page = client.post(preview, {first: "winner", second: "next"}, follow=True).text
    assert ("Which game was played?" in page, "On which day" in page) == (True, True)
    page = client.post(
        preview, {"answer:missing-game:": "coco", "answer:date:": "2025-01-06"}, follow=True
    ).text
    assert "Leave these out" in page
    assert "Row 3: Coco Crazy" in client.post(preview, {"answer:unusable:": "leave-out"}, follow=True).text
    assert "Results added: 1." in client.post(preview, {"import": ""}, follow=True).text

    page = client.post(url("import_results"), {"pasted": pasted}, follow=True)
    assert [question.topic for question, _text in page.context["questions"]] == ["date"]
    assert "are used again" in page.text


def test_a_roster_makes_accounts_for_new_and_known_children(client, club):
    for pasted, options in (("Ann\nCarl", {}), ("Ann\nBob\nDora,organiser", {"accounts": "on"})):
        client.post(client.post(url("import_roster"), {"pasted": pasted, **options}).url, {"import": ""})
    assert sorted(club.cards.values_list("player__name", flat=True)) == ["Ann", "Bob"]


def test_only_the_owner_appoints_organisers(client, club):
    client = client_of(Membership.objects.create(club=club, player=person("Helper"), role="organiser").player)
    client.post(client.post(url("import_roster"), {"pasted": "Dora,organiser"}).url, {"import": ""})
    assert club.memberships.get(player__name="Dora").role == "member"


def test_an_upload_belongs_to_its_session_and_does_not_lie_about_for_ever(client, owner, tmp_path):
    preview = client.post(url("import_roster"), {"pasted": "Ann"}).url
    assert client_of(owner).get(preview).url == url("import_roster")
    [left] = (tmp_path / "uploads").iterdir()
    os.utime(left, (0, 0))
    client_of(owner).post(url("import_roster"), {"pasted": "Bob"})
    assert not left.exists()


def test_the_form_refuses_nothing_and_too_much(client):
    assert "one of the two" in client.post(url("import_roster")).text
    huge = SimpleUploadedFile("huge.csv", bytes(limits.MAX_BYTES + 1))
    assert "larger than 10 MB" in client.post(url("import_roster"), {"file": huge}).text


@pytest.mark.parametrize("kind", ["roster", "results"])
@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_the_import_knows_the_header_of_its_template(client, kind, extension):
    blank = SimpleUploadedFile("blank", client.get(url(f"{kind}_template", extension)).content)
    assert "a header, but no rows" in client.post(url(f"import_{kind}"), {"file": blank}, follow=True).text


def test_only_organisers_import_and_export(client, club):
    member, stranger = person("Member"), person("Stranger")
    Membership.objects.create(club=club, player=member)
    club_with(stranger, slug="other")
    others = [(client_of(member), 403), (client_of(stranger), 404), (Client(), 302)]
    addresses = [url("index")]
    for kind in ("roster", "results"):
        addresses += [
            url(kind, "csv"),
            url(kind, "xlsx"),
            url(f"{kind}_template", "csv"),
            url(f"import_{kind}"),
        ]
        addresses.append(client.post(url(f"import_{kind}"), {"pasted": "x"}).url)
    for address in addresses:
        assert client.get(address).status_code == 200
        assert [each.get(address).status_code for each, _ in others] == [status for _, status in others]
    assert client.get(url("roster", "pdf")).status_code == 404


def test_standings_name_a_child_to_members_only(client, club, owner):
    league = League.objects.create(club=club, name="Cup", rotation=["coco/standard"])
    days = {"starts_on": date(2026, 1, 1), "ends_on": date(2026, 12, 31)}
    season = Season.objects.create(league=league, name="Spring", format="open", **days)
    [card] = add_children(club, ["=Ann"])
    Entry.objects.bulk_create(Entry(season=season, player=player) for player in (owner, card.player))
    pasted = "date,table,game,player,place\n2026-02-02,1,coco,=Ann,1\n2026-02-02,1,coco,Olivia Owner,2"
    client.post(client.post(url("import_results"), {"pasted": pasted}).url, {"import": ""})
    address = url("standings", season.pk, "csv")

    def table(client):
        rows = csv.DictReader(io.StringIO(client.get(address).content.decode("utf-8-sig")))
        return [(row["rank"], row["player"], row["points"]) for row in rows]

    assert table(client) == [("1", "'=Ann", "12"), ("2", "Olivia Owner", "0")]
    assert Client().get(address).status_code == 302
    club.is_public = True
    club.save()
    assert table(Client())[0] == ("1", "A club member", "12")
    club_with(owner, slug="other")
    assert client.get(address.replace("jungle", "other")).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_a_large_file_is_read_stored_and_exported_outside_the_servers_process(client, owner, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url())
    monkeypatch.delattr(previews, "read_results")
    monkeypatch.delattr(exports, "results_rows")
    rows = [f"2026-02-02,{table},coco,{seat}" for table in range(700) for seat in ("Annabel,1", "Roberto,2")]
    pasted = "\n".join(["date,table,game,player,place", *rows])
    preview = client.post(url("import_results"), {"pasted": pasted}).url
    assert "700 new results" in client.get(preview).text
    assert "Results added: 700." in client.post(preview, {"import": ""}, follow=True).text
    assert Result.objects.filter(changes__made_by=owner, size=2).count() == 700
    assert client.get(url("results", "csv")).text.count("Annabel") == 700
    assert client.get(url("results", "pdf")).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_work_that_is_stopped_says_why_and_loses_nothing(client, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url())
    monkeypatch.setattr(limits, "LIGHT_BYTES", 0)
    monkeypatch.setattr(limits, "LIGHT_RESULTS", 0)
    preview = client.post(url("import_results"), {"pasted": DUEL}).url
    with monkeypatch.context() as patch:
        patch.setattr(commands, "CALL_LIMITS", jobs.Limits(seconds=60, megabytes=1))
        assertContains(client.get(preview), "needed more memory", status_code=503)

        patch.setattr(commands, "CALL_LIMITS", jobs.Limits(seconds=60, megabytes=300))
        patch.setattr(previews, "store", store_until_the_placings)
        page = client.post(preview, {"import": ""}, follow=True).text
    assert "The import did not finish. The work needed more memory" in page
    assert (Result.objects.count(), Membership.objects.count()) == (0, 1)
    assert "Results added: 1." in client.post(preview, {"import": ""}, follow=True).text

    monkeypatch.setattr(commands, "CALL_LIMITS", jobs.Limits(seconds=0, megabytes=300))
    assertContains(client.get(url("results", "csv")), "took longer", status_code=503)


def test_only_whoever_waits_sees_the_progress_and_only_while_it_lasts(client, owner, monkeypatch):
    seen = []

    def call_and_look(function, *arguments):
        answer = function(*arguments)
        seen.extend(each.get(url("progress")).json() for each in (client, client_of(owner)))
        return answer

    client.post(client.post(url("import_results"), {"pasted": DUEL}).url, {"import": ""})
    monkeypatch.setattr(limits, "LIGHT_RESULTS", 0)
    monkeypatch.setattr(views, "call_apart", call_and_look)
    assert "Ann" in client.get(url("results", "csv")).text
    assert seen == [{"step": "Writing the results", "percent": 0}, {}]
    assert client.get(url("progress")).json() == {}


def test_a_small_archive_is_weighed_unpacked():
    for size, is_heavy in ((1000, False), (1_000_000, True)):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("sheet.xml", bytes(size))
        assert packed.tell() < limits.LIGHT_BYTES
        assert limits.is_heavy(packed.getvalue()) == is_heavy
