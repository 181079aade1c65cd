"""Password resets over SMTP, with a mail server of the test's own."""

import re
import socketserver
import threading
from email import message_from_bytes
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest
from django.core import mail
from django.urls import reverse

from accounts.models import User
from tests.support.people import person
from tests.support.server import Server


class TakesMail(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.inbox.append(message_from_bytes(b"".join(iter(self.rfile.readline, b".\r\n"))))
            self.wfile.write(b"250 fine\r\n")


@pytest.fixture(autouse=True)
def _mira(transactional_db):
    person("Mira")
    User.objects.update(email="mira@example.org")


def ask_for_a_link(site):
    token = "a" * 32
    form = urlencode({"email": "mira@example.org", "csrfmiddlewaretoken": token}).encode()
    headers = {"Host": "elsewhere.example", "Cookie": f"csrftoken={token}"}
    return urlopen(Request(site.url + reverse("account_reset_password"), form, headers)).read().decode()


def test_the_link_ignores_the_host_header_and_a_dead_mail_server_gets_a_page():
    smtp = socketserver.TCPServer(("127.0.0.1", 0), TakesMail)
    smtp.inbox = []
    with Server(EMAIL_URL=f"smtp://127.0.0.1:{smtp.server_address[1]}?from=club@example.org") as site:
        with smtp:
            threading.Thread(target=smtp.handle_request, daemon=True).start()
            assert "a link is on its way" in ask_for_a_link(site)
        [message] = smtp.inbox
        assert (message["From"], message["To"]) == ("club@example.org", "mira@example.org")
        assert re.search(rf"^{site.url}/accounts/password/reset/key/", message.get_payload(), re.MULTILINE)
        assert "elsewhere" not in message.as_string()

        assert "could not be sent" in ask_for_a_link(site)
        assert "EMAIL_URL" in site.new_log()


def test_the_link_has_the_sites_own_address(client, settings):
    settings.EMAIL_URL, settings.SITE_URL = "smtp://localhost", "https://monkeys.example.org"
    client.post(reverse("account_reset_password"), {"email": "mira@example.org"}, HTTP_HOST="localhost:81")
    assert "\nhttps://monkeys.example.org/accounts/password/reset/key/" in mail.outbox[0].body
