"""A computer's next plays, grouped as a person would see them made."""

from crapette.ai import Level, choose
from crapette.engine import TURN, UNSEEN, Action, Move, View
from crapette.engine.actions import rearranges
from crapette.engine.cards import KING
from crapette.engine.duties import owed
from crapette.engine.runs import LONGEST_CARRY, first_run, is_run
from crapette.play.computer_touch import Oversight


def next_plays(view: View, level: Level, oversight: Oversight | None = None) -> list[Action]:
    """The computer's next plays. It slips only if its turn goes on, so that a call can pay.

    Up to the slip every play is chosen with the card in mind, and after it none. Mixing the two
    could go in circles.
    """
    if oversight:
        plays = _sweep(_without(view, oversight), level)
        if oversight.plays or _slips_and_goes_on(view, plays[0]):
            return plays
    return _sweep(view, level)


def _without(view: View, oversight: Oversight) -> View:
    """The view of somebody who takes every foundation that wants the card to be full."""
    position, (card, plays) = view.position, oversight
    while (place := position.foundation_for(card)) is not None:
        foundations = list(position.foundations)
        foundations[place] += (UNSEEN,) * (KING - len(foundations[place]))
        position = position._replace(foundations=tuple(foundations))
    return view._replace(position=position, rearranged=view.rearranged[-plays:] if plays else ())


def _slips_and_goes_on(view: View, play: Action) -> bool:
    """Whether a play skips what is owed. Only `turn` can skip a card that must be dug out."""
    debt = owed(view.position)
    assert debt
    if isinstance(play, Move):
        return debt.is_skipped_by(play)
    return play is TURN and not debt.at_once


def _sweep(view: View, level: Level) -> list[Action]:
    """The computer's next action, or all the moves that carry a run to another house."""
    first, start = choose(view, level), view.position
    if view.proving or not (isinstance(first, Move) and rearranges(first)):
        return [first]
    cards = start.cards(first.source)
    if len(cards) < 2 or not is_run(start.rules, cards[-2:]):
        return [first]
    line: list[Action] = []
    play: Action = first
    while isinstance(play, Move) and rearranges(play) and len(line) < LONGEST_CARRY:
        line.append(play)
        view = view._replace(
            position=view.position.after(play),
            rearranged=(*view.rearranged, play),
            taking_back=Move(play.target, play.source),
        )
        play = choose(view, level)
    return line[: first_run(start, line)[1]]
