"""Trouble with a file: why a record does not open, and what has become of saved games."""

import re
from pathlib import Path

from crapette.engine import Refusal
from crapette.play.setup import printable
from crapette.records import Cause, RecordError
from crapette.storage.notices import Notice, Trouble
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


def notice(notice: Notice) -> str:
    match notice.trouble:
        case Trouble.BAD_SETTING:
            words = _("Line {line} of settings.toml (“{detail}”) is not valid, so it is ignored.")
        case Trouble.SETTINGS_DAMAGED:
            words = _("Your settings could not be read. The damaged file is kept as {path}")
        case Trouble.DATABASE_RESTORED if notice.path is None:
            words = _("Your saved games were missing, so the last good backup has been restored.")
        case Trouble.DATABASE_RESTORED:
            words = _(
                "Your saved games were damaged, so the last good backup has been restored."
                " The damaged file is kept as {path}"
            )
        case Trouble.DATABASE_RESET:
            words = _(
                "Your saved games were damaged and there is no backup."
                " The damaged file is kept as {path}"
            )
        case Trouble.NEWER_VERSION:
            words = _(
                "A newer Crapette wrote {path}, so it is left untouched."
                " You can play, but nothing is saved to it."
            )
        case Trouble.CANNOT_SAVE:
            words = _("Crapette cannot save ({detail}). You can play on, and it will keep trying.")
        case Trouble.SAVING_AGAIN:
            words = _("Saving works again.")
        case Trouble.GAME_UNREADABLE:
            words = _("That saved game could not be read. It has been left as it is.")
    return words.format(detail=notice.detail, line=notice.line, path=notice.path)
