"""One online hand at its server: its cards and log, and which of a seat's requests count."""

from itertools import takewhile

from crapette.engine import (
    END,
    UNDO,
    Action,
    Agree,
    Hand,
    Move,
    Options,
    Resign,
    RuleSet,
    Touch,
    parse_action,
)
from crapette.engine.drawing import Draws
from crapette.engine.events import Event
from crapette.engine.state import State
from crapette.online.errors import Code, OnlineError
from crapette.online.messages import Message, Step
from crapette.online.rules import STRICT, actor, draw_card, objection, step_of
from crapette.play.seeds import commitment
from crapette.records.record import MAX_ACTIONS

ACTIONS_PER_SEAT = MAX_ACTIONS // 3 - 3
"""So that the hand of any table fits in a record."""


class OnlineReferee:
    def __init__(
        self,
        rules: RuleSet,
        players: int,
        seed: str,
        starter: int | None = None,
        options: Options = STRICT,
        draws: Draws | None = None,
    ) -> None:
        """With the opening's `draws`, the seed decides only what a computer notices."""
        self.draws = self._first_draws = draws
        if draws:
            self.hand = Hand(draws.opening(rules, players, starter), options, seed, drawn=True)
        else:
            self.hand = Hand.deal(rules, seed, players, options, starter=starter)
        self.commitment = draws.seal if draws else commitment(seed)
        self.log: list[str] = []
        """As it is stored: each action, followed by the links of any card that it drew."""
        self.steps: list[Step] = []
        self.events: list[Event] = []
        """Of the last step."""
        self.actions_by = [0] * players
        self._furthest = self._headway()
        self._last_proof = 0
        """The number of the last action that began or ended a proof."""
        self._callable_since = [0] * players
        """The number of the last action that changed the turn which each seat's call is about."""

    def is_new(self, seat: int, action: Action, seen: int) -> bool:
        """Whether to apply what the seat chose after `seen` actions; raises if it is refused.

        A seat waits for one action before it sends the next. So if its first action since then
        is this one, it was only sent again. The log alone says so, even after a restart.
        """
        if not 0 <= seen <= len(self.steps):
            raise OnlineError(Code.STALE, f"the hand has had {len(self.steps)} actions")
        since = self.steps[seen:]
        own = next((step for step in since if step.seat == seat), None)
        if own and own.action == action:
            return False
        if seen < self._last_proof and not isinstance(action, Resign):
            raise OnlineError(Code.STALE, "a proof has begun or ended since you chose that")
        if error := objection(self.hand, seat, action):
            raise error
        strict = self.hand.options.strict
        if isinstance(action, Touch) and not strict and seen < self._callable_since[seat]:
            raise OnlineError(Code.STALE, "the turn that you called can no longer be called")
        overtaken = own or any(_overtakes(step.action, action) for step in since)
        if overtaken and not isinstance(action, Resign):
            raise OnlineError(Code.STALE, "the table has changed since you chose that")
        if refusal := self.hand.refusal(action):
            raise OnlineError(Code.ILLEGAL, str(refusal), refusal.reason)
        if isinstance(action, Touch) and strict and _has_called_touch(self.hand, seat):
            raise OnlineError(Code.NOT_ALLOWED, "you have called Touch in this turn already")
        return not (isinstance(action, Agree) and seat in self.hand.state.agreed)

    def replay(self, line: str) -> None:
        """Apply a line of a stored `log`."""
        action, _, links = line.partition(":")
        self.push(parse_action(action), tuple(links.split(":")) if links else ())

    def push(self, action: Action, links: tuple[str, ...] = ()) -> bool:
        """Apply an action, and say whether the clock starts again.

        It does for a new turn, for real headway and around a proof, but not for cards shuffled to
        and fro.
        """
        hand, earlier = self.hand, self.hand.state
        seat = actor(hand, action)
        self.draws, card = draw_card(hand, action, self.draws, links)
        self.events = hand.push(action, card)
        self.steps.append(step_of(seat, hand, self.events, links))
        self.log.append(":".join([str(hand.log[-1]), *links]))
        self.actions_by[seat] += 1
        for caller in range(len(self._callable_since)):
            if _turn_called(earlier, caller) != _turn_called(hand.state, caller):
                self._callable_since[caller] = len(self.steps)
        if bool(earlier.proof) != bool(hand.state.proof):
            self._last_proof = len(self.steps)
        if not hand.state.proof and not hand.undo_is_free():
            self._forget_plays()
        before, self._furthest = self._furthest, max(self._furthest, self._headway())
        return self._furthest > before or self._last_proof == len(self.steps)

    def opening(self) -> Message:
        """The cards that lay face up after the deal."""
        start = self.hand.start
        reserves = [[str(card) for card in reserve] for reserve in start.reserves]
        return {
            "reserves": [reserve[-1] for reserve in reserves if reserve],
            **({"open_reserves": reserves} if start.rules.open_reserve else {}),
            "houses": [str(house[0]) for house in start.houses],
            "to_move": start.mover + 1,
        }

    def opening_links(self) -> Message:
        return {"links": self._first_draws.links} if self._first_draws else {}

    def _forget_plays(self) -> None:
        """No undo can reach the states before now, and they would be most of a table's memory.

        A computer still needs each seat's latest move, and those since the last progress.
        """
        played, state = self.hand.played, self.hand.state
        since = state.turn.number - state.progress.idle_turns
        moves = [one for one in played[:-1] if isinstance(one.play, Move)]
        latest = {one.before.position.mover: one for one in moves}
        played[:-1] = [
            one
            for one in moves
            if one.before.turn.number >= since or one is latest[one.before.position.mover]
        ]

    def _headway(self) -> tuple[int, int]:
        position = self.hand.state.position
        built = sum(map(len, position.foundations))
        return self.hand.state.turn.number, built - position.cards_left(position.mover)


def _overtakes(done: Action, wanted: Action) -> bool:
    """Whether `wanted`, chosen without knowing of `done`, may no longer be meant."""
    if isinstance(wanted, Agree):
        return isinstance(done, Move) or done is UNDO
    return not isinstance(wanted, Touch) and not isinstance(done, Touch | Agree)


def _turn_called(state: State, caller: int) -> int | None:
    turn = state.callable_turn(caller)
    return None if turn is None else turn.number


def _has_called_touch(hand: Hand, seat: int) -> bool:
    """In this turn. At a strict table every Touch fails and is free, so one a turn is enough."""
    return Touch(seat) in takewhile(lambda action: action is not END, reversed(hand.log))
