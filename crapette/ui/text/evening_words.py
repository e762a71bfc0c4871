"""What the table, the result and the history say of a hand that belongs to a club evening."""

from crapette.play.club.evening import DEALS, deal_of
from crapette.ui.text.i18n import _


def deal_title(game_id: str) -> str:
    """Such as "Club evening, deal 2 of 3". It is empty for any other game."""
    if not (deal := deal_of(game_id)):
        return ""
    return _("Club evening, deal {number} of {deals}").format(number=deal.number, deals=len(DEALS))


def cost_of_help(game_id: str) -> str:
    """A sentence, with a space before it, for the questions that lead to an assisted hand."""
    said = _("In a club evening, it then counts for no more than the regulars’ middle score.")
    return f" {said}" if deal_of(game_id) else ""
