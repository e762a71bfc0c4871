"""What a review says about a hand, a mistake and a try."""

from collections.abc import Sequence

from crapette.coach.review.report import Review
from crapette.coach.review.retry import TryResult
from crapette.engine import TURN, Ending, Move, Position
from crapette.engine.actions import Play
from crapette.engine.turns import moved_event
from crapette.play.setup import Setup
from crapette.ui.text import naming
from crapette.ui.text.happenings import move_words
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.text.naming import DOT, percent

_PLAYS_NAMED = 2
_TELLING = 0.05
"""A smaller gain in the chance to win than this is not given as a cause."""


def signed(change: float) -> str:
    return ("−" if change < 0 else "+") + percent(abs(change))


def change(amount: float) -> str:
    return _("chance to win {change}").format(change=signed(amount))


def when(setup: Setup, turn: int, seat: int) -> str:
    return _("Turn {number}").format(number=turn + 1) + DOT + naming.player_name(setup, seat)


def cause(review: Review) -> str:
    """What decided the hand."""
    if not review.result:
        return _("The record stops before the end of the hand.")
    if (winner := review.result.winner) is None:
        return _("Nobody won this hand.")
    cards, play = review.luck[winner], review.play()[winner]
    if review.result.ending is Ending.RESIGNED and cards + play < _TELLING:
        return _("This hand ended with a resignation.")
    if max(cards, play) < _TELLING:
        return _("Neither the cards nor the play clearly favoured the winner.")
    if cards <= -_TELLING:
        return _("The better play won this hand, against the better cards.")
    if play <= -_TELLING:
        return _("The better cards won this hand, against the better play.")
    if cards >= 2 * play:
        return _("The cards decided this hand, more than the play.")
    if play >= 2 * cards:
        return _("The play decided this hand, more than the cards.")
    return _("The cards and the play both had a part in this result.")


def line(position: Position, plays: Sequence[Play]) -> str:
    said = []
    named = len(plays) if len(plays) <= _PLAYS_NAMED + 1 else _PLAYS_NAMED
    for play in plays[:named]:
        if isinstance(play, Move):
            said.append(move_words(moved_event(position, play)))
        else:
            said.append(_("a card turned") if play is TURN else _("end of the turn"))
        position = position.after(play)
    if more := len(plays) - named:
        rest = ngettext("and {count} more play", "and {count} more plays", more)
        said.append(rest.format(count=more))
    whole = ", ".join(said)
    return whole[:1].upper() + whole[1:]


def verdict(found: TryResult, cost: float) -> str:
    return {
        TryResult.FOUND: _("Well found! That is as good as the coach’s line."),
        TryResult.BETTER: _("That is better than in the game, but still {cost} behind the coach."),
        TryResult.SAME: _("That is no better than in the game: {cost} behind the coach."),
        TryResult.WORSE: _("That is worse than in the game: {cost} behind the coach."),
        TryResult.SKIPPED: _("That misses a compulsory play."),
        TryResult.PUT_OFF: _("Turning a card only puts the choice off. Find the play first."),
    }[found].format(cost=percent(cost))
