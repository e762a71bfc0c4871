"""Keeps a Python process on loopback. tests/conftest.py has every child of the suite load this."""

import os
import sys

_SENDS = ("socket.connect", "socket.sendto", "socket.sendmsg")
_LOOKS_UP = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
_WATCHED = frozenset((*_SENDS, *_LOOKS_UP))


def _stays_here(host, *, only_parsed):
    import ipaddress

    host = os.fsdecode(host or "localhost")
    try:
        return ipaddress.ip_address(host).is_loopback or only_parsed
    except ValueError:
        return host == "localhost"


def _check(event, arguments):
    if event not in _WATCHED:
        return
    if event in _LOOKS_UP:
        host, port = arguments[0], None
    elif isinstance(arguments[1], tuple):
        host, port = arguments[1][:2]
    else:
        return  # A socket in the file system, or one that is connected already.
    # The guard's own test bars a port of loopback, so that it need aim at nothing outside.
    barred = str(port) == os.environ.get("CRAPETTE_GUARD_PORT")
    if barred or not _stays_here(host, only_parsed=event == "socket.getaddrinfo"):
        # The product would take the error for a network that is down, so it is written down too.
        with open(os.environ["CRAPETTE_GUARD_LOG"], "a", encoding="utf-8") as log:  # noqa: PTH123
            print(event, host, port, file=log)
        raise PermissionError(f"the tests stay on loopback, and {host} is not on it")


sys.addaudithook(_check)
if __name__ == "sitecustomize":
    import same_secrets  # noqa: F401
    import skipped_time  # noqa: F401
