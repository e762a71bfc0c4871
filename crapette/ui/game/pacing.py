"""How long the table waits after an action, before anything happens by itself."""

from collections.abc import Sequence

from crapette.engine import END, TURN, Action
from crapette.engine.events import (
    Event,
    HandOver,
    ProofBegan,
    TouchFailed,
    TouchProved,
    TurnLost,
)
from crapette.play import pace
from crapette.play.game import Game
from crapette.ui.widgets import timing

_PAUSES: dict[type, float] = {
    ProofBegan: timing.REWIND,
    TouchProved: timing.SHOW_PROOF,
    TouchFailed: timing.REWIND,
    TurnLost: timing.SHOW_PROOF,
    HandOver: timing.BEFORE_RESULT,
}


class Pacing:
    """All its times are seconds at normal speed."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.hold(pace.DEAL if game.just_dealt else timing.REWIND)

    @property
    def due(self) -> bool:
        return self._wait <= 0

    @property
    def tempo(self) -> float:
        """The share of their usual speed at which the cards fly."""
        return 1.0 if self.due else self._tempo

    def ready_for(self, action: Action) -> bool:
        return self._wait <= (self._flick if action is END else 0)

    def update(self, seconds: float) -> None:
        self._wait -= seconds

    def hold(self, seconds: float) -> None:
        self._wait, self._tempo, self._flick = seconds, 1.0, 0.0

    def linger(self, action: Action, events: Sequence[Event], *, sweep: bool = False) -> None:
        """Wait after an action that has just been taken. `sweep` means that it is part of a run."""
        here = self._game.setup.here
        self.hold(pace.pause_after(action, events, here, sweep=sweep))
        if pace.loads_one_of(here, events):
            self._tempo = timing.LOADED_TEMPO
        elif action is TURN and self._game.actor in here:
            self.hold(timing.OWN_CARD)
        elif action is TURN and self._wait == pace.TURNED:
            self._flick = pace.TURNED - pace.DEAD_TURN
        if (longest := max((_PAUSES.get(type(e), 0) for e in events), default=0)) > self._wait:
            self.hold(longest)
