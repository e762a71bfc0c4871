"""The result of a hand in words and sums."""

from crapette.engine import Ending, Kind, Match, Result
from crapette.engine.scoring import Holding
from crapette.play.setup import Setup
from crapette.ui.text import naming
from crapette.ui.text.i18n import _, ngettext


def headline(setup: Setup, result: Result, *, mine: bool = True) -> str:
    if result.winner is None:
        return _("All square")
    if mine and naming.is_you(setup, result.winner):
        return _("You win the hand!")
    return _("{name} wins the hand").format(name=naming.player_name(setup, result.winner))


def match_headline(setup: Setup, winner: int | None, *, mine: bool = True) -> str:
    if winner is None:
        return _("The match is drawn")
    if mine and naming.is_you(setup, winner):
        return _("You win the match!")
    return _("{name} wins the match").format(name=naming.player_name(setup, winner))


def cause(result: Result) -> str:
    """Why the hand ended, and how it is counted."""
    said = [
        {
            Ending.OUT: _("The winner has played every card, and scores for the cards left over."),
            Ending.RESIGNED: _("A resignation is scored as if the winner had played every card."),
            Ending.NOBODY_CAN_MOVE: _("Nobody can move again."),
            Ending.NO_PROGRESS: _("Too many turns without progress."),
            Ending.AGREED: _("It was agreed to count the cards."),
        }[result.ending]
    ]
    if result.stalemate and result.winner is not None:
        said.append(_("Whoever has least left wins, and scores the difference."))
    counted = (
        held
        for seat, held in enumerate(result.holdings)
        if result.stalemate or seat != result.winner
    )
    if result.reserve_points > 1 and any(held.reserve for held in counted):
        said.append(_("A reserve card counts {points}.").format(points=result.reserve_points))
    return " ".join(said)


def who_scores(setup: Setup, result: Result, *, mine: bool = True) -> str:
    if result.winner is None:
        return _("Nobody scores.")
    if mine and naming.is_you(setup, result.winner):
        return _("You score")
    return _("{name} scores").format(name=naming.player_name(setup, result.winner))


def score(setup: Setup, result: Result, *, mine: bool = True) -> str:
    """The count in one line, for the replay and for a listener."""
    scorer, held = who_scores(setup, result, mine=mine), result.holdings
    if result.stalemate:
        counts = (
            f"{naming.player_name(setup, seat)}, {left(held[seat].points)}."
            for seat in lowest_first(result)
        )
        return " ".join(
            [*counts, scorer if result.winner is None else f"{scorer} {result.points}."]
        )
    losers = [one for seat, one in enumerate(held) if seat != result.winner]
    parts = [one.points for one in losers] if losers[1:] else pile_points(losers[0]).values()
    terms = [result.bonus, *filter(None, parts)]
    return f"{scorer} {' + '.join(map(str, terms))} = {result.points}"


def left(count: int) -> str:
    """A count as "12 left". Bare, the higher number would look like the better score."""
    return ngettext("{count} left", "{count} left", count).format(count=count)


def lowest_first(result: Result) -> list[int]:
    """The seats in order of their counts."""
    return sorted(range(len(result.holdings)), key=lambda seat: result.holdings[seat].points)


def pile_points(held: Holding) -> dict[Kind, int]:
    """What each pile adds to a count. Empty piles are left out."""
    reserve = held.reserve_points * held.reserve
    points = {Kind.HAND: held.hand, Kind.WASTE: held.waste, Kind.RESERVE: reserve}
    return {kind: worth for kind, worth in points.items() if worth}


def goal(setup: Setup) -> str:
    if setup.hands:
        return _("Most points in {hands}").format(hands=naming.hands_name(setup.hands))
    return _("First to {points}").format(points=setup.target)


def standing(setup: Setup, match: Match) -> str:
    """The race to the target, for a listener."""
    if not setup.is_match:
        return ""
    totals = (f"{naming.player_name(setup, seat)} {n}" for seat, n in enumerate(match.totals))
    return f"{goal(setup)}. {', '.join(totals)}."
