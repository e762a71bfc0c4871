"""What storage has to tell about the player's files, in the player's words."""

from crapette.storage.notices import Notice, Trouble
from crapette.ui.text.i18n import _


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
