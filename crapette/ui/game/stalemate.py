"""Agreeing on a stalemate with the computers: asking them, and hearing their own offer."""

from collections.abc import Callable
from functools import partial

from crapette.ai.stalemate import offers
from crapette.play import stalling
from crapette.play.game import Game
from crapette.ui.app import App
from crapette.ui.game import questions
from crapette.ui.game.seats import Question
from crapette.ui.table.source import Command, NewsQueue, RequestRefused
from crapette.ui.text import prompts


class StalemateTalks:
    def __init__(self, app: App, game: Game, news: NewsQueue, agree: Callable[[], None]) -> None:
        self.asked = False
        """A person is waiting for the computers' answer."""
        self._app, self._game, self._news, self._agree = app, game, news, agree
        self._offered = False
        objectors = partial(stalling.objectors, computers=game.setup.computers)
        self._objectors = Question(game, app.thinker, objectors)
        self._offers = Question(game, app.thinker, offers)

    @property
    def hopeless(self) -> bool:
        """Whether the computers have offered a stalemate in this stall."""
        return self._offered

    @property
    def offer_due(self) -> bool:
        """The computers offer once in each stall, as a person's turn begins."""
        game = self._game
        if self._offered or not (game.between_turns and game.setup.computers):
            return False
        if game.actor not in game.setup.here or not stalling.is_stalling(game.hand):
            return False
        return not self._offers.answer().done() or self._offers.answer().result()

    def table_changed(self) -> None:
        self.asked = False
        self._offered &= stalling.is_stalling(self._game.hand)

    def answer(self) -> None:
        if not (objectors := self._objectors.answer()).done():
            return
        self.asked = False
        if objectors.result():
            why = prompts.plays_on(self._game.setup, objectors.result()[0])
            self._news.append(RequestRefused(why, Command.STALEMATE))
        else:
            self._app.open(questions.stalemate(self._app, self._game, self._agree, offered=False))

    def offer(self) -> None:
        if self._offers.answer().done():
            self._offered = True
            self._app.open(questions.stalemate(self._app, self._game, self._agree, offered=True))
