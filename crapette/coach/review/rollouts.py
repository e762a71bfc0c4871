"""Plays a line on for a few turns, with a guess in place of each card that nobody has seen."""

import random
from collections.abc import Generator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from statistics import fmean
from typing import NamedTuple

from crapette.ai.best_first.search import Effort, Search, Stop
from crapette.ai.best_first.waiting import turns_at_once
from crapette.ai.network.evaluator import Evaluator
from crapette.coach.chances import chances_at_start, shares
from crapette.coach.lines import Line
from crapette.engine import END, TURN, Position, View
from crapette.engine.actions import Play
from crapette.engine.duties import urgent_moves
from crapette.engine.hand import Played
from crapette.engine.position import Piles
from crapette.engine.stalemate import Progress
from crapette.engine.state import State
from crapette.engine.turns import make_play

QUICK = Effort(most=200, patience=40, rush=40)
THOROUGH = Effort(most=1200, patience=200, rush=160)
_WORK_OF_A_SEARCH = 6
"""What it takes to set a search up and make its plays, in the unit of `Evaluator.spent`."""


@dataclass
class Work:
    """The work done so far, as `Evaluator.spent` counts it. Unlike time, it never varies."""

    done: int = 0


class Rollout(NamedTuple):
    steps: list[Played]
    chance: float
    """The chance to win at which the line's player arrives."""


def guessed(state: State, number: int) -> State:
    """The state with the unseen cards dealt anew. Where they really lie has no part in it."""
    table, dice = state.position, random.Random(number)
    # Sorted, these say no more than anybody could work out from the cards seen.
    seats = zip(table.reserves, table.hands, strict=True)
    pools = [sorted({*reserve, *hand} - state.seen) for reserve, hand in seats]
    if table.rules.packs_shuffled_together:
        pools = [sorted(chain(*pools))]
    for pool in pools:
        dice.shuffle(pool)

    def filled(piles: Piles) -> Piles:
        return tuple(
            tuple(card if card in state.seen else pools[seat % len(pools)].pop() for card in pile)
            for seat, pile in enumerate(piles)
        )

    position = table._replace(reserves=filled(table.reserves), hands=filled(table.hands))
    return state._replace(position=position)


def playing_on(
    state: State, line: Line, effort: Effort, work: Work
) -> Generator[None, None, Rollout]:
    """Play the line, the rest of the turn, a round and one turn more. Yields after each search.

    Every seat plays by what it has seen, so the guesses stay hidden until they turn up.
    """
    seat, turns = state.position.mover, state.position.players + 2
    steps: list[Played] = []
    chances: list[float] = []
    planned = [*line]
    while not state.result and len(chances) < turns:
        urgent = urgent_moves(state.position) if len(steps) >= len(line) else []
        # Carrying a run can uncover a compulsory play that the search did not stop for.
        if urgent and (planned[0] not in urgent if planned else len(urgent) == 1):
            planned = [urgent[0]]
        elif not planned:
            view = View.of(state)
            plays, spent = _next_plays(view.position, view.progress, effort)
            planned = [*plays]
            work.done += spent
            yield
        step, state = step_of(state, planned.pop(0))
        steps.append(step)
        if step.play is END and not state.result:
            chances.append(chances_at_start(View.of(state))[seat])
    # The network errs in one way before a seat's turn and in another after it.
    return Rollout(steps, shares(state.result)[seat] if state.result else fmean(chances[-2:]))


def step_of(before: State, play: Play) -> tuple[Played, State]:
    """A play that skips nothing, and the state after it."""
    state, _ = make_play(before, play, None)
    revealed = play is TURN or state.position.face_down != before.position.face_down
    return Played(before, play, revealed), state


@lru_cache(maxsize=256)
def _next_plays(position: Position, progress: Progress, effort: Effort) -> tuple[Line, int]:
    """Cached, since all the guesses look alike until a card turns up."""
    if turns_at_once(position):
        return (TURN,), _WORK_OF_A_SEARCH
    evaluator = Evaluator(position)
    stop = max(Search(evaluator, position, progress, effort).stops, key=Stop.score)
    return tuple(stop.plays()), evaluator.spent + _WORK_OF_A_SEARCH
