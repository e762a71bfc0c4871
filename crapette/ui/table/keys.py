"""The table's keys."""

import pygame

from crapette import engine
from crapette.play.setup import Setup
from crapette.ui.table.seating import place_on_screen
from crapette.ui.table.source import Command, Request
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets.field import COMMAND

TURN_CARD = pygame.K_SPACE
END_TURN = pygame.K_e
TO_FOUNDATION = pygame.K_f
UNDO = pygame.K_u
REDO = pygame.K_r
SAY_TABLE = pygame.K_s
HINT = pygame.K_h
MOVES = pygame.K_l
AGAIN = pygame.K_a
LOOK = pygame.K_z
SPEED = pygame.K_v
COUNT = pygame.K_n
STYLE = pygame.K_t
MUTE = pygame.K_m
CHAT = pygame.K_c
SHEET = pygame.K_F1
SPEED_STEPS = {SPEED: 0, pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1}
SPEED_STEPS |= dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), 1)
MODIFIERS = range(pygame.K_LCTRL, pygame.K_RMETA + 1)
RUN_LENGTH = {pygame.K_PAGEUP: 1, pygame.K_PAGEDOWN: -1}
REQUESTS: dict[int, Request] = {
    END_TURN: engine.END,
    UNDO: engine.UNDO,
    REDO: Command.REDO,
    HINT: Command.HINT,
    MOVES: Command.MOVES,
    AGAIN: Command.AGAIN,
    COUNT: Command.COUNT,
    STYLE: Command.STYLE,
}

# Each lies on its seat's side of a QWERTY, AZERTY or QWERTZ keyboard.
_TOUCH = {2: (pygame.K_q, pygame.K_p), 3: (pygame.K_q, pygame.K_b, pygame.K_p)}


def meant(event: pygame.Event) -> int:
    """The key pressed, reading the usual shortcuts for undo and redo and no others."""
    if not event.mod & COMMAND:
        return int(event.key)
    if event.key == pygame.K_z:
        return REDO if event.mod & pygame.KMOD_SHIFT else UNDO
    return REDO if event.key == pygame.K_y else pygame.K_UNKNOWN


def touch_key(setup: Setup, seat: int) -> int:
    return _TOUCH[len(setup.players)][place_on_screen(setup, seat)]


def touch_caller(setup: Setup, key: int) -> int | None:
    """The person whose Touch key this is."""
    return next((seat for seat in setup.here if touch_key(setup, seat) == key), None)


def instruction(setup: Setup, position: engine.Position, action: engine.Action) -> str:
    """How to take an action that the table is pointing out, for somebody who uses the keys."""
    if isinstance(action, engine.Move) and (card := position.top(action.source)) is not None:
        how = _("Move {card} to the ticked place: arrow keys, and Enter at each end.")
        if action.target.kind is engine.Kind.FOUNDATION:
            how = _("Choose {card} with the arrow keys, and press {key}.")
        return how.format(card=naming.card_name(card), key=letter(TO_FOUNDATION))
    if isinstance(action, engine.Touch):
        return _("Press {key} to call Touch.").format(key=letter(touch_key(setup, action.seat)))
    if action is engine.END:
        return _("Press {key} to end your turn.").format(key=letter(END_TURN))
    return _("Press Space to turn a card.") if action is engine.TURN else ""


def letter(key: int) -> str:
    return chr(key).upper()
