"""What a review says about a mistake and a try."""

from collections.abc import Sequence

from crapette.coach.reasons import Aim
from crapette.coach.review.consequence import Consequence, Steps, When
from crapette.coach.review.decisions import Mistake
from crapette.coach.review.moments import Happening, Moment
from crapette.coach.review.retry import TryResult
from crapette.engine import TURN, Move, Position
from crapette.engine.actions import Play
from crapette.engine.turns import moved_event
from crapette.play.setup import Setup
from crapette.ui.text import advice, naming
from crapette.ui.text.happenings import move_words
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.text.naming import DOT, percent

_PLAYS_NAMED = 2
_WITHOUT_NAME = set(Happening) - {
    Happening.GOOD_TURN,
    Happening.OPENING,
    Happening.BLOCKED,
    Happening.COUNTED,
    Happening.RESIGNED,
}
"""The titles of these do not say whose turn it was."""


def signed(change: float) -> str:
    return ("−" if change < 0 else "+") + percent(abs(change))


def change_in(setup: Setup, moment: Moment) -> str:
    """What the moment did to your chance, or else to that of the seat which it is about."""
    watcher = setup.coached[0]
    yours = naming.is_you(setup, watcher) and not (moment.mistake and moment.seat != watcher)
    change = moment.change[watcher if yours else moment.seat]
    said = _("your chance {change}") if yours else _("chance to win {change}")
    return said.format(change=signed(change)) if round(100 * change) else ""


def when(setup: Setup, moment: Moment) -> str:
    """The turn, and whose it was unless it was yours or the title says so."""
    first, last = (
        (moment.steps[n].before.turn.number for n in (0, -1))
        if moment.steps
        else (moment.turn,) * 2
    )
    if first != last:
        turns = _("Turns {first} to {last}").format(first=first + 1, last=last + 1)
    else:
        turns = _("Turn {number}").format(number=first + 1)
    unnamed = moment.happening in _WITHOUT_NAME and not moment.praised
    unnamed &= not naming.is_you(setup, moment.seat)
    return DOT.join([turns, *[naming.player_name(setup, moment.seat)] * unnamed])


def caption(setup: Setup, moment: Moment) -> str:
    return DOT.join(filter(None, [when(setup, moment), change_in(setup, moment)]))


def answer(mistake: Mistake) -> str:
    """What the coach's line does."""
    why = mistake.reason
    if why.aim is Aim.LEAVE and why.card and mistake.better == (TURN,):
        return _("Turn a card first: {card} can wait.").format(card=naming.card_name(why.card))
    return advice.sentence(why)


def both_lines(mistake: Mistake) -> list[tuple[str, str]]:
    """A heading and a text for the line that was played, and for the coach's."""
    reason, found = answer(mistake), mistake.consequence
    if not found:
        played = line(mistake.decision.position, mistake.decision.played)
        return [(_("In the game"), played), (_("The coach’s line"), reason)]
    note = DOT + _("with other cards") if found.guessed else ""
    return [
        (_("After the line played") + note, consequence(found, found.played)),
        (_("The coach’s line") + note, f"{reason} {consequence(found, found.better)}"),
    ]


def consequence(found: Consequence, steps: Steps) -> str:
    """What one of the two lines leads to."""
    if found.measure.goes_out(steps):
        return (
            _("You can then go out.") if found.measure.own else _("Your opponent can then go out.")
        )
    count = found.measure.count(steps)
    none, some = {
        (When.THIS_TURN, False): (
            _("You get rid of no more cards in this turn."),
            ngettext(
                "You get rid of {count} card in this turn.",
                "You get rid of {count} cards in this turn.",
                count,
            ),
        ),
        (When.THIS_TURN, True): (
            _("You load no more cards in this turn."),
            ngettext(
                "You load {count} card in this turn.", "You load {count} cards in this turn.", count
            ),
        ),
        (When.REPLY, False): (
            _("Your opponent then gets rid of no card."),
            ngettext(
                "Your opponent can then get rid of {count} card.",
                "Your opponent can then get rid of {count} cards.",
                count,
            ),
        ),
        (When.REPLY, True): (
            _("Your opponent then loads no card on you."),
            ngettext(
                "Your opponent can then load {count} card on you.",
                "Your opponent can then load {count} cards on you.",
                count,
            ),
        ),
        (When.NEXT_TURN, False): (
            _("You get rid of no card in this turn or the next."),
            ngettext(
                "You get rid of {count} card in two turns.",
                "You get rid of {count} cards in two turns.",
                count,
            ),
        ),
        (When.NEXT_TURN, True): (
            _("You load no card in this turn or the next."),
            ngettext(
                "You load {count} card in two turns.", "You load {count} cards in two turns.", count
            ),
        ),
        (When.SECOND_REPLY, False): (
            _("Your opponent gets rid of no card in two turns."),
            ngettext(
                "Your opponent gets rid of {count} card in two turns.",
                "Your opponent gets rid of {count} cards in two turns.",
                count,
            ),
        ),
        (When.SECOND_REPLY, True): (
            _("Your opponent loads no card on you in two turns."),
            ngettext(
                "Your opponent loads {count} card on you in two turns.",
                "Your opponent loads {count} cards on you in two turns.",
                count,
            ),
        ),
    }[found.measure]
    return some.format(count=count) if count else none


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


def verdict(found: TryResult) -> str:
    return {
        TryResult.FOUND: _("Well found! That is as good as the coach’s line."),
        TryResult.BETTER: _("That is better than in the game, but there is better still."),
        TryResult.SAME: _("That is no better than in the game."),
        TryResult.WORSE: _("That is worse than in the game."),
        TryResult.SKIPPED: _("That misses a compulsory play."),
        TryResult.PUT_OFF: _("Turning a card only puts the choice off. Find the play first."),
    }[found]
