"""The pages on playing well, and on where the game comes from."""

from crapette.coach.habits.habit import Habit
from crapette.play.setup import Setup
from crapette.ui.rulebook.page import BookPage, fan, page, panel
from crapette.ui.rulebook.trials import (
    MY_CARD,
    MY_HOUSE,
    MY_OTHER_HOUSE,
    MY_RESERVE,
    THEIR_WASTE,
    on_a_spade,
    trial,
)
from crapette.ui.text import habits, rule_words
from crapette.ui.text.i18n import _


def strategy(setup: Setup) -> list[BookPage]:
    rules = rule_words.in_effect(setup.rules)
    return [
        _making_room(setup),
        page(
            _("Look before you move"),
            [
                trial(setup, _("Load one card…"), (MY_HOUSE, "7D"), (THEIR_WASTE, "6Db")),
                trial(setup, _("…and then the next"), (MY_CARD, "8D"), (THEIR_WASTE, "7D")),
            ],
            _("After every move, check the foundations. Then see what you can load."),
            habits.advice(Habit.LOAD_WITH_CARE)
            if rules.load_reserve
            else _("Every card that you load is one more for them to get through."),
            _("Try not to leave a house ready for the card on an opponent’s reserve.")
            if rules.reserve_size
            else "",
        ),
    ]


def _making_room(setup: Setup) -> BookPage:
    rules, jack = setup.rules, (MY_OTHER_HOUSE, on_a_spade(setup, "J"))
    clear = trial(setup, _("1. Clear a house"), jack, (MY_HOUSE, "QS"))
    if not rules.reserve_size:
        return page(
            _("Make room first"),
            [clear, trial(setup, _("2. Turn a card for it"), (MY_CARD, "KC"), (MY_HOUSE, ""))],
            _("Clear a house before you turn a card."),
            _("An empty house takes whatever you turn, so your turn goes on."),
        )
    fill = trial(setup, _("2. Fill it from your reserve"), (MY_RESERVE, "KC"), (MY_HOUSE, ""))
    return page(
        _("Free your reserve"),
        [clear, fill],
        _("Play from your reserve whenever you can."),
        _("An empty house is precious: it will take even the most awkward reserve card."),
        _("Read down the reserves, and make room for the cards that are coming.")
        if rules.open_reserve
        else _("Before you turn a card, look once more for a way to play from your reserve."),
    )


def history(_setup: Setup) -> list[BookPage]:
    return [
        page(
            _("An old favourite"),
            [
                panel(_("Breslau, 1884–85"), fan("JC QC KC")),
                panel(_("Paris, 1896"), fan("JH QH KH")),
            ],
            _("The game was first printed in Breslau in 1884–85, as Zank-Patience."),
            _("Boussac described it in Paris in 1896, with eight houses for each player."),
            _("You can play both here. Where Boussac is silent, we have filled the gaps."),
        ),
        page(
            _("A game of many names"),
            [panel("", fan("AS JD QC KH QD JS AH"))],
            _("Russian Bank is also called Crapette, Stop, Touch, Tunj and Zank-Patience."),
            _("Its rules vary from family to family, too. You can set up your own for a new game."),
        ),
    ]
