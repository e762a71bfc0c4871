"""Why a record cannot be read, as data that a front end can put in its own words."""

from enum import Enum

from crapette.engine import InvalidInputError, Refusal
from crapette.play.setup import printable

_LONGEST_QUOTE = 48


class Cause(Enum):
    TOO_LARGE = "a record is at most 1 MB"
    TOO_LONG = "a hand in a record has at most 10,000 actions"
    NO_RECORD = 'there is no record here: one begins with [Crapette "1"]'
    NEWER_VERSION = "this record needs a newer version of Crapette"
    CUT_SHORT = "the record stops before its [End]"
    UNREADABLE = "'{found}' is neither an action nor a tag"
    UNKNOWN_TAG = "there is no tag called '{found}'"
    MISPLACED = "'{found}' is repeated or out of place"
    MISSING_TAG = "the tag [{expected}] is missing"
    BAD_VALUE = "'{found}' is not a possible value"
    SEED_CHANGED = "the seed does not match its commitment, so one of them has been changed"
    WRONG_CARD = "'{found}' names the wrong card: it is {expected}"
    ILLEGAL_ACTION = "'{found}' is against the rules"
    WRONG_RESULT = "the result says '{found}', but the play gives '{expected}'"
    EXTRA_HAND = "no hand can follow an unfinished hand or the end of the match"


class RecordError(InvalidInputError):
    def __init__(
        self,
        cause: Cause,
        line: int | None = None,
        found: str = "",
        expected: str = "",
        detail: Refusal | str = "",
    ) -> None:
        self.cause = cause
        self.line = line
        """The line at fault, counted from 1 in the text as given. None if all of it is."""
        self.found = quotable(found)
        self.expected = expected
        self.detail = detail
        """The engine's refusal, or a remark in English."""
        words = cause.value.format(found=self.found, expected=expected)
        words += f": {detail}" if detail else ""
        super().__init__(f"line {line}: {words}" if line else words)


def quotable(text: str) -> str:
    short = " ".join(text.split())[: _LONGEST_QUOTE + 1]
    short = "".join(printable(char) or "?" for char in short)
    return short if len(short) <= _LONGEST_QUOTE else short[: _LONGEST_QUOTE - 3] + "..."
