"""Checks a suspected mistake by playing both lines on over the same guesses at the unseen cards.

The suspicion comes from the face-up cards alone, and so does the most that it can cost. Playing on
uses every card that was seen, so a card that could have been remembered can only clear a player.
"""

import math
from collections.abc import Generator, Sequence
from statistics import fmean, variance
from typing import NamedTuple

from crapette.ai.best_first.search import Effort
from crapette.coach.lines import best_line
from crapette.coach.review.consequence import Pair, consequence
from crapette.coach.review.decisions import Mistake
from crapette.coach.review.judging import compare
from crapette.coach.review.rollouts import QUICK, THOROUGH, Work, guessed, playing_on
from crapette.coach.review.tidying import tidying
from crapette.engine import END
from crapette.engine.state import State

CLEAR_COST = 0.04
"""The least loss of winning chance that makes a choice a mistake."""
_FIRST_LOOK, _ENOUGH, _MOST_GUESSES = 4, 8, 20
_SURE = 1.5
"""The gain must be this many standard errors above nothing."""
_PRECISE = 0.25
"""With a standard error of this share of the gain, more guesses would change little."""
_USUAL_SHARE, _SPREAD = 0.55, 0.4
"""What playing on leaves of a suspected cost, as a share of it: the mean, and its spread."""
_FEW_UNSEEN = 12
_ERROR_EARLY, _ERROR_LATE = 0.015, 0.06
"""The error that more guesses do not lessen, since quick play misses what Hard would find."""


class _Trial(NamedTuple):
    cost: float
    """What the line played loses. It is 0 unless the guesses leave little doubt of a loss."""
    pairs: list[Pair]
    effort: Effort


def checking(suspect: Mistake, work: Work, limit: int) -> Generator[None, None, Mistake | None]:
    """The mistake with its true cost and its consequence, or None if it is not a clear one.

    Yields after each search. No further guess is begun once the work is past the `limit`.
    """
    cost, pairs, effort = yield from _trying(suspect, work, limit)
    if cost < CLEAR_COST:
        return None
    state, real = suspect.decision.state, pairs[0]
    if _unseen(state) > 1:
        real = yield from _both_lines(suspect, state, effort, work)
    lengths = len(suspect.decision.played), len(suspect.better)
    if not (found := consequence(pairs, real, lengths)):
        return None
    played = yield from tidying(found.played, lengths[0])
    better = yield from tidying(found.better, lengths[1])
    return suspect._replace(cost=cost, consequence=found._replace(played=played, better=better))


def cost_of_touch(skip: Mistake, work: Work, limit: int) -> Generator[None, None, float]:
    """What it cost that the turn ended at this skip."""
    decision = skip.decision._replace(played=(END,))
    cost = compare(decision.view, best_line(decision.view), decision.played).cost
    if cost < CLEAR_COST:
        return 0.0
    return (yield from _trying(skip._replace(decision=decision, cost=cost), work, limit)).cost


def _trying(suspect: Mistake, work: Work, limit: int) -> Generator[None, None, _Trial]:
    state = suspect.decision.state
    unseen = _unseen(state)
    # With no card left to guess, one careful rollout takes the place of many quick ones.
    guesses, effort = (_MOST_GUESSES, QUICK) if unseen > 1 else (1, THOROUGH)
    gains: list[float] = []
    pairs: list[Pair] = []
    for number in range(guesses):
        pair = yield from _both_lines(suspect, guessed(state, number), effort, work)
        gains.append(pair.gain)
        pairs.append(pair)
        if _settled(gains) or work.done > limit:
            break
    floor = _ERROR_EARLY if unseen > _FEW_UNSEEN else _ERROR_LATE
    gain, error = fmean(gains), math.hypot(_standard_error(gains), floor)
    if len(gains) < min(_FIRST_LOOK, guesses) or gain < _SURE * error:
        return _Trial(0.0, pairs, effort)
    return _Trial(min(suspect.cost, _shrunk(gain, error, suspect.cost)), pairs, effort)


def _both_lines(
    suspect: Mistake, state: State, effort: Effort, work: Work
) -> Generator[None, None, Pair]:
    played = yield from playing_on(state, suspect.decision.played, effort, work)
    better = yield from playing_on(state, suspect.better, effort, work)
    return Pair(played.steps, better.steps, better.chance - played.chance)


def _unseen(state: State) -> int:
    piles = state.position.reserves + state.position.hands
    return sum(card not in state.seen for pile in piles for card in pile)


def _standard_error(gains: Sequence[float]) -> float:
    return math.sqrt(variance(gains) / len(gains)) if len(gains) > 1 else 0.0


def _settled(gains: Sequence[float]) -> bool:
    if len(gains) < _FIRST_LOOK:
        return False
    gain, error = fmean(gains), _standard_error(gains)
    return gain + error < CLEAR_COST or (len(gains) >= _ENOUGH and error < _PRECISE * gain)


def _shrunk(gain: float, error: float, suspected: float) -> float:
    """The gain, drawn towards the usual one by as much as it is uncertain.

    Only large gains are reported, and those are more often too large than too small.
    """
    usual, spread = _USUAL_SHARE * suspected, _SPREAD * suspected
    return usual + (gain - usual) * spread**2 / (spread**2 + error**2)
