"""The steps of deploy/'s Containerfile, Compose file and Caddyfile, read from them and run without an engine.

Folders stand in for the image and its volume, and loopback for the containers' network.
"""

import json
import os
import re
import ssl
import subprocess
import sysconfig
import venv
from contextlib import ExitStack
from http.client import HTTPSConnection
from pathlib import Path

import pytest
import yaml
from websockets.sync.client import connect

from tests.cluster.services import Service, need, program, replaced
from tests.cluster.site import CSRF, environment, request
from tests.support.server import ROOT, free_port

pytestmark = pytest.mark.cluster

DEPLOY = ROOT / "deploy"
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]


def settings_of(service, host):
    def value_of(variable):
        return host if variable[1] == "MONKEY_HOST" else ""

    given = SERVICES[service]["environment"]
    return {name: re.sub(r"\$\{(\w+).*?}", value_of, value) for name, value in given.items()}


class Site(Service):
    def build(self, host):
        build = SERVICES["site"]["build"]
        self.context = (DEPLOY / build["context"]).resolve()
        [volume] = SERVICES["site"]["volumes"]
        self.data = self.folder / "data"
        self.text = (self.context / build["dockerfile"]).read_text()
        here = {
            "/source": self.folder / "source",
            volume.partition(":")[2]: self.data,
            "-o 1000": f"-o {os.getuid()}",
            "0.0.0.0": "127.0.0.1",
            '"8000"': f'"{self.port}"',
            ":8000": f":{self.port}",
        }
        image = self.folder / "image"
        venv.create(image, symlinks=True)
        [packages] = image.glob("lib/python*/site-packages")
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))  # so pip has them all already
        self.options["env"] = env = environment(PATH=f"{image}/bin:{os.defpath}")
        env.pop("PYTHONPATH", None)
        for step, rest in re.findall(r"(?m)^(\w+) (.*)", replaced(self.text, here)):
            self._take(step, rest)
        env |= settings_of("site", host)
        env["MONKEY_PROXY"] += ",127.0.0.1"

    def _take(self, step, rest):
        if step == "COPY":
            source, target = rest.split()
            wanted = re.findall(r"(?m)^!(.*)", (self.context / ".dockerignore").read_text())
            Path(target).mkdir()
            subprocess.run(["cp", "-R", *wanted, target], cwd=self.context / source, check=True)
        elif step == "RUN":
            subprocess.run(rest, shell=True, check=True, **self.options)
        elif step == "ENV":
            self.options["env"].update([rest.split("=")])
        elif step == "HEALTHCHECK":
            self.health_check = json.loads(rest.partition(" CMD ")[2])
        elif step == "CMD":
            self.command = json.loads(rest)
        else:
            assert step in ("FROM", "USER", "VOLUME", "EXPOSE"), f"{step} is not run here"


class Proxy(Service):
    def configure(self, host, site):
        # On loopback only, and with a certificate of its own that it puts in no store of this machine.
        ours = f"admin off\nskip_install_trust\nlocal_certs\ndefault_bind 127.0.0.1\nhttp_port {free_port()}"
        shipped = (DEPLOY / SERVICES["proxy"]["volumes"][0].partition(":")[0]).read_text()
        [port] = re.findall(r"(?m)^EXPOSE (\d+)", site.text)
        shipped = replaced(shipped, {f"site:{port}": f"127.0.0.1:{site.port}"})
        (self.folder / "Caddyfile").write_text(f"{{\n{ours}\n}}\n{shipped}")
        self.command = [program("caddy"), "run", "--config", "Caddyfile"]
        self.options["env"] = {"HOME": str(self.folder), **settings_of("proxy", host)}

    def is_ready(self):
        return "certificate obtained successfully" in (self.folder / "log").read_text() and super().is_ready()

    def tls(self):
        [root] = self.folder.glob("**/authorities/local/root.crt")
        context = ssl.create_default_context(cafile=root)
        context.maximum_version = ssl.TLSVersion.TLSv1_2  # as in site.py
        return context


def test_the_image_serves_a_match_over_https_and_keeps_it_in_its_volume():
    need("caddy")
    assert "ports" not in SERVICES["site"]
    with ExitStack() as stack:
        site, proxy = stack.enter_context(Site()), stack.enter_context(Proxy())
        host = f"127.0.0.1:{proxy.port}"
        site.build(host)
        proxy.configure(host, site)
        proxy.start()
        site.start()
        subprocess.run(site.health_check, check=True, **site.options)

        def visit(path, form=None):
            line = HTTPSConnection(host, timeout=30, context=proxy.tls())
            return request(line, path, form, {"Origin": f"https://{host}"})

        front = visit("/")
        assert "max-age" in front.getheader("Strict-Transport-Security")
        assert visit(re.search(r'"(/static/[^"]+\.css)"', front.text)[1]).status == 200
        began = visit("/games/coco/play/", {"csrfmiddlewaretoken": CSRF})
        cookies = "; ".join(each.partition(";")[0] for each in began.headers.get_all("Set-Cookie"))
        options = {"ssl": proxy.tls(), "origin": f"https://{host}", "proxy": None}
        address = f"wss://{host}/ws{began.getheader('Location')}"
        with connect(address, additional_headers={"Cookie": cookies}, **options) as line:
            assert any('"parts"' in line.recv(20) for _ in range(5))

        site.process.terminate()
        assert site.process.wait(30) == 0
        assert {"db.sqlite3", "secret-key"} <= {path.name for path in site.data.iterdir()}
        assert "Traceback" not in site.new_log()
