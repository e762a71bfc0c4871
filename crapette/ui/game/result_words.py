"""The result of a hand in words and sums."""

from crapette.engine import Ending, Match, Result, RuleSet
from crapette.engine.scoring import Holding
from crapette.play.setup import Setup
from crapette.ui.text import naming
from crapette.ui.text.i18n import _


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
    return {
        Ending.OUT: _("The winner has played every card, and scores for the cards left over."),
        Ending.RESIGNED: _("A resignation is scored as if the winner had played every card."),
        Ending.NOBODY_CAN_MOVE: _("Nobody can move again. The lowest count scores the difference."),
        Ending.NO_PROGRESS: _(
            "Too many turns without progress. The lowest count scores the difference."
        ),
        Ending.AGREED: _("A stalemate was agreed. The lowest count scores the difference."),
    }[result.ending]


def who_scores(setup: Setup, result: Result, *, mine: bool = True) -> str:
    if result.winner is None:
        return _("Nobody scores.")
    if mine and naming.is_you(setup, result.winner):
        return _("You score")
    return _("{name} scores").format(name=naming.player_name(setup, result.winner))


def score(setup: Setup, result: Result, *, mine: bool = True) -> str:
    return f"{who_scores(setup, result, mine=mine)} {_arithmetic(result, setup.rules)}"


def _arithmetic(result: Result, rules: RuleSet) -> str:
    """Such as "30 + 8 + 3 + 2×5 = 51". The terms and the total are the engine's."""
    if result.winner is None:
        return ""
    others = [held for seat, held in enumerate(result.holdings) if seat != result.winner]
    if result.stalemate:
        terms = [f"{held.points} − {result.holdings[result.winner].points}" for held in others]
    else:
        terms = [" + ".join(figures(held, rules)) for held in others]
    if len(terms) > 1:
        terms = [f"({term})" for term in terms]
    bonus = [] if result.stalemate else [str(result.bonus)]
    return f"{' + '.join(bonus + terms)} = {result.points}"


def figures(held: Holding, rules: RuleSet) -> list[str]:
    """For the hand, the waste and, where the rules deal one, the reserve."""
    reserve = [f"{held.reserve_points}×{held.reserve}"] if rules.reserve_size else []
    return [str(held.hand), str(held.waste), *reserve]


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
