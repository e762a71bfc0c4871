"""The pages on compulsory plays."""

from functools import partial

from crapette.engine import FOUNDATIONS, Building, Move, parse_action
from crapette.play.setup import Setup
from crapette.ui.rulebook.page import BookPage, page
from crapette.ui.rulebook.trials import (
    MY_CARD,
    MY_HOUSE,
    MY_RESERVE,
    move_on,
    trial,
    turning,
)
from crapette.ui.text import rule_words
from crapette.ui.text.i18n import _


def duties(setup: Setup) -> list[BookPage]:
    family = rule_words.family_duties(setup.rules)
    return [_foundations(setup), *(_family_duty(setup, duty) for duty in family)]


def _foundations(setup: Setup) -> BookPage:
    said, judged = rule_words.duties(setup.rules), partial(trial, setup, strict=True)
    two = "2S" if setup.rules.building is Building.ALTERNATE_COLOUR else "2H"
    ace, begin = (MY_CARD, "AH"), (FOUNDATIONS, "")
    if setup.rules.reserve_size:
        panels = [
            judged(_("Your reserve’s Ace first"), ace, begin),
            judged(_("A house’s Ace before it"), (MY_HOUSE, "AC"), begin, (MY_RESERVE, "AH")),
        ]
    else:
        panels = [judged(_("The Ace to a foundation"), ace, begin)]
    return page(
        _("Foundations come first"),
        [*panels, judged(_("On a house instead"), ace, (MY_HOUSE, two))],
        said.foundation,
        said.order,
        rule_words.touch(setup).refused
        or _("The table lets you forget, and says nothing. But an opponent may call Touch!"),
    )


def _family_duty(setup: Setup, duty: rule_words.FamilyDuty) -> BookPage:
    example, panels = duty.example, []
    position = example.position
    for step in example.moves:
        move = parse_action(step.move)
        assert isinstance(move, Move)
        panels.append(move_on(step.caption, position, move))
        position = position.after(move)
    panels.append(turning(_("Turn a card instead"), example.position))
    first = _("You may move other cards first.")
    return page(duty.title, panels, duty.rule, first, "" if setup.strict else example.proof)
