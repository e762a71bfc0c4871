"""Invitation codes: twelve digits, which can be said on the phone in any language."""

import re
import secrets
from contextlib import suppress

from crapette.online.errors import Code, OnlineError
from crapette.online.links import MAX_PASTE, Link, has_server_address, plain, read_link

DIGITS = 12
_NAMEPLATE_DIGITS = 6
_CHECK = 13
"""A prime above the number of digits, so that every digit has a weight of its own."""
_OLD_DIGITS, _OLD_CHECK = 9, 11

_LOOKALIKES = str.maketrans("OoIl", "0011")
_WEB_ADDRESS = re.compile(r"://|www\.|\w@\w|\.\w+(?::\d|/?#)", re.IGNORECASE)
_BYTE = r"(?:25[0-5]|2[0-4]\d|1\d\d)"
_IP_ADDRESS = re.compile(rf"{_BYTE}(?:\.{_BYTE}){{3}}")
# A code is no part of a word or a longer number, and a number after + is a telephone's.
_BEFORE, _AFTER = r"(?<![^\W_])(?<!\+)(?<!\d[.-])", r"(?![^\W_]|[.-]\d)"
_DASH = r"[\s>]{0,9}[-‐‑‒–—―−]{1,3}[\s>]{0,9}"
_WITH_DASHES = rf"\d{{3}}(?:{_DASH}\d{{3}}){{3}}(?!{_DASH}\d{{3}}\b)"
_WITH_SPACES = r"(?<!\b\d{3} )\d{3}(?: \d{3}){3}(?! \d{3}\b)"
_TIDY = re.compile(rf"{_BEFORE}(?:{_WITH_DASHES}|{_WITH_SPACES}){_AFTER}")


def new_code() -> str:
    while True:
        digits = str(10 ** (DIGITS - 1) + secrets.randbelow(9 * 10 ** (DIGITS - 1)))
        if _adds_up(digits, _CHECK):
            return _spelt(digits)


def wormhole_code(code: str) -> str:
    """The code in the library's form: the nameplate, which the mailbox sees, then the secret."""
    digits = code.replace("-", "")
    return f"{digits[:_NAMEPLATE_DIGITS]}-{digits[_NAMEPLATE_DIGITS:]}"


def read_code(text: str) -> str:
    """The code in this text, which may be a whole message."""
    text = plain(text, Code.BAD_CODE)
    found = _numbers(text, DIGITS)
    good = {_spelt(digits) for digits in found if digits[0] != "0" and _adds_up(digits, _CHECK)}
    if len(good) > 1:
        raise OnlineError(Code.SEVERAL_CODES, "there are several codes here: give only one")
    if good:
        return good.pop()
    if found:
        raise OnlineError(Code.WRONG_CODE, "a digit of the code is wrong")
    if any(_adds_up(digits, _OLD_CHECK) for digits in _numbers(text, _OLD_DIGITS)):
        why = f"a code has {DIGITS} digits: if the host's has {_OLD_DIGITS}, they must update"
        raise OnlineError(Code.OLD_CODE, why)
    raise OnlineError(Code.BAD_CODE, f"no code found: a code has {DIGITS} digits, in threes")


def meant_as_code(text: str) -> bool:
    """Whether the text has a code, or something so like one that `read_code` can say why not."""
    try:
        read_code(text)
    except OnlineError as error:
        return error.code is not Code.BAD_CODE
    return True


def read_invitation(text: str) -> Link | str:
    """The link or the code in a message, whatever other numbers and addresses stand around it."""
    names_server = has_server_address(text)
    for read in (read_link, read_code) if names_server else (read_code, read_link):
        with suppress(OnlineError):
            return read(text)
    # Neither is there, so the reader of the one that was meant says what is wrong.
    like_link = names_server or _WEB_ADDRESS.search(text[:MAX_PASTE])
    return read_link(text) if like_link and not meant_as_code(text) else read_code(text)


def _numbers(text: str, length: int) -> set[str]:
    """Every number of this many digits in the text that may be a code."""
    typed = re.sub(r"[\W_]", "", text).translate(_LOOKALIKES)
    if len(typed) == length and typed.isdecimal():
        return {_digits(typed)}
    words = (";" if _WEB_ADDRESS.search(word) else word for word in re.split(r"(\s+)", text))
    text = _IP_ADDRESS.sub(";", "".join(words))
    # Tidy numbers are taken out first, so that none runs into a telephone number beside it.
    threes = r"[\W_]{0,5}".join([r"\d{3}"] * (length // 3))
    untidy = re.findall(rf"{_BEFORE}(?=({threes}){_AFTER})", _TIDY.sub(" code ", text))
    found = {_digits(number) for number in (*_TIDY.findall(text), *untidy)}
    return {digits for digits in found if len(digits) == length}


def _digits(text: str) -> str:
    return "".join(str(int(digit)) for digit in re.findall(r"\d", text))


def _adds_up(digits: str, check: int) -> bool:
    """The sum fails if one digit is wrong or two are swapped, so such a slip is never sent."""
    return sum(place * int(digit) for place, digit in enumerate(digits, start=1)) % check == 0


def _spelt(digits: str) -> str:
    return f"{int(digits):,}".replace(",", "-")
