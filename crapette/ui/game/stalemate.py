"""Agreeing with the computers to count the cards: asking them, and hearing their own offer."""

from collections.abc import Callable
from functools import partial

from crapette.ai.stalemate import offers
from crapette.play import stalling
from crapette.play.game import Game
from crapette.ui.app import App
from crapette.ui.game import questions
from crapette.ui.game.seats import Question
from crapette.ui.table.source import Command, NewsQueue, RequestRefused, Told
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
    def offer_due(self) -> bool:
        """The computers offer once in each block, as a person's turn begins."""
        game = self._game
        if self._offered or not (game.between_turns and game.setup.computers):
            return False
        if game.actor not in game.setup.here or not stalling.is_blocked(game.hand):
            return False
        return not self._offers.answer().done() or self._offers.answer().result()

    def table_changed(self) -> None:
        self.asked = False
        self._offered &= stalling.is_blocked(self._game.hand)

    def answer(self) -> None:
        if not (objectors := self._objectors.answer()).done():
            return
        self.asked = False
        if objectors.result():
            why = prompts.plays_on(self._game.setup, objectors.result()[0])
            self._news.append(RequestRefused(why, Command.COUNT))
        else:
            self._app.open(questions.count(self._app, self._game, self._agree))

    def offer(self) -> None:
        if self._offers.answer().done() and self.offer_due:
            self._offered = True
            setup = self._game.setup
            self._news.append(Told(prompts.offers_to_count(setup, setup.computers[0])))
