"""A page with a form, which stays as it was drawn until it is sent, as on an organiser's phone."""

import re
from html import unescape
from html.parser import HTMLParser

from django.urls import reverse
from django.utils.html import strip_tags

from tests.support.people import client_of


def route(name, *args):
    return reverse(f"leagues:{name}", args=["jungle", *args])


class Fields(HTMLParser):
    """What a browser would send from the page's forms, and the buttons that have a name."""

    def __init__(self, html):
        super().__init__()
        self.values, self.buttons, self.select = {}, {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "select":
            self.select = None if "disabled" in has else has["name"]
        elif tag == "option" and self.select and ("selected" in has or self.select not in self.values):
            self.values[self.select] = [has["value"]]
        elif tag == "button" and "name" in has:
            self.buttons[has["name"]] = has.get("value", "")
        elif tag == "input" and "name" in has and (has.get("type") != "checkbox" or "checked" in has):
            self.values.setdefault(has["name"], []).append(has.get("value", ""))


class Page:
    def __init__(self, player, address, action=None):
        self.client, self.action = client_of(player), action or address.partition("?")[0]
        self._show(self.client.get(address))

    def _show(self, answer):
        assert answer.status_code == 200
        self.html, form = answer.text, Fields(answer.text)
        self.text = unescape(strip_tags(answer.text))
        self.fields, self.buttons = form.values, form.buttons
        return self

    def send(self, changes=None, **more):
        return self._show(self.client.post(self.action, self.fields | (changes or {}) | more, follow=True))

    def press(self, name):
        return self.send({name: self.buttons[name]})

    def link(self, words):
        return unescape(re.search(rf'href="([^"]*)"[^>]*>(?:(?!</a>).)*{words}', self.html)[1])
