import asyncio

import pytest

from config.static_answers import StaticAnswers

PATH = "/static/site.0123456789ab.js"
BROWSER = {b"accept-encoding": b"gzip, deflate"}


class Site:
    def __init__(self):
        self.asked, self.status, self.answers = 0, 200, StaticAnswers(self.django)
        self.answers._paths = {PATH}

    async def django(self, scope, receive, send):
        self.asked += 1
        await asyncio.sleep(0)
        await send({"type": "http.response.start", "status": self.status, "headers": [(b"etag", b"1")]})
        for piece in (b"ba", b"nana"):
            await send({"type": "http.response.body", "body": piece, "more_body": piece == b"ba"})

    async def get(self, headers=BROWSER, **changes):
        sent = []

        async def send(message):
            sent.append(message)

        scope = {"method": "GET", "path": PATH, "scheme": "http", "headers": list(headers.items())}
        assert await self.answers.answer(scope | changes, send) == bool(sent)
        return sent


def test_django_is_asked_once_for_a_whole_class():
    site = Site()

    async def arrive():
        return await asyncio.gather(*(site.get() for _ in range(40)))

    for start, body in asyncio.run(arrive()):
        assert (start["headers"], body["body"], body.get("more_body")) == ([(b"etag", b"1")], b"banana", None)
    assert site.asked == 1


@pytest.mark.parametrize(
    "request_",
    [
        {"headers": {}},
        {"headers": {b"accept-encoding": b"gzip;q=0"}},
        {"headers": BROWSER | {b"range": b"bytes=0-1"}},
        {"headers": BROWSER | {b"if-none-match": b"1"}},
        {"method": "HEAD"},
        {"path": "/static/site.js"},
    ],
)
def test_any_other_request_is_left_to_django(request_):
    assert not asyncio.run(Site().get(**request_))


def test_a_redirect_or_an_error_is_not_kept():
    site = Site()
    site.status = 301
    assert not asyncio.run(site.get())
    site.status = 200
    assert asyncio.run(site.get())
