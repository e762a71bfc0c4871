"""What is said and shown about each kind of compulsory play, wherever it comes up."""

from collections.abc import Callable
from typing import NamedTuple

from crapette.engine import Building, Position, RuleSet
from crapette.play.prepared import prepared
from crapette.ui.text.i18n import _


class ExampleMove(NamedTuple):
    move: str
    """The move, in the engine's notation."""
    caption: str
    """The words under its picture on the rules page."""
    task: str
    """What the lesson asks for."""
    says: str = ""
    """What the lesson says meanwhile, if not the rule itself."""


class DutyExample(NamedTuple):
    """A table on which this duty is open, and the moves that meet it."""

    topic: str
    """The lesson's heading."""
    position: Position
    moves: list[ExampleMove]
    proof: str
    """How the rules page says that a Touch on it is proved."""


class DutyWords(NamedTuple):
    refused: str
    """What strict play says when it refuses a skip. It must not give the card away."""
    prove: str
    """The prompt during a proof. It may name {offender}, whose cards are used."""
    play: str
    """A few words, for when any of several plays would prove it."""
    missed: str
    """What is said once a call is proved. It names {offender} and {card}."""
    you_missed: str
    """The same as `missed`, said to the offender. It names {card}."""
    stops_run: str = ""
    """Why a run stops half way, which happens only for a duty that is owed at once."""
    left_off: str = ""
    """For a family's duty, what the editor says while it is switched off."""
    example: Callable[[RuleSet], DutyExample] | None = None
    """For a family's duty, what the rules page pictures and the lesson has you play."""


def duty_words(duty: str) -> DutyWords:
    """The words for a duty, by its name in the engine's `DUTIES`."""
    return {
        "foundation": DutyWords(
            refused=_("A card must go to a foundation first. Can you find it?"),
            prove=_("Prove it: play the missed card to a foundation."),
            play=_("play to a foundation"),
            missed=_("{offender} missed {card}, which had to go to a foundation."),
            you_missed=_("You missed {card}, which had to go to a foundation."),
            stops_run=_("The run stops here, because a card can go to a foundation."),
        ),
        "dig": DutyWords(
            refused=_("A card for a foundation must be uncovered first. Can you find it?"),
            prove=_("Prove it: uncover the missed card and play it to a foundation."),
            play=_("uncover a card for a foundation"),
            missed=_("{offender} missed {card}, which had to be uncovered for a foundation."),
            you_missed=_("You missed {card}, which had to be uncovered for a foundation."),
            left_off=_("Only a card that is already on top can be compulsory."),
            example=_digging,
        ),
        "load": DutyWords(
            refused=_("A card must be loaded first. Can you find it?"),
            prove=_("Prove it: load the card that {offender} should have loaded."),
            play=_("load a card"),
            missed=_("{offender} missed {card}, which had to be loaded."),
            you_missed=_("You missed {card}, which had to be loaded."),
            left_off=_("You may keep a card that would fit an opponent’s pile."),
            example=_loading,
        ),
        "reserve": DutyWords(
            refused=_("The reserve must be played first. Can you see where?"),
            prove=_("Prove it: play the top card of {offender}’s reserve."),
            play=_("play the reserve"),
            missed=_("{offender} missed {card}, which had to be played from the reserve."),
            you_missed=_("You missed {card}, which had to be played from the reserve."),
            left_off=_("You may keep its card back from a house that it fits."),
            example=_playing_the_reserve,
        ),
        "fill": DutyWords(
            refused=_("An empty house must be filled first. Can you find it?"),
            prove=_("Prove it: move a card into the house that was left empty."),
            play=_("fill the empty house"),
            missed=_("{offender} left a house empty, which {card} could have filled."),
            you_missed=_("You left a house empty, which {card} could have filled."),
            left_off=_("The table does not let you turn a card until the house is filled."),
            example=_filling,
        ),
    }[duty]


def _digging(rules: RuleSet) -> DutyExample:
    if rules.building is Building.ALTERNATE_COLOUR:
        aside, reserve, task = "6C", "... KD", _("Drag the 5 of hearts onto the 6 of clubs.")
    else:
        # Only an empty house is left for the 5, and a reserve might have first claim on that.
        aside, reserve, task = "", "", _("Drag the 5 off the 6, to the empty house.")
    houses = f"6S 5xb, {aside}, ...", "..."
    return DutyExample(
        _("You must dig"),
        prepared(rules, houses=houses, reserves=(reserve, "... KD"), foundations="5S"),
        [
            ExampleMove("H1-H2", _("1. Uncover the 6"), task),
            ExampleMove(
                "H1-F",
                _("2. Play it"),
                _("Drag the 6 of spades to its foundation."),
                _("There it is. So before you turn a card, look under the top cards too."),
            ),
        ],
        _("To prove a Touch on this, uncover the card and play it to a foundation."),
    )


def _loading(rules: RuleSet) -> DutyExample:
    task = _("Drag the 7 of diamonds onto the computer’s 6 of diamonds.")
    return DutyExample(
        _("You must load"),
        prepared(rules, houses=("7D, ...", "..."), wastes=("", "6D")),
        [ExampleMove("H1-W2", _("Load the 7"), task)],
        _("To prove a Touch on this, load the card that they should have loaded."),
    )


def _playing_the_reserve(rules: RuleSet) -> DutyExample:
    task = _("Drag the 8 from your reserve onto the 9.")
    return DutyExample(
        _("You must play"),
        prepared(rules, houses=("9S, ...", "..."), reserves=("... KD 8x", "... KD")),
        [ExampleMove("R1-H1", _("Play your reserve’s 8"), task)],
        _("To prove a Touch on this, play the top card of their reserve."),
    )


def _filling(rules: RuleSet) -> DutyExample:
    task = _("Drag the King from your reserve to the empty house.")
    return DutyExample(
        _("You must fill"),
        prepared(rules, houses=(", ...", "..."), reserves=("... KD KS", "... KD")),
        [ExampleMove("R1-H1", _("Fill the empty house"), task)],
        _("To prove a Touch on this, move a card into that house."),
    )
