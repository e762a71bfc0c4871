"""The questions of Find my rules in a player's words, with the cards that show each answer."""

from typing import NamedTuple

from crapette.ui.text.i18n import _


class QuestionWords(NamedTuple):
    asks: str
    explains: str
    """A sentence for somebody whose family has other names for the piles, or none."""
    answers: dict[str, tuple[str, str]]
    """For each answer in `finder.QUESTIONS`, its label and a line for `art.examples`."""


def question(key: str) -> QuestionWords:
    return {
        "reserve": QuestionWords(
            _("Does each player get a reserve?"),
            _("That is the small pile, often of 13 cards, that you try hardest to get rid of."),
            {
                "pile": (_("Yes, with its top card showing"), "=QH"),
                "open": (_("Yes, spread out face up"), "4S,9D,KC,2H,7S,QH"),
                "none": (_("No, there is no such pile"), "0"),
            },
        ),
        "first_turn": QuestionWords(
            _("Who starts?"),
            _("Say that one reserve shows a 3, and the other a King."),
            {
                "lower": (_("The lower card"), "!3H -KS"),
                "higher": (_("The higher card"), "-3H !KS"),
                "cut": (_("We cut the cards"), "#0,#0,#0,#0,9D"),
            },
        ),
        "waste": QuestionWords(
            _("May you play from your waste?"),
            _("You left a card face up at the end of your last turn, and now it would fit."),
            {
                "nowhere": (_("No, it stays there"), "~7H x 8S"),
                "foundation": (_("Only to a foundation"), "~2H > AH"),
                "anywhere": (_("Yes, wherever it fits"), "~7H > 8S"),
                "after_reserve": (_("Once the reserve is gone"), "_ ~7H > 8S"),
            },
        ),
        "building": QuestionWords(
            _("How do you build on the houses?"),
            _("The houses are the rows at the sides, where the cards go downwards."),
            {
                "alternate_colour": (_("Red on black, black on red"), "9S,8H,7C,6D"),
                "same_suit": (_("In the same suit"), "9H,8H,7H,6H"),
            },
        ),
        "taking": QuestionWords(
            _("May you take cards from your opponent’s houses?"),
            _("Yours are on one side of the table, and theirs on the other."),
            {
                "every": (_("Yes, from every house"), "!9S | !JH / !4D | !6C"),
                "own": (_("No, only from my own"), "!9S | -JH / !4D | -6C"),
            },
        ),
        "houses": QuestionWords(
            _("How many houses does each player lay out?"),
            _("Count only your own. Each starts as one card, face up."),
            {
                "four": (_("Four"), "9S 4D / JH 6C"),
                "five": (_("Five"), "9S 4D 2C / JH 6C"),
                "six": (_("Six"), "9S 4D 2C / JH 6C 7D"),
                "eight": (_("Eight"), "9S 4D 2C KH / JH 6C 7D 3S"),
            },
        ),
        "packs": QuestionWords(
            _("Does each player have a pack of their own?"),
            _("Think of how you shuffle before the deal."),
            {
                "apart": (_("Yes, one pack each"), "=#0 =#1"),
                "together": (_("No, we shuffle them together"), "#0,#1,#1,#0,#1,#0"),
            },
        ),
        "foundations": QuestionWords(
            _("May the packs mix on a foundation?"),
            _("The foundations are the piles in the middle, which go up from the Ace."),
            {
                "any": (_("Yes, any card that fits"), "2H1 > AH0"),
                "own": (_("No, only the Ace’s own pack"), "2H1 x AH0"),
            },
        ),
        "dig": QuestionWords(
            _("Must you uncover a card that fits a foundation?"),
            _("The red 5 could go to the middle, if you first moved the black 4 off it."),
            {
                "no": (_("No, only top cards count"), "AH,2H,3H,4H / 5H,4S 5D"),
                "yes": (_("Yes, you must dig it out"), "AH,2H,3H,4H / !5H,4S > 5D"),
            },
        ),
        "load": QuestionWords(
            _("Must you load your opponent when you can?"),
            _("To load is to put a card on their pile: the same suit, one higher or lower."),
            {
                "no": (_("No, only if you want to"), "8C ~9C"),
                "yes": (_("Yes, it is compulsory"), "!8C > ~9C"),
            },
        ),
        "fill": QuestionWords(
            _("Can you be caught out for leaving a house empty?"),
            _("You turn a card from your hand, although your reserve could fill the gap."),
            {
                "no": (_("No, you just fill it first"), "=QH > _"),
                "yes": (_("Yes, it costs you the turn"), "=#0 x _"),
            },
        ),
        "touch": QuestionWords(
            _("What happens when you are caught out?"),
            _("You missed a compulsory play and moved on, and your opponent takes the turn."),
            {
                "back": (_("The cards go back"), "7H < 8S"),
                "stay": (_("The cards stay"), "_ 8S,7H"),
            },
        ),
    }[key]
