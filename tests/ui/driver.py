"""Plays the real app through pygame's event queue, on a clock of its own."""

import os
from concurrent.futures import Future
from contextlib import nullcontext
from types import MappingProxyType

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame

from crapette.ai import Level, choose
from crapette.engine import END, TURN, Hand, Kind, Pile, parse_action
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.storage.store import Store
from crapette.ui.app import App, routes
from crapette.ui.game.local import LocalSource
from crapette.ui.table.scene import TableScene
from crapette.ui.table.source import Command
from crapette.ui.table.sprites import sprite_keys
from crapette.ui.text.i18n import _
from crapette.ui.widgets.choices import Stepper
from crapette.ui.widgets.pointer import Pointer
from tests.ui.opening import open_menu

FRAME = 1 / 30
TWO_PEOPLE = (Player("Ann"), Player("Bob"))
EASY, MEDIUM, HARD, MASTER = (
    Player(level=level) for level in (Level.EASY, Level.MEDIUM, Level.HARD, Level.MASTER)
)
QUICK = {"speed": "fastest", "reduced_motion": True}


class InstantThinker:
    """Thinks at once, so that a test does not depend on how fast the machine is."""

    waiting = nullcontext

    def think(self, problem):
        future = Future()
        future.set_result(problem())
        return future

    def close(self):
        pass


def pile(name):
    """R1, W2, H3, F5 or hand1."""
    kind = Kind.HAND if name.startswith("hand") else Kind(name[0])
    return Pile(kind, int(name.lstrip("RWHFhand")) - 1)


class Driver:
    # Most tests make every play themselves, End turn included.
    usual_settings = MappingProxyType(
        {"language": "en", "tutorial_offered": True, "auto_end": False}
    )

    def __init__(self, home, size=(1024, 600), **settings):
        self.store = Store(home)
        self.store.change_settings(**(self.usual_settings | settings))
        self.app = App(self.store, size)
        self.app.thinker = InstantThinker()
        self.app.pointer = Pointer(system_double_click=lambda: 0)
        pygame.event.clear()
        open_menu(self.app)
        self.pointer = (0, 0)
        self.button_down = False
        self.step()

    def close(self):
        self.app.shut_down()
        self.store.close()

    # Looking

    @property
    def scene(self):
        return self.app.scene

    @property
    def table(self):
        return next(scene for scene in self.app.scenes if isinstance(scene, TableScene))

    @property
    def game(self):
        return self.table.source.game

    @property
    def hand(self):
        return self.game.hand

    @property
    def showing_proof(self):
        """A proof that has succeeded is left up for a moment."""
        return self.table.view.proving and not self.game.proving

    @property
    def log(self):
        return [str(action) for action in self.hand.log]

    @property
    def text(self):
        """Everything written in the last frame."""
        return "\n".join(words for words, _fitted in self.app.pen.written).replace("\xa0", " ")

    def widget(self, label):
        found = [widget for widget in self.scene.widgets if widget.label == label]
        assert found, f"no {label!r} among {[widget.label for widget in self.scene.widgets]}"
        return found[0]

    def at(self, where, from_top=1):
        """A point on a pile's card: its middle, or the strip that shows if it is covered."""
        if isinstance(where, str):
            where = pile(where)
        if not isinstance(where, Pile):
            return where
        board = self.table.board
        if where.kind is Kind.FOUNDATION and where.place < 0:
            where = Pile(Kind.FOUNDATION, 0)
        area = board.card_area(where, from_top)
        aside = 0 if from_top == 1 else board.spot(where).direction * round(area.w * 0.42)
        return area.centerx - aside, area.centery

    def top(self, name):
        """The rank and suit of a pile's top card, as the table shows it."""
        return str(self.table.board.position.cards(pile(name))[-1])[:2]

    def pixels(self):
        return pygame.image.tobytes(self.app.window.get_surface(), "RGB")

    def assert_settled(self):
        """Every card lies where the engine has it, the right way up."""
        board, position = self.table.board, self.hand.position
        assert not board.held
        for place in position.piles():
            cards = sprite_keys(position, place)
            for index, card in enumerate(cards):
                sprite = board.sprites[card]
                assert sprite.at == board.spot(place).card(index, len(cards)).topleft, card
                assert sprite.side == (index >= position.hidden(place)), card

    def screenshot(self, path):
        pygame.image.save(self.app.window.get_surface(), path)

    # Time

    def step(self, seconds=FRAME):
        return self.app.step(seconds)

    def wait(self, seconds, frame=0.1):
        for _time in range(round(seconds / frame)):
            self.step(frame)

    def until(self, condition, limit=600, frame=0.1):
        """Let time pass until the condition holds, and return how much did."""
        waited = 0
        while not condition():
            assert waited < limit, f"still waiting after {limit} s:\n{self.text}"
            self.step(frame)
            waited += frame
        return waited

    def settle(self):
        self.until(lambda: not self.table.board.moving, limit=10)
        self.step()

    def read(self, words, limit=20):
        """Wait for these words to be on screen, and return how long that took."""
        return self.until(lambda: words in self.text, limit)

    def start(self):
        """Let a computer that is waiting to start do so."""
        if self.scene is self.table and Command.START in self.table.view.offers:
            self.table.request(Command.START)

    def await_person(self):
        """Wait until the table wants a person's move, or something has opened over it."""
        table = self.table
        self.start()
        self.until(lambda: self.scene is not table or table.view.my_move, frame=0.25)

    # Input

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, **details))
        self.step()

    def move(self, where):
        self.pointer = self.at(where)
        self.post(
            pygame.MOUSEMOTION, pos=self.pointer, rel=(0, 0), buttons=(self.button_down, 0, 0)
        )

    def press(self, where, button=1):
        self.pointer, self.button_down = self.at(where), self.button_down or button == 1
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.pointer, button=button)

    def release(self, where=None, button=1):
        self.pointer = self.at(where or self.pointer)
        self.button_down = self.button_down and button != 1
        self.post(pygame.MOUSEBUTTONUP, pos=self.pointer, button=button)

    def click(self, where):
        self.press(where)
        self.release()

    def drag(self, source, target):
        self.app.pointer.end_double_click()
        self.press(source)
        self.move(target)
        self.release()

    def key(self, key, mod=0):
        self.post(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=mod)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def push(self, label):
        """A deliberate click, however soon after the last."""
        self.app.pointer.end_double_click()
        self.click(self.reach(label).control.center)

    def reach(self, label):
        """The widget, unfolded and scrolled into sight if need be."""
        labels = [widget.label for widget in self.scene.widgets]
        for fold in (_("More options"), _("More")):
            if label not in labels and fold in labels:
                self.push(fold)
        for notches in (99, *[-1] * len(self.scene.widgets)):
            if self.widget(label).area:
                break
            self.post(pygame.MOUSEWHEEL, y=notches)
        return self.widget(label)

    def pick(self, label, value):
        """Click a choice until it shows this value."""
        wanted = [name for _option, name in self.reach(label).options].index(value)
        for _click in self.widget(label).options:
            choice = self.reach(label)
            if choice.chosen == wanted:
                return
            self.app.pointer.end_double_click()
            stepped = isinstance(choice, Stepper)
            cell = choice.ends[wanted > choice.chosen] if stepped else choice.cells[wanted]
            if not cell:
                for step in (_("All rule sets"), value, _("Use these rules")):
                    self.push(step)
                return
            self.click(cell.center)
        raise AssertionError(f"{label} does not take {value}")

    def resize(self, size):
        self.app.window.size = size
        self.post(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])

    # Playing

    def sit(self, position=None, seed="seed", **setup):
        """Go to a table, dealt from the seed or laid out as the position."""
        if position:
            setup["rules"] = position.rules
        self.app.pointer.end_double_click()
        game = Game(Setup(**setup), seed)
        if position:
            # A prepared position has no deal to be saved as.
            game.hand = Hand(position, game.setup.options, seed)
            self.app.go_home(then=TableScene(self.app, LocalSource(self.app, game)))
        else:
            self.app.go(routes.Table(game))
        self.start()
        self.until(lambda: not self.table.board.moving, frame=0.25)
        self.step()

    def perform(self, play):
        """Make a play with the mouse, as a person would."""
        if play is TURN:
            self.step(0.5)
            self.click(Pile(Kind.HAND, self.table.view.position.mover))
        elif play is END:
            self.click(self.table.bars.area_of(END).center)
        else:
            self.drag(play.source, play.target)

    def play(self, *plays):
        for play in plays:
            self.perform(parse_action(play))

    def play_well(self, plays=5000):
        """Make good plays for every person, until the result shows or enough have been made."""
        for _time in range(plays):
            self.await_person()
            if self.hand.result:
                return
            if self.scene is not self.table:
                self.push("Play on")
                continue
            done, play = len(self.hand.log), choose(self.hand.view(), Level.MEDIUM)
            self.perform(play)
            assert self.hand.log[done : done + 1] == [play], self.text
