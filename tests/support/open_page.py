"""A form as a browser holds it: opened at one moment, and sent at a later one."""

from html.parser import HTMLParser


class OpenForm(HTMLParser):
    """The first form at `address` whose opening tag holds `marker`."""

    def __init__(self, client, address, marker):
        super().__init__()
        self.client, self.address, self.marker = client, address, marker
        self.values = self._read(client.get(address).text)
        assert self.values, f"no form with {marker}"

    def tick(self, name, value):
        self.values.setdefault(name, []).append(str(value))
        return self

    def untick(self, name, value):
        self.values[name].remove(str(value))
        return self

    def send(self, **typed):
        """A form that comes back with errors stays open, as it came back."""
        response = self.client.post(self.address, self.values | typed, follow=True)
        if not response.redirect_chain:
            self.values = self._read(response.text)
        return response

    def _read(self, html):
        self.found, self.is_inside = {}, False
        self.feed(html)
        return self.found

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.is_inside = not self.found and self.marker in self.get_starttag_text()
            if self.is_inside:
                self.address = attrs.get("action", self.address)
        elif not self.is_inside:
            return
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.found[self.select] = [attrs["value"]]
        elif tag == "input" and attrs["type"] not in ("checkbox", "radio"):
            self.found.setdefault(attrs["name"], []).append(attrs.get("value", ""))
        elif tag == "input" and "checked" in attrs:
            self.found.setdefault(attrs["name"], []).append(attrs.get("value", "on"))

    def handle_endtag(self, tag):
        self.is_inside = self.is_inside and tag != "form"
