from django.urls import re_path

from accounts.models import Player
from games.live.news import NewsSocket
from games.live.sockets import Socket
from games.live.table_socket import TableSocket


class NoSuchSocket(Socket):
    def admit(self, player: Player | None) -> bool:
        return False


socket_urlpatterns = [
    re_path(r"^ws/tables/(?P<key>[-\w]+)/$", TableSocket.as_asgi(), name="table_socket"),
    re_path(r"^ws/watch/(?P<watch_key>[-\w]+)/$", TableSocket.as_asgi(), name="watch_socket"),
    re_path(r"^ws/news/(?P<ticket>[-\w:]+)/$", NewsSocket.as_asgi(), name="news_socket"),
    re_path(r"", NoSuchSocket.as_asgi(), name="no_such_socket"),
]
