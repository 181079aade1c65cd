"""Moves the running server between this machine and all its networks.

Listening everywhere and refusing phones would be simpler, but the firewall would then ask its question
before the owner has been asked ours.
"""

from contextvars import Context
from typing import Any

from accounts import network


def move(host: str) -> None:
    """Call it from a request's thread. After an OSError the server listens where it did before."""
    # Imported late: the first import of the reactor must be Daphne's.
    from twisted.internet import defer, reactor, threads

    def in_reactor() -> Any:
        return defer.ensureDeferred(_move(reactor, host))

    # In a fresh context, or every later connection would inherit this request's.
    call: Any = threads.blockingCallFromThread
    Context().run(call, reactor, in_reactor)


async def _move(reactor: Any, host: str) -> None:
    from twisted.internet import error, tcp

    listener = network.listener
    if not listener or listener.host == host:
        return
    port = next((each for each in reactor.getReaders() if isinstance(each, tcp.Port)), None)
    if port is None:
        raise OSError("The server is busy.")
    await port.stopListening()  # first, since Linux gives a port to one socket only
    factory: Any = port.factory
    try:
        factory.accept_from(reactor.listenTCP(listener.port, factory, port.backlog, host))
    except error.CannotListenError as failure:
        factory.accept_from(reactor.listenTCP(listener.port, factory, port.backlog, listener.host))
        raise failure.socketError from failure
    listener.host = host
    if host == network.THIS_MACHINE:
        for connection in reactor.getReaders():
            if isinstance(connection, tcp.Server) and connection.getHost().host != host:
                connection.abortConnection()
