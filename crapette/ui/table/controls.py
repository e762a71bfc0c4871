"""What the pointer and each key do at the table."""

import math
from collections.abc import Callable

import pygame
from pygame import Event

from crapette.engine import END, TURN, Action, Touch
from crapette.engine.actions import is_play
from crapette.play.setup import Setup
from crapette.ui.app import App, routes
from crapette.ui.app.sound import Cue
from crapette.ui.table import keys
from crapette.ui.table.cursor import Cursor
from crapette.ui.table.reporter import Reporter
from crapette.ui.table.source import Command, Offer, Request, TableView
from crapette.ui.table.speed_control import change_speed
from crapette.ui.text import narration
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing
from crapette.ui.widgets.field import COMMAND
from crapette.ui.widgets.focus import ENTER
from crapette.ui.widgets.scene import Scene


class Controls:
    def __init__(
        self,
        app: App,
        setup: Setup,
        cursor: Cursor,
        reporter: Reporter,
        request: Callable[[Request], None],
    ) -> None:
        self.app, self.setup, self.reporter, self.request = app, setup, reporter, request
        self.cursor, self.drag, self.board = cursor, cursor.drag, cursor.board
        self._since_call: dict[Touch, float] = {}
        self._since_turning = self._since_late_click = math.inf
        self._run_on_offered = False

    @property
    def busy(self) -> bool:
        return min(self._since_turning, self._since_late_click) < timing.DOUBLE_CLICK

    def update(self, seconds: float, view: TableView) -> None:
        self._since_turning += seconds
        self._since_late_click += seconds
        settings = self.app.settings
        if Command.RUN_ON in view.offers and not (self._run_on_offered or self.drag.picked):
            # Enter presses Run on, until an arrow key brings the cursor back to the cards.
            self.cursor.go_to(None)
        self._run_on_offered = Command.RUN_ON in view.offers
        # The hand ends the turn only once its card has been seen, or a double click would.
        seen = self._since_turning >= timing.DOUBLE_CLICK and view.offers.get(END) is Offer.LIT
        self.drag.one_click, self.drag.may_end = settings.one_click, settings.end_on_hand and seen
        self._since_call = {
            call: age + seconds
            for call, age in self._since_call.items()
            if age + seconds < timing.SECOND_CALL
        }

    def note(self, action: Action) -> None:
        """Note an action, so that a double press on Touch does not make a second, failed call."""
        if action in (TURN, END):
            self._since_turning, self.drag.may_end = 0.0, False
        if isinstance(action, Touch):
            self._since_call[action] = 0.0
        elif is_play(action):
            self._since_call.clear()

    def press(self, request: Request) -> None:
        if request not in self._since_call:
            self.request(request)

    def handle(self, event: Event, scene: Scene, view: TableView) -> bool:
        """Return False to leave the event to the scene's buttons, as on any screen."""
        if event.type == pygame.KEYDOWN and keys.meant(event) == keys.SAY_TABLE:
            cards = narration.table(self.setup, view.position)
            self.app.speak(f"{scene.spoken()} {cards}" if view.seated else cards)
            return True
        if not view.seated:
            return False
        picked, taken = self.drag.picked, True
        if event.type == pygame.WINDOWFOCUSLOST:
            self.drag.cancel()
        elif event.type == pygame.KEYDOWN:
            taken = self._key(event, scene, view)
        else:
            self._pointer(event, scene, view)
        if self.drag.picked and self.drag.picked is not picked:
            self.app.sound(Cue.LIFT)
            lifted = narration.card(self.setup, self.drag.picked.cards[0])
            self.app.speak(_("Picked up: {card}.").format(card=lifted))
        return taken

    def _pointer(self, event: Event, scene: Scene, view: TableView) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.cursor.go_to(None)
            scene.move_focus(None)
        if self.board.held or not scene.point(event):
            click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
            if click and not view.my_move:
                self._go_on()
            # A click meant for the computer's turn must not play the person's card.
            elif view.my_move and not (click and self._since_late_click < timing.LATE_CLICK):
                self.drag.handle(event)

    def _key(self, event: Event, scene: Scene, view: TableView) -> bool:
        key = keys.meant(event)
        caller = keys.touch_caller(self.setup, key)
        if view.running_on:
            self.request(Command.RUN_ON if key in ENTER else Command.GO_ON)
        elif caller is not None and Touch(caller) in view.offers:
            self.press(Touch(caller))
        elif key in keys.REQUESTS and (key != keys.END_TURN or view.my_move):
            self.request(keys.REQUESTS[key])
        elif key in keys.SPEED_STEPS and Command.SPEED in view.offers:
            self.reporter.tell(change_speed(self.app, keys.SPEED_STEPS[key]))
        elif (
            key in ENTER and Command.RUN_ON in view.offers and not (scene.focus or self.cursor.pile)
        ):
            self.request(Command.RUN_ON)
        elif key == keys.CHAT and Command.CHAT in view.offers:
            self.request(Command.CHAT)
        elif key == keys.SHEET:
            self.app.go(routes.Keys(self.setup))
        elif key == keys.MUTE:
            mute = not self.app.settings.mute
            self.app.change_settings(mute=mute)
            self.reporter.tell(_("Sound is off.") if mute else _("Sound is on."))
        elif key == keys.TURN_CARD and view.my_move and not scene.focus:
            if self._since_late_click >= timing.LATE_CLICK:
                self.request(TURN)
        else:
            return bool(event.mod & COMMAND) or self._cursor_key(event, scene, view)
        return True

    def _cursor_key(self, event: Event, scene: Scene, view: TableView) -> bool:
        cursor = self.cursor
        if self.board.held:
            return False
        if cursor.steer(event, self.app.settings.show_targets):
            scene.move_focus(None)
            if cursor.pile:
                self.app.speak(narration.contents(self.setup, view.position, cursor.pile))
            return True
        if scene.focus or event.key in (pygame.K_TAB, pygame.K_ESCAPE):
            return False
        # Whatever else is pressed on the cards must not fall through to the buttons.
        if not view.my_move and event.key not in keys.MODIFIERS:
            self._go_on()
        return not view.my_move or cursor.play(event)

    def _go_on(self) -> None:
        self._since_late_click = 0.0
        self.request(Command.GO_ON)
