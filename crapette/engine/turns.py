"""Ordinary play: a move, `turn` or `end`, and the passing of the turn."""

from crapette.engine import scoring
from crapette.engine.actions import END, FOUNDATIONS, Kind, Move, Pile, Play
from crapette.engine.duties import card_owed, duty_met, skipped_by
from crapette.engine.events import (
    CardMoved,
    CardRevealed,
    Event,
    HandOver,
    HandRenewed,
    TurnLost,
    TurnPassed,
)
from crapette.engine.moves import RESERVES, WASTES
from crapette.engine.position import Position
from crapette.engine.scoring import Ending, Result
from crapette.engine.state import NOBODY, Skip, State

Outcome = tuple[State, list[Event]]


def skip_by(play: Play, state: State) -> Skip | None:
    position = state.position
    if not (debt := skipped_by(position, play)):
        return None
    missed = tuple(dict.fromkeys([card_owed(position, way) for way in debt.ways]))
    ahead = isinstance(play, Move) and bool(duty_met(position, play, debt.duties))
    return Skip(position, state.progress, debt.duties, missed, ahead)


def make_play(state: State, play: Play, skip: Skip | None) -> Outcome:
    before, progress, seen, turn, _, penalised, _, agreed, _, _, drawn = state
    seat, turn = before.mover, turn.after_skip(skip) if skip else turn
    if play is END:
        state = State(before, progress, seen, turn, turn, penalised, NOBODY, agreed, drawn=drawn)
        return pass_turn(state, (seat + 1) % before.players, judge=not skip)
    position = before.after(play)
    events: list[Event] = []
    if isinstance(play, Move):
        events.append(moved_event(before, play))
        # A move changes the counts, so an agreement to a stalemate lapses with it.
        progress, agreed = progress.after_move(position, play), NOBODY
        revealed = RESERVES[seat] if position.face_down != before.face_down else None
    else:
        if not before.hands[seat]:
            events.append(HandRenewed(seat, (WASTES if before.wastes[seat] else RESERVES)[seat]))
        revealed = WASTES[seat]
    if revealed:
        card = position.cards(revealed)[-1]
        events.append(CardRevealed(seat, card, revealed))
        seen = seen if card in seen else seen | {card}
    state = State(position, progress, seen, turn, None, penalised, NOBODY, agreed, drawn=drawn)
    if position.cards_left(seat):
        return state, events
    state, ending = finish(state, scoring.win(position, seat))
    return state, events + ending


def moved_event(before: Position, move: Move) -> CardMoved:
    card, target = before.cards(move.source)[-1], move.target
    if target == FOUNDATIONS and (place := before.foundation_for(card)) is not None:
        target = Pile(Kind.FOUNDATION, place)
    return CardMoved(before.mover, card, move.source, target)


def pass_turn(state: State, seat: int, *, judge: bool = True) -> Outcome:
    """End the current turn and offer the next one to `seat`."""
    before, progress, seen, turn, *calls = state
    position = before.at_turn_of(seat)
    state = State._make((position, progress.after_turn(), seen, turn.followed_by(seat), *calls))
    if judge and state.nobody_can_move():
        return finish(state, scoring.stalemate(position, Ending.NOBODY_CAN_MOVE))
    return offer_turn(state, judge=judge)


def offer_turn(state: State, *, judge: bool = True) -> Outcome:
    """Offer the turn to the mover. Nothing here depends on a card that has not been seen."""
    position, seat = state.position, state.position.mover
    if judge and not state.progress.turns_left(position):
        return finish(state, scoring.stalemate(position, Ending.NO_PROGRESS))
    return lose_turn(state) if seat in state.penalised else (state, [TurnPassed(seat)])


def lose_turn(state: State) -> Outcome:
    seat = state.position.mover
    state = state._replace(penalised=state.penalised - {seat}, sat_out=state.sat_out | {seat})
    state, events = pass_turn(state, state.position.opponents(seat)[0])
    return state, [TurnLost(seat), *events]


def agree(state: State, seat: int) -> Outcome:
    state = state._replace(agreed=state.agreed | {seat})
    if len(state.agreed) < state.position.players:
        return state, []
    return finish(state, scoring.stalemate(state.position, Ending.AGREED))


def finish(state: State, result: Result) -> Outcome:
    return state._replace(result=result, proof=None), [HandOver(result)]
