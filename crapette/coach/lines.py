"""The best line from a table, and the worth of any other, going by the face-up cards alone.

A line runs up to the next card that turns up, or to the end of the turn.
"""

from collections.abc import Sequence
from functools import lru_cache

from crapette.ai.best_first.later_turns import searched
from crapette.ai.best_first.ordering import opening
from crapette.ai.best_first.search import Effort, Search, Stop
from crapette.ai.forgetting import face_up
from crapette.ai.network.evaluator import STALEMATE_WON, WON, Evaluator, for_last_mover
from crapette.ai.network.network import network_for, worth_of
from crapette.ai.network.stage import TurnStage, stage_of
from crapette.engine import END, TURN, Kind, Move, Position, View
from crapette.engine.actions import Play, rearranges
from crapette.engine.duties import urgent_moves
from crapette.engine.moves import card_moves
from crapette.engine.stalemate import Progress

Line = tuple[Play, ...]

EFFORT = 400
"""The coach's effort. It is below Hard's, as the player waits while every choice is searched."""
_PATIENCE = 600
_TABLES_WHILE_AWAITING = 25
_REPLY = Effort(most=120, patience=120)
_TRUST_IN_REPLY = 7
"""The reply's share of a worth, in tenths. It sees more, but stops at the first unseen card."""


def ends_line(position: Position, play: Play) -> bool:
    if not isinstance(play, Move):
        return True
    after = position.after(play)
    return after.face_down != position.face_down or not after.cards_left(position.mover)


@lru_cache(maxsize=4)
def best_stop(position: Position, progress: Progress, effort: int) -> Stop:
    search = Search(Evaluator(position), position, progress, Effort(effort, _PATIENCE))
    return max(search.stops, key=Stop.score)


def best_line(view: View, effort: int = EFFORT) -> Line:
    """The coach's line. It searches again where the effort or a required play cut it short."""
    line: Line = ()
    found: list[Play] = []
    while not line or not ends_line(_after(view, line[:-1]).position, line[-1]):
        here = _after(view, line)
        if all(map(rearranges, found)):
            found = best_stop(here.position, here.progress, effort).plays()
        length = next(n for n, play in enumerate(found, start=1) if not rearranges(play))
        tidied = opening(here.position, found[:length])
        same = _after(here, tidied) == _after(here, found[:length])
        line, found = line + tidied, found[length:] if same else []
    return line


def worth_after(view: View, line: Sequence[Play], effort: int = EFFORT) -> int:
    """The mover's log-odds, in the network's unit, before the card that the line turns up.

    Unless the line ends the turn, a play that it leaves for later is not lost, and counts for it.
    """
    evaluator = Evaluator(face_up(view.position))
    left = _after(view, line if isinstance(line[-1], Move) else line[:-1])
    position, progress, *_ = left
    if line[-1] is END:
        return _worth_after_reply(evaluator, position, progress)
    if not position.cards_left(position.mover):
        return WON
    if isinstance(line[-1], Move):
        return _worth_while_awaiting(evaluator, position, progress)
    worth = worth_of(evaluator.standings(position, progress, stage_of(position)))
    later = best_line(left, effort)
    if later == (TURN,):
        # It leaves out the moves between houses, which can wait as well.
        return max(worth, best_stop(position, progress, effort).worth)
    # The card that is turned covers the waste.
    covered = any(isinstance(play, Move) and play.source.kind is Kind.WASTE for play in later)
    return worth if covered else max(worth, worth_after(left, later, effort))


def _worth_after_reply(evaluator: Evaluator, position: Position, progress: Progress) -> int:
    """The worth of ending the turn here, corrected by a short search of the next seat's reply."""
    worth = worth_of(evaluator.after_ending(position, progress))
    position, progress = position.after(END), progress.after_turn()
    if abs(worth) >= STALEMATE_WON or not progress.turns_left(position):
        return worth
    network = network_for(position.rules, position.players)
    (reply, *_), _ = searched(position, progress, network, _REPLY)
    replied = worth_of(for_last_mover(reply.standings))
    return (worth * (10 - _TRUST_IN_REPLY) + replied * _TRUST_IN_REPLY) // 10


def _worth_while_awaiting(evaluator: Evaluator, start: Position, progress: Progress) -> int:
    """The best worth that can be reached without the reserve card that is turning up."""

    def worth(position: Position) -> int:
        return worth_of(evaluator.standings(position, progress, TurnStage.AWAITING))

    worths = {start: worth(start)}
    waiting = [start]
    while waiting and len(worths) < _TABLES_WHILE_AWAITING:
        waiting.remove(table := max(waiting, key=worths.__getitem__))
        for move in urgent_moves(table) or card_moves(table):
            if move.source.kind is not Kind.RESERVE and (after := table.after(move)) not in worths:
                worths[after] = worth(after)
                waiting.append(after)
    return max(worths.values())


def _after(view: View, plays: Sequence[Play]) -> View:
    position, progress = face_up(view.position), view.progress
    for play in plays:
        position = position.after(play)
        if isinstance(play, Move):
            progress = progress.after_move(position, play)
    return View(position, progress)
