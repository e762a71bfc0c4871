"""The lessons on what is compulsory, and on Touch."""

from collections.abc import Iterator

from crapette.engine import RuleSet
from crapette.play.prepared import prepared, their_house
from crapette.play.setup import Setup
from crapette.ui.text import rule_words
from crapette.ui.text.i18n import _
from crapette.ui.tutorial.steps import Lesson, LessonStep


def duties(setup: Setup) -> Iterator[Lesson]:
    rules, said = setup.rules, rule_words.duties(setup.rules)
    if setup.strict:
        yield _no_forgetting(setup)
    else:
        yield _being_caught(rules)
        yield _calling_touch(setup)
    if rules.reserve_first:
        yield Lesson(
            prepared(rules, houses=("AH, ...", "..."), reserves=("... 9C AS", "... KD")),
            [
                LessonStep(
                    _("The reserve"),
                    f"{_('Here are two Aces for the foundations.')} {said.order}",
                    _("Drag the Ace of spades to a foundation."),
                    "R1-F",
                )
            ],
        )
    for _title, rule, example in rule_words.family_duties(rules):
        steps = [LessonStep(example.topic, m.says or rule, m.task, m.move) for m in example.moves]
        yield Lesson(example.position, steps)


def _no_forgetting(setup: Setup) -> Lesson:
    says = f"{rule_words.duties(setup.rules).foundation} {rule_words.touch(setup).refused}"
    task = _("Drag the Ace of hearts to a foundation.")
    return Lesson(
        prepared(setup.rules, houses=("QS, AH, ...", "...")),
        [LessonStep(_("Foundations"), says, task, "H2-F")],
    )


def _being_caught(rules: RuleSet) -> Lesson:
    topic = _("Being caught")
    return Lesson(
        prepared(rules, houses=("QS, AD, ...", "..."), hands=("... 3H", "...")),
        [
            LessonStep(
                topic,
                _(
                    "One rule comes before all: a card that can go to a foundation must go there"
                    " first. See what happens if it does not."
                ),
                _("Ignore the Ace on purpose, and click your hand."),
                "turn",
            ),
            LessonStep(
                topic,
                _(
                    "The computer calls Touch, takes your move back, shows the card you missed,"
                    " and takes the turn."
                )
                if rules.touch_takes_back
                else _(
                    "The computer calls Touch, shows the card you missed, and takes the turn."
                    " Nothing is taken back: your turned card stays on your waste."
                ),
            ),
        ],
    )


def _calling_touch(setup: Setup) -> Lesson:
    rules, topic = setup.rules, _("Calling Touch")
    proved = _("Proved! The computer’s turn is over, and it is yours.")
    if setup.lose_next_turn:
        proved += f" {_('But take care: a wrong call costs you your next turn.')}"
    no_slips = _(
        "In a real game it slips only if you switch on “Computer slips”, under “Play the computer”."
    )
    return Lesson(
        prepared(rules, houses=("...", "AC, ..."), hands=("...", "... 7H"), mover=1),
        [
            LessonStep(
                topic,
                _("You can catch your opponent too. It is the computer’s turn: watch its houses."),
            ),
            LessonStep(
                topic,
                _("It has turned a card, although one of its cards fits a foundation."),
                _("Click Touch!"),
                "touch 1",
                computer="turn",
            ),
            LessonStep(
                topic,
                _(
                    "The table goes back to the moment of the skip. Prove your call before the"
                    " time runs out."
                ),
                _("Drag the computer’s Ace to a foundation."),
                f"{their_house(rules)}-F",
            ),
            LessonStep(topic, proved),
            *(() if setup.slips else [LessonStep(topic, no_slips)]),
        ],
    )
