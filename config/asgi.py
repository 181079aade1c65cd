import os
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from accounts import site_name  # noqa: E402
from config import interpreter, log_in_queue, proxy, side_pages, visitors  # noqa: E402
from config.static_answers import StaticAnswers  # noqa: E402
from games.live import background, hub, rooms  # noqa: E402
from games.live.origin import same_origin_only  # noqa: E402
from games.live.routing import socket_urlpatterns  # noqa: E402
from home import worker_lock  # noqa: E402
from home.backups import daily  # noqa: E402
from home.privacy import retention  # noqa: E402
from stats.derived import background as statistics  # noqa: E402

worker_lock.hold()
daily.start()
retention.start()
hub.listen(site_name.TOPIC, lambda word: site_name.forget())
interpreter.favour_moves()

router = ProtocolTypeRouter({"http": pages, "websocket": same_origin_only(URLRouter(socket_urlpatterns))})
static_files = StaticAnswers(pages)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    background.start()  # Daphne sends no lifespan events, so the first connection does it
    statistics.start()
    side_pages.get_ready(rooms.count())
    scope = proxy.as_the_visitor_sent_it(scope, settings.PROXIES)
    if await static_files.answer(scope, send):
        return

    async def respond(receive: visitors.Receive) -> None:
        if not await side_pages.answer(scope, rooms.count(), send):
            await log_in_queue.admit(scope, rooms.count(), lambda: router(scope, receive, send))

    if scope["type"] == "http":
        await visitors.watch(receive, respond)
    else:
        await router(scope, receive, send)
