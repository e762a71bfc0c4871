"""What the lesson in each habit says of its two tables, which are in `coach/habits/examples.py`."""

from typing import NamedTuple

from crapette.coach.habits.habit import Habit
from crapette.engine import RuleSet
from crapette.ui.text.i18n import _


class HabitWords(NamedTuple):
    temptation: str
    """The first table, and the line that breaks the habit."""
    harm: str
    better: str
    gain: str
    question: str
    """What the second table asks."""
    wrong: str
    """What comes of the wrong answer."""
    right: str


def habit_words(habit: Habit, rules: RuleSet) -> HabitWords:
    if habit is Habit.LEAVE_NO_HOUSE and not rules.take_from_every_house:
        return _leave_none_of_their_houses()
    return {
        Habit.RESERVE_FIRST: _reserve_first,
        Habit.TURN_FIRST: _turn_first,
        Habit.LOAD_WITH_CARE: _load_with_care,
        Habit.BLOCK_THEIR_RESERVE: _block_their_reserve,
        Habit.PLAY_ON: _play_on,
        Habit.ROOM_FOR_TURNED_CARD: _room_for_turned_card,
        Habit.ROOM_FOR_RESERVE: _room_for_reserve,
        Habit.LEAVE_NO_HOUSE: _leave_no_house,
    }[habit]()


def _reserve_first() -> HabitWords:
    return HabitWords(
        _("You have two red 7s, and one black 8 to put them on. First try the one you turned."),
        _("The place is gone. Your reserve is stuck, with every card that lies under its 7."),
        _("This time the reserve’s 7 gets the place, and the card under it turns up."),
        _("Two cards have left your reserve. The turned 7 will come round again with your waste."),
        _("Your 9 and your Jack both fit the computer’s waste. Which do you load?"),
        _("The Jack took the only place, so your reserve is stuck."),
        _("Your reserve is one card shorter, and each of its cards counts double."),
    )


def _turn_first() -> HabitWords:
    return HabitWords(
        _("Your reserve’s 7 fits the black 8, and also the computer’s waste. Load it at once."),
        _("You turned a black 6, and your red 7 is out of reach. So your turn is over."),
        _("This time, look first. Your reserve’s card loses nothing by waiting."),
        _("You saw the 6 before you chose, so both cards found a place. And your turn goes on."),
        _("Your reserve’s 10 has two places. What do you do first?"),
        _("You turned a black 9. It could have gone on your 10, had you built with that."),
        _("You saw the 9 in time, and built the 10 to take it."),
    )


def _load_with_care() -> HabitWords:
    return HabitWords(
        _("Your 8 of clubs fits the computer’s reserve, and also its waste. Try the reserve."),
        _("A reserve’s top card is free to play, so the 8 came straight back. You gained nothing."),
        _("This time, load the waste. From there, the 8 cannot go back to a house."),
        _("The computer has one card more, and its reserve is still stuck."),
        _("You can load your 5 or your 10. Which will stay with the computer?"),
        _("The 5 went straight back to the black 6 that you uncovered."),
        _("The 10 is buried in the computer’s waste."),
    )


def _block_their_reserve() -> HabitWords:
    return HabitWords(
        _("The 7 on the computer’s reserve has no place. Your own 7 fits its waste: load it."),
        _("You uncovered a black 8. The computer got one card, and shed two from its reserve."),
        _("This time, leave your 7 where it covers the 8."),
        _("The computer’s reserve is still stuck, with every card that lies under its 7."),
        _("You can load your 7 or your 9. Look at the computer’s reserve: which is safe?"),
        _("That uncovered a red 8, and the computer’s reserve played its 7 there."),
        _("You loaded a card, and the red 8 is still covered."),
    )


def _play_on() -> HabitWords:
    return HabitWords(
        _("Your 8 fits the black 9, but the computer’s 7 could go on it. Try keeping the 8."),
        _("You gave up your turn for nothing: the computer turned a red 8 of its own."),
        _("This time, play the 8. The new place is yours first, and you have a black 7 too."),
        _("You are rid of two cards, the 8 is covered, and it is still your turn."),
        _("Your 5 fits the red 6, but the computer’s 4 could go on it. What do you do?"),
        _("You kept your 5. The computer turned one of its own, and played its 4 after all."),
        _("Your own 4 took the place first, and it is still your turn."),
    )


def _room_for_turned_card() -> HabitWords:
    return HabitWords(
        _("The Queen that you turned fits nowhere, so it is easy to give up."),
        _("The computer moved a lone 6 and had an empty house. It could have been yours."),
        _("This time, move the lone 6 yourself. Every house is open to you."),
        _("The Queen is gone, and you may turn another card."),
        _("Your red 8 needs a black 9. Can you find it one?"),
        _("Your 8 stays on your waste. A black 9 was only one card deep."),
        _("You loaded one card and played another, and it is still your turn."),
    )


def _room_for_reserve() -> HabitWords:
    return HabitWords(
        _("Neither your reserve’s card nor the turned one has a place. Try giving up."),
        _("The computer emptied a house in two moves, and its reserve got it."),
        _("This time, look for a short house whose cards can all move away."),
        _("Two moves gave you an empty house, and your reserve shows a new card."),
        _("Your reserve’s Queen needs an empty house. How do you begin?"),
        _("Your reserve is still stuck. The house with the 4 and the 5 could have been emptied."),
        _("A load and a move emptied a house for your Queen."),
    )


def _leave_no_house() -> HabitWords:
    return HabitWords(
        _("Your 8 fits the computer’s waste. Loading it leaves the 9 alone in its house."),
        _("The computer loaded the lone 9 on you, and its reserve got the empty house."),
        _("This time, leave the 8 where it guards the 9."),
        _("The computer got no house, and your reserve has no card more."),
        _("You can load your 4 or your 6. Look at your own reserve: which is safe?"),
        _("That left a lone 7. The computer loaded it on you, and got the house."),
        _("You loaded a card, and the computer found no house to empty."),
    )


def _leave_none_of_their_houses() -> HabitWords:
    return _leave_no_house()._replace(
        temptation=_("Your 8 fits the computer’s waste. Loading it uncovers your red 9."),
        harm=_("The computer moved its lone 8 onto your 9, and its reserve got the empty house."),
        gain=_("The computer’s lone 8 has nowhere to go, so it gets no house."),
        question=_("You can load your 4 or your 6. Look at the computer’s houses: which is safe?"),
        wrong=_("That uncovered a red 7. The computer moved its lone 6 there, and got the house."),
    )
