"""The wheel, and `pip install` from git. Both borrow the tests' packages, so that nothing is downloaded
but the build's own tools."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener

import pytest
from websockets.sync.client import connect

from tests.support.commands import plain_environment
from tests.support.server import ROOT, free_port, is_ready, wait_until

NOT_SOURCE = [".git", ".venv", ".*_cache", ".hypothesis", "__pycache__", "node_modules", "*.egg-info"]
APPS = ["config", "home", "stats", "leagues", "games", "clubs", "accounts"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(what, folder):
    """Into a new environment. Returns its site-packages."""
    venv.create(folder, symlinks=True)
    run(sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--no-deps", what)
    [packages] = folder.glob("lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return packages


def files_in(folder, tops):
    paths = [path for top in tops for path in (folder / top).rglob("*") if path.is_file()]
    return {path.relative_to(folder): path.read_bytes() for path in paths if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    source = folder / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(*NOT_SOURCE, "data", "build", "dist"))
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *step)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, source)
    [wheel] = folder.glob("*.whl")
    places = {"wheel": wheel, "git": f"git+{source.as_uri()}"}
    packages = {kind: install(what, folder / kind) for kind, what in places.items()}
    shutil.rmtree(source)
    return packages


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_every_file_and_requirement_is_there(installed, kind):
    assets = files_in(ROOT, ["templates", "static", "locale"])
    wanted = files_in(ROOT, APPS) | {Path("config") / path: content for path, content in assets.items()}
    assert files_in(installed[kind], APPS) == wanted
    [metadata] = installed[kind].glob("monkey_league-*/METADATA")
    required = re.findall(r"^Requires-Dist: (?!.*extra ==)(.+)$", metadata.read_text(), re.MULTILINE)
    assert required == (ROOT / "requirements.txt").read_text().splitlines()


def test_the_command_serves_the_whole_site_from_anywhere(installed, tmp_path):
    wheel, git = (installed[kind].parents[2] / "bin/monkey-league" for kind in ("wheel", "git"))
    (tmp_path / "config.py").write_text("raise SystemExit('a stranger in the current folder')")
    here = {"cwd": tmp_path, "env": plain_environment(HOME=tmp_path, XDG_DATA_HOME=tmp_path / "share")}
    port = free_port()
    url, browser = f"http://127.0.0.1:{port}", build_opener(HTTPCookieProcessor(cookies := CookieJar()))

    def get(path, form=None):
        with browser.open(url + path, form and urlencode(form).encode()) as response:
            return response.read()

    def post(path, **form):
        token = re.search(rb'name="csrfmiddlewaretoken" value="(\w+)"', get(path))[1]
        return get(path, {"csrfmiddlewaretoken": token, **form})

    with subprocess.Popen([wheel, "serve", "--port", str(port)], stdout=subprocess.PIPE, **here) as server:
        try:
            wait_until(lambda: server.poll() is not None or is_ready(url), 180)
            assert b"run: monkey-league createsuperuser" in server.stdout.readline()
            assert list(tmp_path.glob("**/monkey-league/db.sqlite3"))

            # The other install finds the same data folder.
            here["env"]["DJANGO_SUPERUSER_PASSWORD"] = "ripe-banana-42"
            run(git, "createsuperuser", "--noinput", "--username=Olga", "--email=olga@example.org", **here)
            post("/accounts/login/", login="Olga", password="ripe-banana-42")
            assert post("/site/backup/").startswith(b"PK")

            for path in ("/", "/leaderboard/", "/clubs/", "/api/"):
                addresses = re.findall(r'"(/static/[^"#]+)', get(path).decode())
                assert addresses
                assert all(map(get, set(addresses)))
            assert b"Rangliste" in post("/language/", language="de", next="/language/")
            token = next(cookie.value for cookie in cookies if cookie.name == "csrftoken")
            for game in ("coco", "dance"):
                form = urlencode({"csrfmiddlewaretoken": token}).encode()
                table = browser.open(f"{url}/games/{game}/play/", form).url.removeprefix(url)
                headers = {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in cookies)}
                with connect(
                    f"ws://127.0.0.1:{port}/ws{table}", additional_headers=headers, proxy=None
                ) as line:
                    assert any('"parts"' in line.recv(20) for _ in range(5))
            assert "Matches replayed: 2" in run(git, "verify", **here)
        finally:
            server.terminate()
