import runpy

import pytest

from config.environment import env
from tests.support.commands import manage
from tests.support.server import ROOT, free_port


@pytest.fixture
def settings_with(monkeypatch, tmp_path):
    def load(**environment):
        monkeypatch.setattr(env, "ENVIRON", {"MONKEY_DATA_DIR": str(tmp_path), **environment})
        return runpy.run_path(ROOT / "config" / "settings.py")

    return load


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MONKEY_URL", "monkeys.example.org"),
        ("MONKEY_URL", "https://"),
        ("MONKEY_URL", "https://example.org/monkeys"),
        ("MONKEY_URL", "https://[example.org"),
        ("MONKEY_DATA_DIR", str(ROOT / "manage.py" / "data")),
        ("MONKEY_TIME_ZONE", "Europe/Atlantis"),
        ("MONKEY_TIME_ZONE", "Europe"),
        ("MONKEY_TIME_ZONE", "../etc"),
        ("MONKEY_DEBUG", "maybe"),
        ("MONKEY_LOG_LEVEL", "loud"),
        ("MONKEY_WAIT_SCALE", "fast"),
        ("MONKEY_WAIT_SCALE", "nan"),
        ("MONKEY_WAIT_SCALE", "-1"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/monkeys"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost"),
        ("DATABASE_URL", "postgres://me:hunter2/3@localhost/monkeys"),
        ("DATABASE_URL", "sqlite://"),
        ("REDIS_URL", "localhost:6379"),
        ("EMAIL_URL", "me:hunter2@mail.example.org"),
        ("EMAIL_URL", "smtp://"),
    ],
)
def test_a_wrong_setting_gets_one_line(settings_with, name, value):
    with pytest.raises(SystemExit, match=rf"^[^\n]*{name}[^\n]*$") as refusal:
        settings_with(**{name: value})
    assert "Set " in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "value"),
    [("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{}/monkeys"), ("REDIS_URL", "redis://127.0.0.1:{}")],
)
def test_a_service_that_is_down_gets_one_line(tmp_path, name, value):
    done = manage(tmp_path, "prepare", **{name: value.format(free_port())})
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert f"correct {name}" in line
    assert "hunter2" not in line


def test_a_command_before_the_first_start_says_what_to_do(tmp_path):
    [line] = manage(tmp_path, "changepassword", "olga").stderr.splitlines()
    assert "`prepare` sets it up" in line


def test_one_setting_is_all_that_mail_needs(settings_with):
    found = settings_with(EMAIL_URL="smtp+tls://club%40example.org:a%2Fb@mail.example.org")
    names = ["HOST", "PORT", "USE_TLS", "HOST_USER", "HOST_PASSWORD"]
    assert [found[f"EMAIL_{name}"] for name in names] == [
        "mail.example.org",
        587,
        True,
        "club@example.org",
        "a/b",
    ]
    assert found["DEFAULT_FROM_EMAIL"] == "club@example.org"
    assert (
        settings_with(EMAIL_URL="smtp://localhost?from=a@example.org")["DEFAULT_FROM_EMAIL"]
        == "a@example.org"
    )


def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    done = manage(tmp_path, "check", "--deploy", MONKEY_URL="https://monkeys.example.org")
    assert (done.stdout, done.stderr) == ("System check identified no issues (0 silenced).\n", "")
