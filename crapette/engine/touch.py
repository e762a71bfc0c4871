"""Calling Touch, proving it, and what a failed call costs."""

from collections.abc import Sequence

from crapette.engine.actions import Move
from crapette.engine.duties import duty_proved
from crapette.engine.events import Event, ProofBegan, TouchFailed, TouchProved
from crapette.engine.position import Position
from crapette.engine.rules import Options
from crapette.engine.stalemate import Progress
from crapette.engine.state import NOBODY, Proof, Skip, State, Turn
from crapette.engine.turns import Outcome, lose_turn, moved_event, pass_turn


def call(state: State, caller: int, skips: Sequence[Skip], options: Options) -> Outcome:
    turn = state.callable_turn(caller)
    assert turn is not None
    if not turn.skips:
        return _fail(state, TouchFailed(caller, turn.seat, unproved=False), options)
    skip, called = skips[turn.skips[0]], turn._replace(skips=turn.skips[1:])
    state = state._replace(turn=called) if turn is state.turn else state._replace(ended_turn=called)
    proof = Proof(caller, skip, skip.position)
    return state._replace(proof=proof), [ProofBegan(caller, turn.seat)]


def proof_move(state: State, proof: Proof, move: Move) -> Outcome:
    table = proof.table
    moved = moved_event(table, move)
    skip = proof.skip
    duty = duty_proved(skip.position, skip.duties, skip.proof_cards, table, move)
    if duty is None:
        table = table.after(move, reveal=False)
        return state._replace(proof=proof._replace(table=table)), [moved]
    caller, offender = proof.caller, table.mover
    following = table.opponents(offender)
    passed_over = frozenset(following[: following.index(caller)])
    position, progress = _table_left(state, proof)
    state = state._replace(
        position=position,
        progress=progress,
        ended_turn=Turn(offender, state.turn.number),
        # A lost turn that is rewound falls due again, unless play still passes that seat by.
        penalised=state.penalised | (state.sat_out - passed_over),
        sat_out=NOBODY,
        agreed=NOBODY,
        proof=None,
    )
    state, events = pass_turn(state, caller)
    return state, [
        moved,
        TouchProved(caller, offender, moved.card, duty, proof.skip.ahead_of_reserve),
        *events,
    ]


def _table_left(state: State, proof: Proof) -> tuple[Position, Progress]:
    """What a proved call leaves, just before it ends the offender's turn."""
    if state.position.rules.touch_takes_back:
        return proof.skip.position, proof.skip.progress
    called = state.callable_turn(proof.caller)
    assert called is not None
    # If that turn had ended already, it must not count twice.
    idle = state.progress.idle_turns - (state.turn.number - called.number)
    return state.position, state.progress._replace(idle_turns=idle)


def time_out(state: State, proof: Proof, options: Options) -> Outcome:
    failure = TouchFailed(proof.caller, proof.skip.position.mover, unproved=True)
    return _fail(state._replace(proof=None), failure, options)


def _fail(state: State, failure: TouchFailed, options: Options) -> Outcome:
    events: list[Event] = [failure]
    if options.lose_next_turn:
        state = state._replace(penalised=state.penalised | {failure.caller})
        if failure.caller == state.position.mover:
            state, lost = lose_turn(state)
            events += lost
    return state, events
