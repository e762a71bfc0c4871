"""The story of a hand and its moments, in sentences. Nothing here needs a window.

A clause has no capital and no full stop, so that it can be joined to another.
"""

from crapette.coach.reasons import Fault
from crapette.coach.review.moments import Happening, Moment
from crapette.coach.review.report import Review
from crapette.coach.review.story import Lead, Story, is_decisive
from crapette.coach.review.swings import Turn
from crapette.coach.review.timeline import Timeline
from crapette.engine import Result
from crapette.play.setup import Setup
from crapette.ui.text import advice, naming
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.text.naming import percent

_TELLING = 0.15
"""A smaller gain in the chance to win is not given as a cause of the result."""
_STILL_OPEN = 0.15
"""A seat that resigns with this chance to win is told so."""
_MANY = 3


def sentences(setup: Setup, told: Story, review: Review | None) -> list[str]:
    """At most three sentences. The last is missing until the `review` is whole."""
    timeline, said = told.timeline, list[str]()
    if told.lead and not (told.key and told.ending):
        said.append(_lead(setup, told.lead, told.leader))
    if key := told.key:
        pattern = _("Turn {number} was the key: {clause}.")
        if not is_decisive(key):
            pattern = _("The largest of many small steps was turn {number}: {clause}.")
        said.append(pattern.format(number=key.turn + 1, clause=_clause(setup, key, timeline)))
    if told.ending:
        said.append(sentence(setup, told.ending, timeline))
    elif not timeline.result and len(said) < 2:
        said.append(_("The record stops before the end of the hand."))
    elif not key:
        said.append(_("No single turn decided it."))
    return [*said, *([_verdict(setup, review)] if review else [])]


def title(setup: Setup, moment: Moment) -> str:
    if moment.mistake:
        return advice.fault_name(Fault.of(moment.mistake.reason.aim))
    if moment.praised:
        return _by(setup, moment.turns[-1].seat, _("Your best turn"), _("{name}’s best turn"))
    if moment.happening in (Happening.GOOD_TURN, Happening.OPENING):
        return _capital(setup, _achieved(setup, moment.turns[-1]))
    if moment.happening is Happening.RESIGNED:
        return _capital(setup, _by(setup, moment.seat, _("you resigned"), _("{name} resigned")))
    return {
        Happening.LUCKY_CARD: _("A lucky card turned up"),
        Happening.CAME_ROUND: _("A known card came round again"),
        Happening.ARRANGED: _("A quiet turn that paid off"),
        Happening.UNLUCKY_CARD: _("An unlucky card turned up"),
        Happening.CUT_SHORT: _("A turn was cut short"),
        Happening.NEARLY_OUT: _("So close to going out"),
        Happening.WORSE_TABLE: _("A turn that lost ground"),
        Happening.CAUGHT: _("Caught by a Touch"),
        Happening.BLOCKED: _("The hand was blocked"),
        Happening.COUNTED: _("The cards were counted"),
    }[moment.happening]


def sentence(setup: Setup, moment: Moment, timeline: Timeline) -> str:
    """What happened. For a mistake it is only the title, which gives no answer away."""
    if moment.mistake:
        return f"{title(setup, moment)}."
    return f"{_capital(setup, _clause(setup, moment, timeline))}."


def _clause(setup: Setup, moment: Moment, timeline: Timeline) -> str:
    card = naming.card_name(moment.card) if moment.card else ""

    def by(you: str, other: str, **parts: object) -> str:
        return _by(setup, moment.seat, you, other, card=card, **parts)

    if not moment.turns:
        return _ending(setup, moment, timeline)
    turn = moment.turns[0]
    achieved = _achieved(setup, turn) if any(turn.tally) else ""
    match moment.happening:
        case Happening.LUCKY_CARD:
            said = _and(_("{card} turned up at the right time").format(card=card), achieved)
        case Happening.CAME_ROUND:
            said = _and(_("{card} came round again").format(card=card), achieved)
        case Happening.ARRANGED:
            said = by(
                _("you got rid of no card, but left a table that suited you"),
                _("{name} got rid of no card, but left a favourable table"),
            )
        case Happening.UNLUCKY_CARD:
            said = by(
                _("the cards fell badly for you, above all {card}"),
                _("the cards fell badly for {name}, above all {card}"),
            )
        case Happening.CUT_SHORT:
            said = by(_("your turn stopped at {card}"), _("{name}’s turn stopped at {card}"))
        case Happening.NEARLY_OUT:
            left = turn.cards_left
            short = ngettext(
                "stopped {count} card short of going out",
                "stopped {count} cards short of going out",
                left,
            )
            said = _but(_got_rid(setup, turn), short.format(count=left))
        case Happening.OPENING:
            left_open = by(_("your turn left an opening"), _("{name}’s turn left an opening"))
            said = _and(left_open, _achieved(setup, moment.turns[1]))
        case Happening.WORSE_TABLE if achieved:
            yours = any(naming.is_you(setup, n) for n, gain in enumerate(moment.change) if gain > 0)
            suited = _("the table then suited the other side")
            said = _but(achieved, _("the table then suited you") if yours else suited)
        case Happening.WORSE_TABLE:
            said = by(_("you got rid of no card"), _("{name} got rid of no card"))
        case Happening.CAUGHT:
            said = by(
                _("{card} had to be played, and a Touch ended your turn"),
                _("{card} had to be played, and a Touch ended {name}’s turn"),
            )
        case _:
            said = achieved
    return said


def _achieved(setup: Setup, turn: Turn) -> str:
    """The most striking thing that the turn did."""
    rid, reserve, loads = turn.tally
    if not turn.cards_left:
        count = rid
        you = ngettext(
            "you went out with your last card", "you went out with {count} cards in one turn", count
        )
        other = ngettext(
            "{name} went out with the last card",
            "{name} went out with {count} cards in one turn",
            count,
        )
    elif loads and (not rid or (loads >= _MANY and 2 * loads >= rid) or loads >= rid):
        count = loads
        you = ngettext("you loaded {count} card", "you loaded {count} cards", count)
        other = ngettext("{name} loaded {count} card", "{name} loaded {count} cards", count)
    elif 2 * reserve > rid:
        count = reserve
        you = ngettext("you played {count} reserve card", "you played {count} reserve cards", count)
        other = ngettext(
            "{name} played {count} reserve card", "{name} played {count} reserve cards", count
        )
    else:
        return _got_rid(setup, turn)
    return _by(setup, turn.seat, you, other, count=count)


def _got_rid(setup: Setup, turn: Turn) -> str:
    count = turn.tally.rid
    you = ngettext("you got rid of {count} card", "you got rid of {count} cards", count)
    other = ngettext("{name} got rid of {count} card", "{name} got rid of {count} cards", count)
    return _by(setup, turn.seat, you, other, count=count)


def _ending(setup: Setup, moment: Moment, timeline: Timeline) -> str:
    assert timeline.result
    if moment.happening is not Happening.RESIGNED:
        how = _("from turn {number} on the hand was blocked").format(number=moment.turn + 1)
        if moment.happening is Happening.COUNTED:
            how = _("it was agreed to count the cards")
        return _and(how, _count(setup, timeline.result))
    chance = timeline.points[-2].chances[moment.seat]
    if chance < _STILL_OPEN:
        you, other = (
            _("you resigned with little hope left"),
            _("{name} resigned with little hope left"),
        )
    else:
        you = _("you resigned while your chance to win was still {chance}")
        other = _("{name} resigned while the chance to win was still {chance}")
    return _by(setup, moment.seat, you, other, chance=percent(chance))


def _count(setup: Setup, result: Result) -> str:
    if result.winner is None:
        return _("the counts were level")
    low, high, *_rest = sorted(holding.points for holding in result.holdings)
    you = _("you won on the count, with {low} left against {high}")
    other = _("{name} won on the count, with {low} left against {high}")
    return _by(setup, result.winner, you, other, low=low, high=high)


def _lead(setup: Setup, lead: Lead, seat: int) -> str:
    you, other = {
        Lead.THROUGHOUT: (
            _("You had the better chances all along."),
            _("{name} had the better chances all along."),
        ),
        Lead.MOSTLY: (
            _("You had the better chances for most of the hand."),
            _("{name} had the better chances for most of the hand."),
        ),
        Lead.AT_FIRST: (
            _("You had the better chances at first."),
            _("{name} had the better chances at first."),
        ),
        Lead.LATER: (
            _("It was close for a while, and then you drew ahead."),
            _("It was close for a while, and then {name} drew ahead."),
        ),
        Lead.CLOSE: (_("It was close for most of the hand."),) * 2,
        Lead.CHANGING: (_("The advantage changed sides."),) * 2,
    }[lead]
    return _by(setup, seat, you, other)


def _verdict(setup: Setup, review: Review) -> str:
    """What the cards and the play had to do with it."""
    own = [one for one in review.mistakes if one.decision.seat in setup.coached]
    luck, play = review.luck, review.play()
    lucky, careful = luck.index(max(luck)), play.index(max(play))
    cards = _by(setup, lucky, _("the cards favoured you"), _("the cards favoured {name}"))
    costliest = max(own, key=lambda one: one.cost, default=None)
    if costliest and costliest.cost:
        number = costliest.decision.turn + 1
        said = _("the costliest mistake came in turn {number}").format(number=number)
        if setup.here[1:] or not setup.here:
            said += f" ({naming.player_name(setup, costliest.decision.seat)})"
        else:
            said = _("your costliest mistake came in turn {number}").format(number=number)
    elif costliest:
        said = _("the coach found only missed compulsory plays")
    else:
        said = _("the coach found no clear mistake")
        if play[careful] >= _TELLING > luck[lucky] and careful not in setup.coached:
            better = _("{name} did better in many small choices")
            said = _but(said, better.format(name=naming.player_name(setup, careful)))
    # The luck is only an estimate, so it takes more of it to go against the result.
    if luck[lucky] >= _TELLING * (1 if review.result and review.result.winner == lucky else 2):
        wasted = costliest and costliest.decision.seat == lucky
        said = (_but if wasted else _and)(cards, said)
    return f"{_capital(setup, said)}."


def _by(setup: Setup, seat: int, you: str, other: str, **parts: object) -> str:
    pattern = you if naming.is_you(setup, seat) else other
    return pattern.format(name=naming.player_name(setup, seat), **parts)


def _and(first: str, second: str) -> str:
    return _("{first}, and {second}").format(first=first, second=second) if second else first


def _but(first: str, second: str) -> str:
    return _("{first}, but {second}").format(first=first, second=second)


def _capital(setup: Setup, clause: str) -> str:
    """A name keeps the spelling that its owner gave it."""
    names = (naming.player_name(setup, seat) for seat in range(len(setup.players)))
    if any(clause.startswith(f"{name} ") for name in names):
        return clause
    return clause[:1].upper() + clause[1:]
