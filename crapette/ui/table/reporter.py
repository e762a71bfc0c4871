"""Turns the engine's events into messages, sounds and speech."""

from collections.abc import Sequence

from pygame import Rect

from crapette.engine import Kind
from crapette.engine.events import (
    CardMoved,
    CardRevealed,
    Event,
    ProofBegan,
    TouchFailed,
    TouchProved,
    TurnPassed,
    Undone,
)
from crapette.play.setup import Setup
from crapette.ui.app import App
from crapette.ui.app.sound import Cue
from crapette.ui.table.messages import Messages
from crapette.ui.text import happenings, narration, prompts

_CUES = {
    CardRevealed: Cue.FLIP,
    ProofBegan: Cue.TOUCH,
    TouchProved: Cue.PROVED,
    TouchFailed: Cue.FAILED,
}


class Reporter:
    def __init__(self, app: App, setup: Setup) -> None:
        self.app, self.setup = app, setup
        self.messages = Messages()

    def clear(self) -> None:
        self.messages = Messages()

    def explain(self, words: str, about: Rect) -> None:
        self.messages.explain(words, about)
        self.app.sound(Cue.REFUSED)
        self.app.speak(words)

    def tell(self, words: str, adds: bool = False, alarm: bool = False) -> None:
        self.messages.tell(words, adds, alarm)
        self.app.speak(words, interrupt=False)

    def hand_over_turn(self, seat: int) -> None:
        if seat in self.setup.here:
            self.app.sound(Cue.YOUR_TURN)
            if len(self.setup.people) > 1:
                self.messages.announce_turn(seat, prompts.whose_turn(self.setup, seat))

    def report(self, events: Sequence[Event], proving: bool) -> None:
        if events:
            self.messages.reason = None
        if Undone() in events:
            self.messages.forget_news()
        proved = any(isinstance(event, TouchProved) for event in events)
        for event in events:
            if cue := cue_for(event):
                self.app.sound(cue)
            if isinstance(event, TurnPassed) and not proved:
                self.messages.cut_news_short()
                self.hand_over_turn(event.seat)
        self.app.speak(narration.happenings(self.setup, events), interrupt=False)
        if news := happenings.news(events, self.setup, proving):
            self.tell(news, alarm=any(isinstance(event, ProofBegan) for event in events))


def cue_for(event: Event) -> Cue | None:
    if isinstance(event, CardMoved):
        return Cue.FOUNDATION if event.target.kind is Kind.FOUNDATION else Cue.PLACE
    return _CUES.get(type(event))
