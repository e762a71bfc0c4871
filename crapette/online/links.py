"""Server addresses and links to tables, as we write them and as people paste them."""

import ipaddress
import re
import secrets
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from crapette.online.errors import Code, OnlineError
from crapette.play.setup import normalised

DEFAULT_PORT = 8765
LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
MAX_PASTE = 10_000

_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 26
"""At five bits a letter, 130 bits."""
_SCHEME = r"(?:wss?|https?)://"
_PLACE = r"(?:\[[0-9a-f:.]{2,45}\]|\w[\w.-]{0,252})(?::\d{1,5})?(?:/[\w./~-]{0,100})?"
_CODE = rf"#([{_LETTERS}]{{{_CODE_LENGTH}}})"
_WHOLE = re.compile(rf"({_SCHEME}{_PLACE}){_CODE}", re.IGNORECASE)
_BARE = re.compile(rf"(?<![\w./:@-])({_PLACE}){_CODE}(?![a-z0-9])", re.IGNORECASE)
_TYPED = re.compile(
    rf"((?:{_SCHEME})?{_PLACE})[\s#/]+((?:[{_LETTERS}][\s-]*){{{_CODE_LENGTH}}})", re.IGNORECASE
)
"""Copied by hand: the code in groups, and anything like a gap for its #."""
_ADDRESS = re.compile(rf"{_SCHEME}{_PLACE}(?![\w:@])", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202c\u2060\xad\0"))
_BREAKS = re.compile(r"\s[>\s]*")
_WRAPPING = " \t\r\n<>()\"'`“”‘’„«».,;!"


class Address(NamedTuple):
    """A server. `str` gives its one spelling, which `read_address` reads back."""

    host: str
    port: int = DEFAULT_PORT
    secure: bool = False
    path: str = "/"
    """Other than `/` only where a proxy serves it under a folder."""

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _usual_port(self.secure) else f":{self.port}"
        return f"{'wss' if self.secure else 'ws'}://{host}{port}{self.path}"


class Link(NamedTuple):
    server: Address
    table: str

    def __str__(self) -> str:
        return f"{self.server}#{self.table}"


def table_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))


def read_link(text: str) -> Link:
    """The link in this text, which may be a whole message with the link wrapped over lines."""
    text = unquote(plain(text, Code.BAD_LINK))
    unbroken = _BREAKS.sub("", text)
    matches = list(_WHOLE.finditer(unbroken)) or list(_BARE.finditer(text))
    # A web page's address in a signature can look like a link, once the words after it are joined.
    matches = [one for one in matches if has_server_address(one[1])] or matches
    if not matches and (typed := _TYPED.fullmatch(text.strip(_WRAPPING))):
        matches = [typed]
    try:
        links = {Link(_address(one[1]), re.sub(r"\W", "", one[2].lower())) for one in matches}
    except ValueError as error:
        raise OnlineError(Code.BAD_LINK, f"the link's server is wrong: {error}") from None
    if len(links) > 1:
        raise OnlineError(Code.BAD_LINK, "there are links to several tables here: give only one")
    if not links:
        shape = f"a link is a server's address, then # and {_CODE_LENGTH} letters and digits"
        raise OnlineError(Code.BAD_LINK, f"no whole link found: {shape}")
    return links.pop()


def meant_as_link(text: str) -> bool:
    """Whether the text has a link, even one cut short, of which `read_link` can say so."""
    try:
        read_link(text)
    except OnlineError:
        return has_server_address(text)
    return True


def has_server_address(text: str) -> bool:
    """Whether the text has an address with `ws://` or `wss://`, which no web page has."""
    return len(text) <= MAX_PASTE and bool(re.search(r"\bwss?://", text, re.IGNORECASE))


def read_address(text: str) -> Address:
    """Without a scheme, a server on the local network is `ws` and any other is `wss`."""
    text = plain(text, Code.BAD_ADDRESS)
    found = _ADDRESS.search(text)
    place = (found[0] if found else text.partition("#")[0]).strip(_WRAPPING)
    try:
        if not found and not re.fullmatch(_PLACE, place, re.IGNORECASE):
            raise ValueError("write it like 192.168.1.20:8765 or wss://example.org")
        return _address(place)
    except ValueError as error:
        raise OnlineError(Code.BAD_ADDRESS, f"not a server's address: {error}") from None


def is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan", ".home.arpa"))


def plain(text: str, code: Code) -> str:
    if len(text) > MAX_PASTE:
        raise OnlineError(code, f"the text has more than {MAX_PASTE} characters")
    return normalised("NFKC", text).translate(_INVISIBLE)


def _address(place: str) -> Address:
    parts = urlsplit(place if "://" in place else f"//{place}")
    host = (parts.hostname or "").rstrip(".")
    host = host if ":" in host else host.encode("idna").decode()
    if not host or parts.port == 0:
        raise ValueError("it needs a host, and a port above 0")
    secure = parts.scheme in ("wss", "https") if parts.scheme else not is_local(host)
    port = parts.port or (_usual_port(secure) if parts.scheme or secure else DEFAULT_PORT)
    return Address(host, port, secure, parts.path or "/")


def _usual_port(secure: bool) -> int:
    return 443 if secure else 80
