"""Starts the server's parts, keeps them going, and stops them in order."""

import asyncio
import contextlib
import gc
import itertools
import logging
import sqlite3
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from crapette.online.errors import Code, OnlineError
from crapette.online.links import LOOPBACK
from crapette.online.messages import HOST_CLOSED
from crapette.online.server.computers import Workers
from crapette.online.server.copies import CopyKeeper
from crapette.online.server.database import ServerDatabase, opened
from crapette.online.server.limits import Limits
from crapette.online.server.listener import Listener, TunnelConnection
from crapette.online.server.open_tables import OpenTables
from crapette.online.server.requests import RequestHandler

_TICK = 0.25
_TICKS_A_MINUTE = round(60 / _TICK)
_SPARE_FILES = 256
_CONNECTIONS_ON_WINDOWS = 400
"""There `select` takes 512 sockets, and some are needed to turn the next guests away."""


def run(
    path: Path,
    host: str,
    ports: Sequence[int],
    limits: Limits,
    listening: Callable[[int], None],
    should_stop: Callable[[], bool],
    behind_proxy: bool = False,
    tell_host: Callable[[int], None] | None = None,
    for_tunnels: Callable[[int], None] | None = None,
    copy_keys: Sequence[str] = (),
) -> None:
    """Serve on the first of these ports that is free.

    A server in a player's app has `tell_host`, which it keeps told of how many people are playing.
    With `for_tunnels` it takes guests from tunnels too, and says at which port of loopback.
    With `copy_keys` it gives its players signed copies of their tables.
    """
    limits = replace(limits, connections=allow_connections(limits.connections))

    async def serve(database: ServerDatabase, workers: Workers) -> None:
        tables = OpenTables(database, workers, limits, CopyKeeper(copy_keys) if copy_keys else None)
        handler = RequestHandler(database, tables, limits)
        listener = Listener(handler, database, limits, behind_proxy)
        servers = [await listener.listen(host, ports)]
        storing = asyncio.create_task(database.run())
        try:
            if for_tunnels:
                servers.append(await listener.listen(LOOPBACK, [0], TunnelConnection))
                for_tunnels(servers[1].sockets[0].getsockname()[1])
            listening(servers[0].sockets[0].getsockname()[1])
            for tick in itertools.count():
                if should_stop() or storing.done():
                    break
                if tick % _TICKS_A_MINUTE == 0:
                    listener.tidy()
                if tick % (24 * 60 * _TICKS_A_MINUTE) == 0:
                    database.forget_guests()
                handler.tick()
                if tell_host:
                    tell_host(tables.players())
                await asyncio.wait([storing], timeout=_TICK)
        finally:
            for server in servers:
                server.close(reason=HOST_CLOSED if tell_host else "")
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(asyncio.gather(*(one.wait_closed() for one in servers)), 2)
            tables.stop()
            database.finish()
            await storing

    # A full collection holds up every table, so keep it short and rare.
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], 100)
    # Every dropped connection and stray scanner would otherwise log a traceback.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    try:
        with (
            opened(path) as database,
            contextlib.closing(Workers(limits.workers)) as workers,
            # Windows' default loop stops listening for good if a client resets during an accept.
            asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
        ):
            runner.run(serve(database, workers))
    except sqlite3.Error as error:
        raise OnlineError(Code.DATABASE, f"stopped, because {path} failed: {error}") from None


def allow_connections(wanted: int) -> int:
    """Make room for this many, and say how many to accept."""
    if sys.platform == "win32":
        return min(wanted, _CONNECTIONS_ON_WINDOWS)
    import resource

    # Many systems start a process with room for only 1,024 sockets, or 256.
    files = wanted + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < files:
        with contextlib.suppress(ValueError, OSError):
            most = files if hard < 0 else min(files, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    return wanted
