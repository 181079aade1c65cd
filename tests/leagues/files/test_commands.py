import json
from datetime import date, datetime
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.forms import model_to_dict

from accounts.models import Player
from clubs.models import Membership
from games.bulk import Insert
from games.models import Placing, Result, ResultChange
from games.results import changing, noon_on, record_results
from leagues.audit import faults_of_import_choices
from leagues.files import exports
from leagues.files.compare_results import compare_results
from leagues.files.report import Refused, Report
from leagues.files.results import read_results
from leagues.files.store_results import store_results
from leagues.files.writing import as_csv, as_xlsx
from leagues.models import ImportChoices
from tests.support.people import club_with

SAMPLES = Path(__file__).parent / "samples"
RESULTS, ROSTER = SAMPLES / "results.csv", SAMPLES / "roster.csv"


@pytest.fixture
def run(capsys, tmp_path):
    def run_command(what, file, *options):
        if not isinstance(file, Path):
            (tmp_path / "file").write_bytes(file.encode() if isinstance(file, str) else file)
            file = tmp_path / "file"
        call_command(f"import_{what}", str(file), "--json", *options)
        return json.loads(capsys.readouterr().out)

    return run_command


def duel(first, second, table=1):
    start = f"2025-01-06,{table},coco"
    return f"date,table,game,player,place\n{start},{first},1\n{start},{second},2\n"


def join(club, name):
    player = Player.objects.create(name=name, kind=Player.Kind.NAME)
    Membership.objects.create(club=club, player=player)
    return player


def test_a_dry_run_needs_no_database(run):
    assert run("roster", ROSTER, "--dry-run")[1] == {"name": "Kofi Mensah", "role": "member", "email": ""}
    rows = run("results", RESULTS, "--dry-run")
    assert [row["place"] for row in rows] == [1, 2, 2, 4, 1, 2, 1, 1, 3]


@pytest.mark.parametrize(
    ("file", "options", "cause"),
    [
        (RESULTS, [], "--club SLUG"),
        (RESULTS, ["--club=nowhere"], "No club has the slug"),
        (SAMPLES / "missing.csv", ["--dry-run"], "Cannot read"),
        (duel("A", "B").replace("2025-01-06", "03/04/2026"), ["--dry-run"], "(?s)Row 2: .*--dates day-first"),
    ],
)
def test_refusals(db, run, file, options, cause):
    with pytest.raises(CommandError, match=cause):
        run("results", file, *options)


def test_a_roster_is_added_once(run, club):
    assert run("roster", ROSTER, "--club=jungle") == {"people_added": 4, "already_there": 0}
    assert run("roster", ROSTER, "--club=jungle") == {"people_added": 0, "already_there": 4}
    anais = club.memberships.get(player__name="Anaïs Böhm")
    assert (anais.role, anais.contact_email, anais.player.kind) == ("organiser", "anais@example.org", "name")


def test_a_file_makes_no_owner_and_changes_no_member(run, club):
    run("roster", "name,role\nOlivia Owner,member\nUsurper,owner", "--club=jungle")
    assert dict(club.memberships.values_list("player__name", "role")) == {
        "Olivia Owner": "owner",
        "Usurper": "organiser",
    }


def test_results_are_added_once_even_after_a_correction_and_a_new_name(run, club):
    assert run("results", RESULTS, "--club=jungle") == {
        "results_added": 3,
        "already_there": 0,
        "people_added": 6,
    }
    with changing(Result.objects.first(), ResultChange.Kind.CORRECTED, None, "") as result:
        result.placings.update(place=1)
    Player.objects.filter(name="Kofi Mensah").update(name="Someone Else")
    assert run("results", RESULTS, "--club=jungle") == {
        "results_added": 0,
        "already_there": 3,
        "people_added": 0,
    }


def test_a_rematch_that_ends_alike_is_a_second_result(run, club):
    run("results", duel("Ann", "Bob"), "--club=jungle")
    both = duel("Ann", "Bob") + duel("Ann", "Bob", table=2)
    assert run("results", both, "--club=jungle")["results_added"] == 1
    assert list(Result.objects.in_order_played().values_list("order", flat=True)) == [0, 1]


def test_a_table_with_other_places_than_before_gets_a_question(run, club):
    run("results", duel("Ann", "Bob"), "--club=jungle")
    with pytest.raises(CommandError, match="Row 2: This table was imported before"):
        run("results", duel("Bob", "Ann"), "--club=jungle")
    assert run("results", duel("Bob", "Ann"), "--club=jungle", "--answer=changed:=keep")["results_added"] == 0


def test_a_near_name_is_reported_with_the_faults_and_nothing_is_stored(run, club):
    text = duel("Ann", "Bob") + duel("Olivia Ownr", "Bob", table=2).replace("Bob,2", "Bob,last")
    with pytest.raises(CommandError, match=r"(?s)Row 6: “last”.*Row 5: “Olivia Ownr” is nearly"):
        run("results", text, "--club=jungle")
    assert (Result.objects.count(), Player.objects.count()) == (0, 1)


@pytest.mark.parametrize(("answer", "winner"), [("same", "Olivia Owner"), ("new", "Olivia Ownr")])
def test_the_answer_about_a_near_name_is_followed(run, club, answer, winner):
    run("results", duel("Olivia Ownr", "Bob"), "--club=jungle", f"--near-names={answer}")
    assert Placing.objects.get(won=True).player.name == winner


def test_two_spellings_of_one_member_cannot_share_a_table(run, club):
    with pytest.raises(CommandError, match="twice at this table"):
        run("results", duel("Olivia Ownr", "Olivia Owner"), "--club=jungle", "--near-names=same")


def test_bg_stats(run, club):
    options = ["--club=jungle", "--game=Affentanz=dance", "--answer=board:dance:profi=duel-professional"]
    assert run("results", SAMPLES / "bgstats.json", *options) == {
        "results_added": 3,
        "already_there": 0,
        "people_added": 2,
    }
    first = Result.objects.in_order_played().first()
    assert (first.played_at, first.with_guests, first.size) == (
        datetime(2025, 3, 17, 17, 5, tzinfo=club.zone),
        True,
        4,
    )
    shouted = (SAMPLES / "bgstats.json").read_text().replace('"ab-', '"AB-').replace("17:05", "17:10")
    assert run("results", shouted, *options)["results_added"] == 0


FINNISH = "Päivä,Peli,Pelaaja,Sija\n2025-01-06,Apinat,Ann,2\n2025-01-06,Apinat,Bob,1\n"


def test_the_clubs_choices_serve_its_next_file_with_those_headings(run, club, owner):
    with pytest.raises(CommandError, match="Pelaaja is now: --column 3=ignore"):
        run("results", FINNISH, "--club=jungle")
    with pytest.raises(CommandError, match="no column 'Pelaja'"):
        run("results", FINNISH, "--club=jungle", "--column=Pelaja=player")
    choices = ["--column=Peli=game", "--column=Pelaaja=player", "--column=4=place", "--game=Apinat=dance"]
    assert run("results", FINNISH, "--club=jungle", *choices)["results_added"] == 1

    later = FINNISH.replace("01-06", "01-13")
    assert run("results", later, "--club=jungle", "--dry-run", "--column=Sija=score")[0]["place"] == 1
    assert run("results", later, "--club=jungle")["results_added"] == 1
    assert (
        list(Placing.objects.filter(won=True).values_list("player__name", "result__game"))
        == [("Bob", "dance")] * 2
    )
    club_with(owner, slug="other")
    with pytest.raises(CommandError, match="Choose the columns"):
        run("results", later, "--club=other")


def test_kept_choices_name_nobody_are_verified_and_go_with_the_club(run, club, owner):
    options = ["--game=coco", "--column=Zelda=ignore", "--date=6 Jan 2025"]
    assert run("results", "Annika,Bob,Zelda\n6,3,2", "--club=jungle", *options)["people_added"] == 2
    assert Result.objects.get().played_on == date(2025, 1, 6)
    [kept] = ImportChoices.objects.values()
    assert sorted(kept["answers"].values()) == ["coco", "ignore"]
    assert "zelda" not in str(kept).lower()
    assert faults_of_import_choices() == []
    ImportChoices.objects.update(answers=["coco"])
    assert len(faults_of_import_choices()) == 1
    club.results.all().delete()
    club.delete()
    assert not ImportChoices.objects.exists()


def test_a_kept_role_is_used_again_and_names_nobody(run, club):
    text = "name,role\nZelda,Pupil\nJo Kay,Mother of Zelda"
    run("roster", text, "--club=jungle", "--role=Mother of Zelda=leave-out")
    assert "zelda" not in str(ImportChoices.objects.get().answers).lower()
    assert run("roster", text, "--club=jungle") == {"people_added": 0, "already_there": 1}


def test_an_encoding_that_is_given_counts_even_if_it_would_never_be_guessed(run):
    [row] = run("roster", "name\nLukáš Černý".encode("cp852"), "--dry-run", "--encoding=cp852")
    assert row["name"] == "Lukáš Černý"
    for wrong in ("utf-8", "rot13", "klingon"):
        with pytest.raises(CommandError, match=f"cannot be read as '{wrong}'"):
            run("roster", b"name\nZo\xeb Lee", "--dry-run", f"--encoding={wrong}")


def test_a_schools_roles_and_rows_to_leave_out_are_options(run):
    text = "name,role,email\nAnn,Pupil,\nMs Kay,Head teacher,\nBob,,bob@"
    with pytest.raises(CommandError, match=r"(?s)--role headteacher=organiser.*--leave-out"):
        run("roster", text, "--dry-run")
    rows = run("roster", text, "--dry-run", "--role=Head teacher=organiser", "--leave-out")
    assert [(row["name"], row["role"]) for row in rows] == [("Ann", "member"), ("Ms Kay", "organiser")]


def test_a_failure_halfway_stores_nothing(run, club, monkeypatch):
    insert = Insert.run

    def fail_on_placings(self, **late):
        if "player" in late:
            raise OSError("disk full")
        insert(self, **late)

    monkeypatch.setattr(Insert, "run", fail_on_placings)
    with pytest.raises(OSError, match="disk full"):
        run("results", RESULTS, "--club=jungle")
    assert (Result.objects.count(), Player.objects.count()) == (0, 1)


@pytest.mark.parametrize("members", [[], ["Ann", "Bob"]])
def test_the_second_of_two_imports_at_once_is_refused(club, members):
    for name in members:
        join(club, name)
    new = compare_results(read_results(duel("Ann", "Bob").encode(), Report()), club, Report())
    store_results(new, club, None)
    with pytest.raises(Refused, match="a moment ago"):
        store_results(new, club, None)


def test_an_import_writes_what_recording_a_result_writes(run, club):
    run("results", duel("Ann", "Bob"), "--club=jungle")
    imported = Result.objects.get()
    ann, bob = (Player.objects.get(name=name) for name in ("Ann", "Bob"))
    typed = Result(
        club=club, game="coco", variant="standard", online=False, played_at=noon_on(imported.played_on, club)
    )
    record_results(
        [(typed, [Placing(player=ann, place=1, won=True), Placing(player=bob, place=2, won=False)])]
    )

    def rows(result):
        everything = [result, *result.placings.all(), *result.changes.all()]
        return [model_to_dict(row, exclude=["id", "result", "source", "made_at"]) for row in everything]

    assert rows(imported) == rows(typed)


@pytest.mark.parametrize("write", [as_csv, as_xlsx])
def test_an_export_gives_a_new_club_the_same_results_and_its_own_club_nothing(run, club, owner, write):
    run("results", RESULTS, "--club=jungle")
    seats = [join(club, "=1+1"), join(club, "Sam"), join(club, "Sam")]
    seats += [
        Player.objects.create(name="Bongo", kind="bot"),
        Player.objects.create(name="Sam", kind="guest"),
    ]
    placings = [
        Placing(player=player, place=place, score=6 - place, won=False, abandoned=place == 5)
        for place, player in enumerate(seats, 1)
    ]
    flags = {"online": True, "rated": False, "void": True, "with_bots": True, "with_guests": True}
    flags["gentle"] = True
    late = datetime(2025, 3, 17, 23, 59, 30, tzinfo=club.zone)
    record_results([(Result(club=club, game="coco", variant="expert", played_at=late, **flags), placings)])
    exported = list(exports.results_rows(club, owner))
    other = club_with(owner, slug="new", time_zone="Pacific/Auckland")

    assert run("results", write(exported), "--club=new")["results_added"] == 4
    assert list(exports.results_rows(other, owner)) == exported
    assert other.memberships.filter(player__name="=1+1").exists()
    copy = other.results.get(void=True, gentle=True)
    assert (copy.played_at, copy.online, copy.with_bots, copy.with_guests) == (late, False, True, True)
    assert run("results", write(exported), "--club=jungle") == {
        "results_added": 0,
        "already_there": 4,
        "people_added": 0,
    }
    assert run("roster", write(exports.roster_rows(club)), "--club=jungle")["people_added"] == 0
