"""The eight levels, one record each, and the computer's next action.

The weaker ones have a `Style`: they forget a card once it lies face down, search breadth first and
count by fixed weights. The stronger ones have a `Strength`: they remember every card that they have
seen, search best first and ask a network.
"""

from dataclasses import replace
from functools import partial

from crapette.ai.best_first.later_turns import Foresight
from crapette.ai.best_first.plan import Strength, gain, planned_plays
from crapette.ai.best_first.search import Effort
from crapette.ai.breadth_first.planner import Style, next_play
from crapette.ai.breadth_first.search import SearchLimits
from crapette.ai.breadth_first.valuation import (
    CAREFUL,
    HOARDING,
    HOARDING_OWN,
    LOADING,
    PLAIN,
    WATCHFUL,
)
from crapette.ai.forgetting import face_up
from crapette.ai.network.network import UNIT, network_for
from crapette.ai.network.stage import TurnStage, stage_of
from crapette.ai.proof import next_proof_step
from crapette.ai.saving import saving_network
from crapette.engine import END, TURN, UNSEEN, Action, Move, View
from crapette.engine.actions import Play, rearranges
from crapette.engine.duties import owed
from crapette.engine.moves import turn_or_end
from crapette.engine.stalemate import Progress
from crapette.engine.view import MOST_REARRANGED

EASY = Style(
    effort=SearchLimits(breadth=1, limit=2000),
    usual=PLAIN,
    own_houses=PLAIN,
    looks_past_gains=False,
)
BEGINNER = EASY._replace(overlooks=16)
CASUAL = Style(
    effort=SearchLimits(breadth=8, limit=2000),
    usual=HOARDING,
    own_houses=HOARDING_OWN,
    looks_past_gains=False,
)
KEEN = Style(
    effort=SearchLimits(breadth=12, limit=2000),
    usual=LOADING,
    own_houses=LOADING,
    looks_past_gains=True,
)
MEDIUM = Style(
    effort=SearchLimits(breadth=60, limit=2000),
    usual=CAREFUL,
    own_houses=WATCHFUL,
    looks_past_gains=True,
)
STRONG = Strength(
    effort=Effort(most=200, patience=100, rush=60),
    lines=1,
    foresight=Foresight(turns=0, most=0, each=Effort(most=0), guesses_among=0),
    network=partial(saving_network, thrift=12),
)
HARD = Strength(
    effort=Effort(most=2400, patience=600, rush=200),
    lines=16,
    foresight=Foresight(turns=8, most=2400, each=Effort(most=1200, rush=160), guesses_among=1),
    network=partial(network_for, level="hard"),
)
MASTER = Strength(
    effort=Effort(most=3000, patience=1200, rush=200),
    lines=40,
    foresight=Foresight(turns=12, most=8000, each=Effort(most=2000, rush=200), guesses_among=8),
    network=partial(network_for, level="master"),
)
Skill = Style | Strength
SKILLS: dict[str, Skill] = {
    "beginner": BEGINNER,
    "casual": CASUAL,
    "easy": EASY,
    "keen": KEEN,
    "medium": MEDIUM,
    "strong": STRONG,
    "hard": HARD,
    "master": MASTER,
}
_WORTH_A_REPEAT = UNIT // 4
"""A repeat is made if it gains this, about 6% of the chance to win. Most gain far less."""


def choose_with(view: View, skill: Skill, seed: int = 0) -> Action:
    """What `crapette.ai.choose` gives, for any skill: the trainer's are not among the levels."""
    if view.proving:
        return next_proof_step(view)
    if (rules := view.position.rules).must_fill:
        # To a player who never skips, this duty is the same as the refusal that it replaces.
        view = view._replace(position=view.position._replace(rules=replace(rules, must_fill=False)))
    play = _planned(view, skill, seed)
    if isinstance(play, Move) and (rearranges(play) or view.repeats.include(view.position, play)):
        return _instead_of_repeating(view, skill, seed, play) or play
    return play


def _planned(view: View, skill: Skill, seed: int) -> Play:
    if isinstance(skill, Style):
        return next_play(view.position, skill, seed)
    if len(view.rearranged) < MOST_REARRANGED:
        return planned_plays(view, skill)[0]
    # Planning afresh after somebody else's moves could go in circles, which Medium cannot.
    return next_play(view.position, MEDIUM, seed)


def _instead_of_repeating(view: View, skill: Skill, seed: int, first: Move) -> Play | None:
    """`turn` or `end`, if the line that begins with this move repeats one and gains nothing."""
    start, stop = view.position, turn_or_end(view.position)
    repeated = first == view.taking_back and stop is END
    if not (repeated or any(view.repeats)) or not stop or owed(start):
        return None
    if not rearranges(first) and view.progress.turns_left(start) <= start.players:
        # In the last turn before a stalemate, the card would count against the mover for good.
        return None
    remembers = isinstance(skill, Strength)
    play: Play = first
    table = start if remembers else face_up(start)
    while isinstance(play, Move) or (play is TURN and stop is END and remembers):
        is_repeat = isinstance(play, Move) and view.repeats.include(table, play)
        if isinstance(play, Move) and not (is_repeat or rearranges(play)):
            return None
        if play is TURN and table.next_card() == UNSEEN:
            return None
        repeated, table = repeated or is_repeat, table.after(play)
        if not table.cards_left(table.mover) or Progress.at(table).fewest < view.progress.fewest:
            return None
        if stage_of(table) is TurnStage.AWAITING:
            break
        made = (*view.rearranged, play) if rearranges(play) else ()
        view = view._replace(position=table, rearranged=made)
        play = _planned(view, skill, seed)
    frees_a_house = play is TURN and table.houses.count(()) > start.houses.count(())
    if not repeated or frees_a_house:
        return None
    if isinstance(skill, Strength) and gain(view.progress, skill, start, table) >= _WORTH_A_REPEAT:
        return None
    return stop
