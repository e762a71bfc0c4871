"""The first lesson: one whole turn, with every kind of move in it."""

from crapette.engine import Building, FirstTurn, RuleSet
from crapette.play.prepared import prepared, their_house
from crapette.play.setup import Setup
from crapette.ui.text import rule_words
from crapette.ui.text.i18n import _
from crapette.ui.tutorial.steps import Lesson, LessonStep


def first_turn(setup: Setup) -> Lesson:
    rules = setup.rules
    shared, theirs = rules.take_from_every_house, their_house(rules)
    in_suit = rules.building is Building.SAME_SUIT
    # The Ace and the 2 leave the second house empty. The 8 leaves another, and comes from the
    # computer's side where the rules allow that.
    first_two = "3C, 2H AH" if in_suit else "3C 2H, AH"
    eight, nine = (theirs, "H3") if shared else ("H3", theirs)
    my_card, their_card = ("9S", "8x") if shared else ("8x", "9S")
    position = prepared(
        rules,
        houses=(f"{first_two}, {my_card}, ...", f"{their_card}, ..."),
        reserves=("... KD 7H KS", "... 6D" if rules.load_reserve else "... 9C"),
        hands=("... KH 5D Qx" if rules.reserve_size else "... KH 5D 7H KS", "..."),
        wastes=("", "" if rules.load_reserve else "6D"),
    )
    said = rule_words.building(rules)
    building = LessonStep(
        _("Houses"),
        f"{said.houses} {said.taking}",
        _("Drag the computer’s 8 onto your 9.")
        if shared
        else _("Drag your 8 onto the computer’s 9."),
        f"{eight}-{nine}",
    )
    filling = (
        _from_the_reserve(rules, building, eight)
        if rules.reserve_size
        else _from_the_hand(building, eight)
    )
    return Lesson(
        position,
        [
            *_opening(setup),
            *_foundations(rules, two="H2" if in_suit else "H1"),
            *filling,
            *_loading_and_ending(rules),
        ],
    )


def _opening(setup: Setup) -> list[LessonStep]:
    aim = (
        _(
            "Your three piles are on the left: reserve, waste and hand. Be the first to"
            " play all their cards, and you win."
        )
        if setup.rules.reserve_size
        else _(
            "Your two piles are on the left: waste and hand. Be the first to play all their"
            " cards, and you win."
        )
    )
    steps = [LessonStep(_("The aim"), aim)]
    if setup.rules.first_turn is not FirstTurn.LOWER:
        starter = rule_words.deal(setup).starter
        steps.append(LessonStep(_("Who starts"), f"{starter} {_('This time it is you.')}"))
    return steps


def _foundations(rules: RuleSet, two: str) -> list[LessonStep]:
    return [
        LessonStep(
            _("Foundations"),
            _("The eight places on the dark tray are the foundations. Each starts with an Ace."),
            _("Drag the Ace of hearts to a foundation."),
            "H2-F",
        ),
        LessonStep(
            _("Foundations"),
            _(
                "A foundation grows upward in its suit, and takes only its own pack: match"
                " the dot or the star."
            )
            if rules.foundation_own_pack
            else _("A foundation grows upward in its suit, with cards from either pack."),
            _("Drag the 2 of hearts onto the Ace, or double-click it."),
            f"{two}-F",
        ),
    ]


def _from_the_reserve(rules: RuleSet, building: LessonStep, cleared: str) -> list[LessonStep]:
    return [
        LessonStep(
            _("The reserve"),
            _("You have emptied a house. While you have a reserve, only its card may go there.")
            if rules.empty_house_needs_reserve
            else _(
                "You have emptied a house, and it takes any card. Give it your reserve’s: that"
                " pile is the hardest to get rid of."
            ),
            _("Drag the King from your reserve to the empty house."),
            "R1-H2",
        ),
        building,
        LessonStep(
            _("The reserve"),
            rule_words.option(rules, "open_reserve")
            or _("Another empty house, and your reserve has turned up its next card. Keep going!"),
            _("Drag the 7 of hearts to the empty house."),
            f"R1-{cleared}",
        ),
        _first_turning(_("When you have nothing more to play, turn a card from your hand.")),
        _playing_the_turned_card(_("Drag the Queen onto the King.")),
    ]


def _from_the_hand(building: LessonStep, cleared: str) -> list[LessonStep]:
    return [
        _first_turning(
            _("You have emptied a house, and it takes any card. So turn one from your hand.")
        ),
        _playing_the_turned_card(_("Drag the King to the empty house.")),
        building,
        _turning_again(_("Another empty house! Whatever you turn now, it has a place.")),
        LessonStep(
            _("Houses"),
            _("An empty house takes whatever you turn, so your turn goes on."),
            _("Drag the 7 of hearts to the empty house."),
            f"W1-{cleared}",
        ),
    ]


def _loading_and_ending(rules: RuleSet) -> list[LessonStep]:
    return [
        _turning_again(_("You played it, so you may turn another.")),
        LessonStep(
            _("Loading"),
            _(
                "You may load a card on your opponent’s reserve or waste: same suit, one rank"
                " up or down."
            )
            if rules.load_reserve
            else _("You may load a card on your opponent’s waste: same suit, one rank up or down."),
            _("Drag the 5 of diamonds onto the computer’s 6 of diamonds."),
            "W1-R2" if rules.load_reserve else "W1-W2",
        ),
        _turning_again(_("Now that card is the computer’s problem.")),
        LessonStep(
            _("Turning and ending"),
            _("This card fits nowhere. It stays on your waste, and play passes."),
            _("Click End turn."),
            "end",
        ),
    ]


def _first_turning(says: str) -> LessonStep:
    task = _("Click your hand, the face-down pile.")
    return LessonStep(_("Turning and ending"), says, task, "turn")


def _turning_again(says: str) -> LessonStep:
    return LessonStep(_("Turning and ending"), says, _("Click your hand again."), "turn")


def _playing_the_turned_card(task: str) -> LessonStep:
    says = _("The turned card lies on your waste. If you can play it, your turn goes on.")
    return LessonStep(_("Turning and ending"), says, task, "W1-H2")
