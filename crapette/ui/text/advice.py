"""The coach's reasons, in sentences."""

from crapette.coach.hints import Hint
from crapette.coach.reasons import Aim, Explanation, Fault
from crapette.engine import Move
from crapette.ui.text import naming
from crapette.ui.text.duties import duty_words
from crapette.ui.text.i18n import _, ngettext


def sentence(reason: Explanation) -> str:
    """What the better line does."""
    card = naming.card_name(reason.card) if reason.card else ""
    return _pattern(reason).format(card=card, count=reason.number)


def hint(shown: Hint) -> str:
    said, moves = sentence(shown.reason), sum(isinstance(play, Move) for play in shown.plays)
    if moves > 1:
        return f"{said} {ngettext('({count} move)', '({count} moves)', moves).format(count=moves)}"
    return f"{said} {_('Such a play is compulsory.')}" if shown.reason.duty else said


def nudge(reason: Explanation) -> str:
    """What to look for. It names no card."""
    if reason.duty:
        return duty_words(reason.duty).refused
    return {
        Fault.WIN: _("You can win the hand in this turn."),
        Fault.RESERVE: _("Look for a place for your reserve card."),
        Fault.LOAD: _("Look for a card to load on your opponent."),
        Fault.FOUNDATION: _("Look for a card that can reach a foundation."),
        Fault.WASTE: _("Look for a place for the card on your waste."),
        Fault.OPENING: _("Look at what you would leave your opponent."),
        Fault.SPACE: _("Look for a way to have an empty house."),
        Fault.TOO_SOON: _("Not every move that fits is worth making."),
    }.get(Fault.of(reason.aim), _("Look for a better way to arrange the cards."))


def fault_name(fault: Fault) -> str:
    return {
        Fault.SKIP: _("A compulsory play was missed"),
        Fault.WIN: _("A win was missed"),
        Fault.RESERVE: _("A reserve card could have been played"),
        Fault.LOAD: _("A chance to load was missed"),
        Fault.FOUNDATION: _("A card could have reached a foundation"),
        Fault.WASTE: _("A waste card could have been played"),
        Fault.OPENING: _("The opponent was left an opening"),
        Fault.SPACE: _("A chance for an empty house was lost"),
        Fault.TOO_SOON: _("A card was moved too soon"),
        Fault.PLACING: _("The cards could have been placed better"),
    }[fault]


def _pattern(reason: Explanation) -> str:
    return {
        Aim.SKIPPED: _("This makes a compulsory play with {card}."),
        Aim.LAST_CARD: _("This plays your last card and wins the hand."),
        Aim.FREE_FOR_RESERVE: _("This frees a house for {card} from your reserve."),
        Aim.RESERVE_TO_SPACE: _("This puts {card} from your reserve in an empty house."),
        Aim.RESERVE_TO_HOUSE: _("This builds with {card} from your reserve."),
        Aim.LOAD_RESERVE: _("This loads {card} on your opponent’s reserve."),
        Aim.LOAD_WASTE: _("This loads {card} on your opponent’s waste."),
        Aim.UNCOVER: _("This uncovers {card} for a foundation."),
        Aim.FOUNDATION: _("This plays {card} to a foundation."),
        Aim.FREE_FOR_WASTE: _("This frees a house for {card} from your waste."),
        Aim.WASTE_TO_SPACE: _("This puts {card} from your waste in an empty house."),
        Aim.WASTE_TO_HOUSE: _("This builds with {card} from your waste."),
        Aim.BLOCK_RESERVE: _("This blocks {card} on your opponent’s reserve."),
        Aim.BLOCK_LOAD: _("This stops your opponent from loading {card} on you."),
        Aim.BLOCK_SPACE: _("This leaves your opponent no way to an empty house."),
        Aim.MORE_SPACE: ngettext(
            "This leaves you one more empty house.",
            "This leaves you {count} more empty houses.",
            reason.number,
        ),
        Aim.KEEP_LOAD: _("This keeps a way to load {card}."),
        Aim.KEEP_SPACE: _("This keeps a way to an empty house."),
        Aim.MORE_PLACES: ngettext(
            "This makes a place for one more of the cards you might turn.",
            "This makes a place for {count} more of the cards you might turn.",
            reason.number,
        ),
        Aim.FEWER_PLACES: ngettext(
            "Your opponent then has a place for one face-down card fewer.",
            "Your opponent then has a place for {count} fewer face-down cards.",
            reason.number,
        ),
        Aim.LEAVE: _("Leave {card} where it is for now."),
        Aim.OTHER_PLACE: _("This finds a better place for {card}."),
        Aim.TURN: _("Turn a card. No move is worth making first."),
        Aim.TURN_FIRST: _("Turn a card first. Your reserve card can wait until you have seen it."),
        Aim.END: _("End your turn. No move would help you."),
        Aim.HOLD: _("Keep this card and end your turn. Playing it would leave you worse off."),
    }[reason.aim]
