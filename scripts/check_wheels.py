"""Checks that the site installs without a compiler on each system, and plays on the oldest set of packages.

Run it as `.venv/bin/python -m scripts.check_wheels`. pip picks the wheels for the other system, but takes
conditions such as `sys_platform` from this one. Those of requirements.txt are applied here.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from importlib import metadata
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener

from packaging.requirements import Requirement
from packaging.version import Version
from websockets.sync.client import connect

from tests.support.commands import plain_environment
from tests.support.server import ROOT, free_port, is_ready, wait_until

# The Python, and the platforms whose wheels it takes.
SYSTEMS = {
    "Windows": ("3.14", "win_amd64"),
    "macOS 10.13, Intel": ("3.11", "macosx_10_13_x86_64"),
    "macOS 11, Apple silicon": ("3.14", "macosx_11_0_arm64"),
    "Linux on Arm": ("3.11", "manylinux2014_aarch64", "manylinux_2_28_aarch64"),
}


def pip_install(target: Path, *arguments: str) -> str:
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary=:all:", f"--target={target}"]
    done = subprocess.run([*command, *arguments], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stderr}pip failed with: {' '.join(arguments)}")
    return done.stdout


def resolve(folder: Path, python: str, *platforms: str) -> dict[str, Version]:
    system = [f"--python-version={python}", *(f"--platform={platform}" for platform in platforms)]
    there = {"sys_platform": {"win": "win32", "mac": "darwin", "man": "linux"}[platforms[0][:3]]}
    listed = map(Requirement, (ROOT / "requirements.txt").read_text().splitlines())
    wanted = [
        f"{each.name}{each.specifier}" for each in listed if not each.marker or each.marker.evaluate(there)
    ]
    report = pip_install(folder, *system, "--dry-run", "--report=-", *wanted)
    found = [package["metadata"] for package in json.loads(report)["install"]]
    return {package["name"]: Version(package["version"]) for package in found}


def not_installed(versions: dict[str, Version]) -> list[str]:
    def is_installed(name: str) -> bool:
        return any(Version(each.version) == versions[name] for each in metadata.distributions(name=name))

    return [f"{name}=={version}" for name, version in versions.items() if not is_installed(name)]


def play(port: int) -> None:
    """As far as a table's first push, since it is the sockets' packages that differ."""
    site, browser = f"http://127.0.0.1:{port}", build_opener(HTTPCookieProcessor(cookies := CookieJar()))
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.open(site).read().decode())[1]
    table = browser.open(f"{site}/games/coco/play/", urlencode({"csrfmiddlewaretoken": token}).encode()).url
    headers = {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in cookies)}
    address = f"ws://127.0.0.1:{port}/ws{table.removeprefix(site)}"
    with connect(address, additional_headers=headers, proxy=None) as line:
        if not any('"parts"' in line.recv(60) for _ in range(5)):
            sys.exit("The table sent no push.")


def start_on(pins: list[str], folder: Path) -> None:
    """The pinned packages go in front of this environment's, which has all the rest."""
    if pins:
        pip_install(folder / "packages", "--no-deps", *pins)
    (folder / "packages").mkdir(exist_ok=True)
    (folder / "packages" / "uvloop.py").write_text("raise ImportError")  # as on Windows and macOS
    port = free_port()
    env = plain_environment(MONKEY_DATA_DIR=folder / "data", PYTHONPATH=folder / "packages")
    command = [sys.executable, ROOT / "manage.py", "serve", f"--port={port}"]
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            wait_until(lambda: server.poll() is not None or is_ready(f"http://127.0.0.1:{port}"), 300)
            play(port)
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as threads:
        folder = Path(name)
        sets = list(threads.map(lambda system: resolve(folder / "unused", *system), SYSTEMS.values()))
        for system, versions in zip(SYSTEMS, sets, strict=True):
            print(f"{system}: wheels for all. Other than here: {' '.join(not_installed(versions)) or 'none'}")
        oldest = {name: min(each[name] for each in sets if name in each) for name in set().union(*sets)}
        start_on(pins := not_installed(oldest), folder)
        print(f"The site starts and plays with: {' '.join(pins) or 'the packages that are here'}")


if __name__ == "__main__":
    main()
