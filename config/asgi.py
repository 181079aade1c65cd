import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from games.live import background  # noqa: E402
from games.live.origin import same_origin_only  # noqa: E402
from games.live.routing import socket_urlpatterns  # noqa: E402
from home.backups.serving import mark_as_serving  # noqa: E402
from stats.derived import background as statistics  # noqa: E402

mark_as_serving()

router = ProtocolTypeRouter(
    {"http": pages, "websocket": same_origin_only(AuthMiddlewareStack(URLRouter(socket_urlpatterns)))}
)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    background.start()  # Daphne sends no lifespan events, so the first connection does it
    statistics.start()
    await router(scope, receive, send)
