"""Bytes to text, for the files that people save and send."""

import math
import re

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]
_NOT_PLAIN = re.compile(r"[^\t\r\n -~]")


def decode(data: bytes) -> str:
    """Decode bytes in whichever encoding they seem to have. This never fails."""
    if not _NOT_PLAIN.search(plain := data.decode("latin_1")):
        return plain
    # Imported here, as it would delay every launch, and most files are plain ASCII.
    from charset_normalizer import from_bytes

    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    # The library's favourite is the likeliest prose, but our files are notation, nearly all ASCII.
    text = min(map(str, readings), key=lambda text: len(_NOT_PLAIN.findall(text)))
    return text.replace("\ufeff", "")
