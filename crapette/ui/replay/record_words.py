"""Why a record cannot be opened, in a player's words."""

import re
from pathlib import Path

from crapette.engine import Refusal
from crapette.play.setup import printable
from crapette.records import Cause, RecordError
from crapette.ui.text.i18n import _
from crapette.ui.text.refusal_words import why_not

_DEAL_TAG = re.compile(r"\[\s*(seed|commitment)|[0-9a-f]{16}", re.IGNORECASE)


def complaint(error: RecordError) -> str:
    why = _causes()[error.cause].format(found=error.found, expected=error.expected)
    # The tags that give the deal have names that mean nothing to a player.
    about_the_deal = f"[{error.expected}" if error.cause is Cause.MISSING_TAG else error.found
    if _DEAL_TAG.match(about_the_deal):
        why = _("The lines that give the deal are missing, out of place or damaged.")
    if isinstance(error.detail, Refusal):
        why += " " + why_not(error.detail)
    return _("Line {line}: {why}").format(line=error.line, why=why) if error.line else why


def file_complaint(error: OSError) -> str:
    said = _("“{name}” cannot be read.")
    if isinstance(error, FileNotFoundError):
        said = _("There is no file called “{name}”.")
    elif isinstance(error, IsADirectoryError):
        said = _("“{name}” is not a file.")
    return said.format(name=printable(Path(error.filename or "").name))


def _causes() -> dict[Cause, str]:
    return {
        Cause.TOO_LARGE: _("It is too large: a record is at most 1 MB."),
        Cause.TOO_LONG: _("A hand in a record has at most 10,000 actions."),
        Cause.NO_RECORD: _('There is no record in this text. One begins with [Crapette "1"].'),
        Cause.NEWER_VERSION: _("This record needs a newer version of Crapette."),
        Cause.CUT_SHORT: _("The record stops too soon. Copy all of it, down to [End]."),
        Cause.UNREADABLE: _("“{found}” is neither an action nor a tag."),
        Cause.UNKNOWN_TAG: _("There is no tag called “{found}”."),
        Cause.MISPLACED: _("{found} is repeated or out of place."),
        Cause.MISSING_TAG: _("The tag [{expected}] is missing."),
        Cause.BAD_VALUE: _("{found} is not a possible value."),
        Cause.SEED_CHANGED: _("The deal in this record has been changed since it was played."),
        Cause.WRONG_CARD: _("“{found}” names the wrong card: it is {expected}."),
        Cause.ILLEGAL_ACTION: _("“{found}” is against the rules."),
        Cause.WRONG_RESULT: _("The result says “{found}”, but the play gives “{expected}”."),
        Cause.EXTRA_HAND: _("No hand can follow an unfinished hand or the end of the match."),
    }
