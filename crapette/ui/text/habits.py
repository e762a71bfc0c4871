"""Each habit's name, and its advice in one sentence."""

from crapette.coach.habits.habit import Habit
from crapette.ui.text.i18n import _


def title(habit: Habit) -> str:
    return {
        Habit.RESERVE_FIRST: _("Favour your reserve"),
        Habit.TURN_FIRST: _("Turn, then choose"),
        Habit.LOAD_WITH_CARE: _("Load where it stays"),
        Habit.BLOCK_THEIR_RESERVE: _("Hold a card back"),
        Habit.PLAY_ON: _("Keep your turn going"),
        Habit.ROOM_FOR_TURNED_CARD: _("Place the turned card"),
        Habit.ROOM_FOR_RESERVE: _("Unblock your reserve"),
        Habit.LEAVE_NO_HOUSE: _("Give no house away"),
    }[habit]


def advice(habit: Habit) -> str:
    return {
        Habit.RESERVE_FIRST: _(
            "When your reserve’s card and the turned card want the same place, give it to the"
            " reserve."
        ),
        Habit.TURN_FIRST: _(
            "Turn a card before you play your reserve’s: then you can plan for both."
        ),
        Habit.LOAD_WITH_CARE: _(
            "Do not load a card on your opponent’s reserve if they can play it at once."
        ),
        Habit.BLOCK_THEIR_RESERVE: _(
            "Hold a house card back if moving it would make a place for your opponent’s reserve."
        ),
        Habit.PLAY_ON: _("Play the turned card, even if it seems to help your opponent."),
        Habit.ROOM_FOR_TURNED_CARD: _(
            "If the turned card has no place, see whether moving a house card makes one."
        ),
        Habit.ROOM_FOR_RESERVE: _(
            "Before you end your turn, try to make a place for your reserve’s card."
        ),
        Habit.LEAVE_NO_HOUSE: _(
            "Do not end your turn with a house that your opponent can empty in one move."
        ),
    }[habit]
