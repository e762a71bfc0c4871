"""The table playing a blocked hand on by itself, until somebody makes progress or it ends."""

from collections.abc import Sequence

from crapette.ai import Level, choose
from crapette.engine import Action
from crapette.engine.actions import is_play
from crapette.engine.events import CardMoved, Event
from crapette.play import stalling
from crapette.play.aids import plain_play
from crapette.play.game import Game
from crapette.ui.app import App
from crapette.ui.game.pacing import Pacing
from crapette.ui.game.seats import Question
from crapette.ui.table.source import NewsQueue, Told
from crapette.ui.text import naming
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.widgets import timing

_FOR_A_PERSON = Level.MEDIUM
"""The level that plays for a person: too weak for Run on to be a way of winning."""


class RunOn:
    def __init__(self, app: App, game: Game, pacing: Pacing, news: NewsQueue) -> None:
        self.running = False
        self.began_at = 0
        """The place of Run on's first play in the hand's list of plays."""
        self._game, self._pacing, self._news = game, pacing, news
        self._choice = Question(game, app.thinker, choose)
        self._first_turn = 0
        self._age = self._plays_due = 0.0

    @property
    def just_begun(self) -> bool:
        """Whether it began so lately that a click is only the second half of a double click."""
        return self.running and self._age < timing.DOUBLE_CLICK

    def start(self) -> None:
        hand = self._game.hand
        if stalling.is_blocked(hand):
            self.running, self._age, self._plays_due = True, 0.0, 0.0
            self.began_at, self._first_turn = len(hand.played), hand.state.turn.number

    def stop(self) -> None:
        if self.running:
            stopped = ngettext(
                "Stopped after {turns} turn.", "Stopped after {turns} turns.", self._turns
            )
            self._end(stopped.format(turns=self._turns))

    def update(self, seconds: float, top_rate: float = timing.RUN_ON_RATE) -> None:
        """Run on gathers speed, so that a short run can be seen and a long one is soon over."""
        self._age += seconds
        rate = min(top_rate, timing.RUN_ON_RATE * (0.1 + self._age))
        self._plays_due = min(self._plays_due, 1.0) + rate * seconds

    def next_play(self) -> Action | None:
        """The mover's next play, if it is due and worked out. A computer keeps its level."""
        game = self._game
        if not self.running or self._plays_due < 1:
            return None
        play: Action | None = plain_play(game.hand.position)
        if play is None:
            answer = self._choice.answer(game.level(game.actor) or _FOR_A_PERSON)
            play = answer.result() if answer.done() else None
        self._plays_due -= play is not None
        return play

    def to_show(self, events: Sequence[Event]) -> Sequence[Event]:
        """The events to report. All of Run on's plays but the last are too quick for that."""
        return () if self.running and stalling.is_blocked(self._game.hand) else events

    def follow(self, action: Action, events: Sequence[Event]) -> None:
        """Call this after every action. It stops Run on once the hand is no longer blocked."""
        if not is_play(action):
            self.running = False
        elif self.running and not stalling.is_blocked(self._game.hand):
            moved = next((event for event in events if isinstance(event, CardMoved)), None)
            counted = _("Nobody could get any further, so the cards are counted.")
            self._end(self._progress(moved) if moved else counted)
            self._pacing.hold(timing.AFTER_RUN_ON)

    @property
    def _turns(self) -> int:
        return self._game.hand.state.turn.number - self._first_turn + 1

    def _end(self, what_happened: str) -> None:
        self.running = False
        self._news.append(Told(what_happened))

    def _progress(self, moved: CardMoved) -> str:
        setup, turns = self._game.setup, self._turns
        said = ngettext(
            "After {turns} turn, {name} could play {card}.",
            "After {turns} turns, {name} could play {card}.",
            turns,
        )
        if naming.is_you(setup, moved.seat):
            said = ngettext(
                "After {turns} turn, you could play {card}. Go on from here.",
                "After {turns} turns, you could play {card}. Go on from here.",
                turns,
            )
        name, card = naming.player_name(setup, moved.seat), naming.card_name(moved.card)
        return said.format(turns=turns, name=name, card=card)
