"""A page as a browser holds it: opened at one moment, and sent at a later one."""

import re
from html import unescape
from html.parser import HTMLParser

from django.utils.html import strip_tags

from tests.support.people import client_of


class Fields(HTMLParser):
    """What a browser would send from all forms, or from the first whose opening tag holds `marker`."""

    def __init__(self, html, marker):
        super().__init__()
        self.values, self.buttons, self.action, self.select = {}, {}, None, None
        self.marker, self.is_reading = marker, not marker
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        is_tick = has.get("type") in ("checkbox", "radio")
        if tag == "form" and self.marker and not self.values and self.marker in self.get_starttag_text():
            self.is_reading, self.action = True, has.get("action")
        elif not self.is_reading:
            return
        elif tag == "select":
            self.select = None if "disabled" in has else has["name"]
        elif tag == "option" and self.select and ("selected" in has or self.select not in self.values):
            self.values[self.select] = [has["value"]]
        elif tag == "button" and "name" in has:
            self.buttons[has["name"]] = has.get("value", "")
        elif tag == "input" and "name" in has and (not is_tick or "checked" in has):
            self.values.setdefault(has["name"], []).append(has.get("value", "on" if is_tick else ""))

    def handle_endtag(self, tag):
        if tag == "form" and self.marker:
            self.is_reading = False


class Page:
    """After sending, it shows what came back."""

    def __init__(self, player, address, action=None, marker=None):
        self.client, self.marker, self.action = client_of(player), marker, action or address.partition("?")[0]
        self._show(self.client.get(address))
        assert self.fields or not marker, f"no form with {marker}"

    def _show(self, answer):
        assert answer.status_code == 200
        self.html, form = answer.text, Fields(answer.text, self.marker)
        self.text = unescape(strip_tags(answer.text))
        self.fields, self.buttons, self.action = form.values, form.buttons, form.action or self.action
        return self

    def tick(self, name, value):
        self.fields.setdefault(name, []).append(str(value))
        return self

    def untick(self, name, value):
        self.fields[name].remove(str(value))
        return self

    def send(self, changes=None, **more):
        return self._show(self.client.post(self.action, self.fields | (changes or {}) | more, follow=True))

    def press(self, name):
        return self.send({name: self.buttons[name]})

    def link(self, words):
        return unescape(re.search(rf'href="([^"]*)"[^>]*>(?:(?!</a>).)*{words}', self.html)[1])
