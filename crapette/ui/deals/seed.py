"""Playing a deal whose code, its seed, is typed or pasted."""

import re
from dataclasses import replace

import pygame
from pygame import Event, Surface

from crapette.ai import Level
from crapette.engine import InvalidInputError
from crapette.play.game import Game
from crapette.play.seeds import is_drawn_code, read_seed
from crapette.play.setup import Player, Setup, printable
from crapette.ui.app import App, routes
from crapette.ui.art import portraits
from crapette.ui.forms.form import Line
from crapette.ui.forms.setup_form import SetupForm
from crapette.ui.text import naming
from crapette.ui.text.deal_words import shown_seed
from crapette.ui.text.i18n import _
from crapette.ui.widgets import clipboard
from crapette.ui.widgets.choices import Choice, PictureChoice
from crapette.ui.widgets.copying import asks_paste, paste_prompt
from crapette.ui.widgets.field import Field
from crapette.ui.widgets.focus import ENTER
from crapette.ui.widgets.widgets import Button, Widget

LONGEST = 400
_REMEMBERED = "seed"


class SeedScreen(SetupForm):
    def __init__(self, app: App) -> None:
        super().__init__(app, app.store.setups.last(_REMEMBERED) or Setup())
        self.seat = 0
        self.typed = self.trouble = ""

    def title(self) -> str:
        return _("Play a given deal")

    def first_focus(self) -> Widget:
        return self.widgets[0]

    def help(self) -> str:
        seed = read_seed(self.typed)
        if self.trouble:
            return self.trouble
        if re.fullmatch("[0-9a-f]{64}", seed):
            return _("That looks like a deal’s seal, not its code. It will deal other cards.")
        if seed and seed != self.typed.strip():
            return _("The code is read as “{code}”.").format(code=shown_seed(seed, 40))
        return _("A deal code gives the same cards under the same rules. It counts as practice.")

    def rows(self) -> list[Line]:
        players = self.setup.players
        level = players[1].level
        self.seat = min(self.seat, len(players) - 1)
        opponents: list[tuple[Level | None, str]] = [(one, naming.level_name(one)) for one in Level]
        opponents.append((None, _("A person")))
        seats = [(n, _("Seat {number}").format(number=n + 1)) for n in range(len(players))]
        seat = Choice(_("Your cards"), seats, self.seat, self._sit)
        seat.enabled = level is not None
        return [
            Field(_("Deal code"), self.typed, self._type, LONGEST + 1, paste_prompt()),
            self._rules_row(),
            PictureChoice(_("Opponent"), opponents, level, self._choose_level, _portrait, tall=64),
            *self._players_rows(Player(level=level)),
            seat,
        ]

    def footer(self) -> list[Widget]:
        return [
            Button(_("Paste"), self._paste),
            Button(_("Deal"), self._deal, "primary"),
        ]

    def handle(self, event: Event) -> None:
        if asks_paste(event):
            self._paste()
        elif event.type == pygame.KEYDOWN and event.key in ENTER and self.focus is self.widgets[0]:
            self._deal()
        else:
            super().handle(event)

    def _type(self, text: str) -> None:
        self.typed, self.trouble = text, _too_long() if len(text) > LONGEST else ""

    def _paste(self) -> None:
        try:
            seed = printable(read_seed(clipboard.read()))
        except InvalidInputError:
            seed = None
        if seed is None or len(seed) > LONGEST:
            self._complain(_too_long())
        elif not seed:
            self._complain(_("There is no text on the clipboard."))
        else:
            self._type(seed)
            self.refresh()
            self.app.speak(f"{self.widgets[0].describe()}. {self.help()}")

    def _complain(self, trouble: str) -> None:
        self.trouble = trouble
        self.app.speak(trouble)

    def _choose_level(self, level: Level | None) -> None:
        self._set("players", (Player(), *[Player(level=level)] * (len(self.setup.players) - 1)))

    def _sit(self, seat: int) -> None:
        self.seat = seat

    def _deal(self) -> None:
        seed = read_seed(self.typed)
        if not seed or len(self.typed) > LONGEST:
            self._complain(_too_long() if seed else _("Type or paste a deal code first."))
            self.move_focus(self.widgets[0])
            return
        setup = replace(self.setup.single_hand(), starter=None)
        self.app.store.setups.remember(_REMEMBERED, setup)
        players = [*setup.players[1:]]
        players.insert(self.seat, Player())
        try:
            game = Game(replace(setup, players=tuple(players), drawn=is_drawn_code(seed)), seed)
        except InvalidInputError:
            self._complain(_("Those cards were drawn under other rules. Choose the same rules."))
        else:
            self.app.go(routes.Table(game))


def _portrait(level: Level | None, side: int) -> Surface:
    return portraits.character(level, side) if level else portraits.person(0, side)


def _too_long() -> str:
    return _("That is too long: a deal code has at most {count} characters.").format(count=LONGEST)
