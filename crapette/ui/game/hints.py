"""The coach's hint: worked out in the background, then a nudge, then the line, move by move."""

from concurrent.futures import Future
from functools import partial

from crapette.coach.hints import Hint, hint
from crapette.engine import Move, Position
from crapette.engine.turns import moved_event
from crapette.play.game import Game
from crapette.ui.app import App
from crapette.ui.table.source import NewsQueue, Told, Withdrawn
from crapette.ui.text import advice, narration
from crapette.ui.text.i18n import _


class Hints:
    def __init__(self, app: App, game: Game, news: NewsQueue) -> None:
        self.nudged: Hint | None = None
        """A line of which the player has been told only what to look for."""
        self.shown: Hint | None = None
        """The part of the hinted line that has not been played yet."""
        self._app, self._game, self._news = app, game, news
        self._coming: Future[Hint] | None = None
        self._position: Position | None = None
        self._stages_told, self._told = False, ""

    @property
    def busy(self) -> bool:
        return self._coming is not None

    def ask(self) -> None:
        hand = self._game.hand
        if known := self.nudged or self.shown:
            self._show(known)
        elif not self._coming:
            self._position = hand.position
            self._coming = self._app.thinker.think(partial(hint, hand.view()))

    def update(self) -> None:
        if self._coming and self._coming.done():
            found, self._coming = self._coming.result(), None
            # A line without a move leaves nothing to look for.
            (self._nudge if isinstance(found.plays[0], Move) else self._show)(found)

    def follow(self, position: Position) -> None:
        """The hint stays up for as long as the player keeps to its line."""
        before, known = self._position, self.nudged or self.shown
        if before is None or position == before:
            return
        if not (known and len(known.plays) > 1 and position == before.after(known.plays[0])):
            self._end_nudge()
            self._position = self.shown = self._coming = None
            return
        self._position, rest = position, Hint.of(position, known.plays[1:])
        if self.nudged and isinstance(rest.plays[0], Move):
            self.nudged = rest
        else:
            self._show(rest)

    def _nudge(self, found: Hint) -> None:
        self.nudged = found
        # The hint itself is what is announced. The first time, a tip follows it.
        tip = [] if self._stages_told else [_("Ask for the hint again to see the moves.")]
        self._stages_told, self._told = True, " ".join([advice.nudge(found.reason), *tip])
        self._news.append(Told(self._told))

    def _end_nudge(self) -> None:
        if self.nudged:
            self.nudged = None
            self._news.append(Withdrawn(self._told))

    def _show(self, shown: Hint) -> None:
        self._end_nudge()
        self.shown = shown
        said = advice.hint(shown)
        if isinstance(play := shown.plays[0], Move) and self._position:
            moved = moved_event(self._position, play)
            said += " " + narration.happenings(self._game.setup, [moved])
        self._app.speak(said, interrupt=False)
