"""An online game as one seat follows it. Whatever cannot be true raises `ValueError`."""

import copy
from dataclasses import dataclass, field
from typing import TypeVar

from crapette.engine import (
    Action,
    Card,
    Ending,
    Hand,
    IllegalActionError,
    Position,
    Refusal,
    Resign,
    RuleSet,
    unseen,
)
from crapette.engine.drawing import Draws
from crapette.engine.events import Event
from crapette.online.errors import OnlineError
from crapette.online.messages import Message, Step, read
from crapette.online.rules import draw_card, objection, step_of
from crapette.play.game import Game

_T = TypeVar("_T")


@dataclass(eq=False)
class OnlineGame:
    """Only the server's actions change it: send yours with `Client.act`."""

    known: Game
    """Its hand has `UNSEEN` for each card that has not turned up. A drawn one has its deal code."""
    seat: int
    """The player's own."""
    pledge: str
    """The hash of the server's secret, given before anybody contributed."""
    draws: Draws | None = None
    """None where the server deals."""
    steps: list[Step] = field(default_factory=list)
    pending: Action | None = None
    """Sent, and not made or refused yet."""
    drawing: Action | None = None
    """The mover's action for which a card is being drawn. Only a resignation can come first."""

    @property
    def hand(self) -> Hand:
        return self.known.hand

    @property
    def my_move(self) -> bool:
        free = self.pending is None and self.drawing is None
        return self.known.actor == self.seat and not self.hand.result and free

    def why_not(self, action: Action) -> Refusal | OnlineError | None:
        return objection(self.hand, self.seat, action) or self.hand.refusal(action)

    def check_draw(self, seat: int, action: Action) -> None:
        self._check(seat, action)
        if not (self.draws and self.hand.needs_card(action)):
            raise ValueError(f"{action} draws no card")

    def begin_draw(self, seat: int, action: Action) -> None:
        self.check_draw(seat, action)
        self.drawing = action

    def apply(self, step: Step) -> list[Event]:
        self._check(step.seat, step.action)
        draws, drawn = draw_card(self.hand, step.action, self.draws, step.links)
        if self.hand.needs_card(step.action) and not (step.card and drawn in (None, step.card)):
            raise ValueError(f"{step.action} cannot show {step.card}")
        # A dealer judges a stalemate on cards that we have not seen, until the deal is checked.
        stuck = not draws and step.ending is Ending.NOBODY_CAN_MOVE
        proving = self.known.proving
        events = self.known.push(step.action, step.card, stuck=stuck)
        self.steps.append(step)
        self.draws, self.drawing = draws, None
        self.hand.seed = str(draws) if draws else None
        # What was sent before a proof began or ended will be refused.
        overtaken = step.ending or proving != self.known.proving
        if overtaken or (step.seat, step.action) == (self.seat, self.pending):
            self.pending = None
        if step_of(step.seat, self.hand, events, step.links) != step:
            raise ValueError(f"the server and the rules differ on what {step.action} leads to")
        return events

    def twin(self) -> "OnlineGame":
        """A copy for another thread. States never change, so only the lists need copying."""
        twin = _with_own_lists(self)
        twin.known = _with_own_lists(self.known)
        twin.known.hand = _with_own_lists(self.hand)
        return twin

    def _check(self, seat: int, action: Action) -> None:
        if error := objection(self.hand, seat, action):
            raise ValueError(f"{action} by seat {seat + 1}: {error}")
        if refusal := self.hand.refusal(action):
            raise IllegalActionError(refusal)
        if self.drawing not in (None, action) and not isinstance(action, Resign):
            raise ValueError(f"a card was drawn for {self.drawing}, not for {action}")


def read_opening(rules: RuleSet, players: int, opening: Message) -> Position:
    reserves: list[list[str]] = [[top] for top in opening["reserves"]] or [[]] * players
    reserves = opening["open_reserves"] if rules.open_reserve else reserves
    houses, each = read(opening["houses"], list[str]), rules.houses
    if (len(reserves), len(houses)) != (players, players * each):
        raise ValueError("the opening does not fit the rules")
    shown = [
        tuple(map(Card.parse, [*reserves[seat], *houses[seat * each :][:each]]))
        for seat in range(players)
    ]
    return unseen.opening(rules, shown, read(opening.get("to_move"), int) - 1)


def _with_own_lists(original: _T) -> _T:
    twin = copy.copy(original)
    vars(twin).update({k: list(v) for k, v in vars(original).items() if isinstance(v, list)})
    return twin
