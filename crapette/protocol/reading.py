"""From bytes to requests, within limits that no client can talk the engine out of."""

import codecs
import json
from collections.abc import Iterator
from typing import Any, BinaryIO, NoReturn

from crapette.engine.errors import InvalidInputError, excerpt

MAX_LINE = 256 * 1024
"""The most bytes in a request. That leaves room for the longest seed written all in escapes."""
MAX_DEPTH = 16
MAX_DIGITS = 100

Json = dict[str, Any]


def read_lines(source: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank. One that is too long is cut short, never held whole."""
    while line := source.readline(MAX_LINE + len(b"\r\n")):
        if len(line.removesuffix(b"\n").removesuffix(b"\r")) > MAX_LINE:
            rest = line
            while rest and not rest.endswith(b"\n"):
                rest = source.readline(MAX_LINE)
            yield line
        # Any line may carry a byte order mark, since request files get joined together.
        elif line := line.removeprefix(codecs.BOM_UTF8).strip():
            yield line


def parse_request(line: bytes) -> Json:
    if len(line) > MAX_LINE:
        raise InvalidInputError(f"the line is longer than {MAX_LINE} bytes")
    if b"\0" in line:
        raise InvalidInputError("the line has NUL bytes, as UTF-16 does: send UTF-8")
    too_deep = InvalidInputError(f"the request is nested more than {MAX_DEPTH} deep")
    try:
        request = json.loads(
            line.decode(), parse_int=_integer, parse_constant=_constant, object_pairs_hook=_object
        )
    except UnicodeDecodeError as error:
        raise InvalidInputError(f"the line is not UTF-8 at byte {error.start + 1}") from None
    except json.JSONDecodeError as error:
        raise InvalidInputError(
            f"bad JSON at character {error.pos + 1} ({error.msg.removesuffix(' at')}):"
            " send one object on each line, ended by LF or CRLF"
        ) from None
    except RecursionError:
        raise too_deep from None
    if _nests_deeper(request, MAX_DEPTH):
        raise too_deep
    if not isinstance(request, dict):
        raise InvalidInputError(f"a request must be a JSON object, not {excerpt(request)}")
    return request


def _integer(text: str) -> int:
    if len(text.lstrip("-")) > MAX_DIGITS:
        raise InvalidInputError(f"a number has at most {MAX_DIGITS} digits")
    return int(text)


def _constant(text: str) -> NoReturn:
    raise InvalidInputError(f"{text} is not a JSON number")


def _object(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise InvalidInputError(f"the field {excerpt(key)} is given twice")
        found[key] = value
    return found


def _nests_deeper(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_nests_deeper(item, depth - 1) for item in items)
