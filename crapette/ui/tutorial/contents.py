"""The lessons for a way of playing, in order."""

from dataclasses import replace

from crapette.play.setup import Setup
from crapette.ui.text.rule_words import in_effect
from crapette.ui.tutorial.duties import duties
from crapette.ui.tutorial.ending import ending
from crapette.ui.tutorial.first_turn import first_turn
from crapette.ui.tutorial.steps import Course, Lesson

FIRST_COURSE = "rules"


def first_course(setup: Setup) -> Course:
    return Course(FIRST_COURSE, setup, lessons(setup))


def lessons(setup: Setup) -> list[Lesson]:
    """The lessons are for two players, however many usually sit at the table."""
    setup = replace(setup, rules=in_effect(setup.rules), players=setup.players[:2], starter=None)
    return [first_turn(setup), *duties(setup), *ending(setup)]
