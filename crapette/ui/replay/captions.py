"""The caption under a still of a replay."""

from dataclasses import replace

from crapette.engine import ASSIST, END, TURN, UNDO, Agree, Card, Resign, Touch
from crapette.engine.events import CardRevealed, Event
from crapette.play.setup import MAX_NAME, Player, Setup
from crapette.play.stills import Still
from crapette.ui.game import result_words
from crapette.ui.text import happenings, naming, prompts
from crapette.ui.text.happenings import move_words
from crapette.ui.text.i18n import _
from crapette.ui.text.legible import is_blank


def caption(setup: Setup, still: Still) -> str:
    setup = _by_name(setup)
    if result := still.result:
        score = result_words.score(setup, result)
        return f"{result_words.headline(setup, result)}\n{score.strip()}"
    return happenings.news(still.events, setup, still.proving) or _action_words(setup, still)


def _by_name(setup: Setup) -> Setup:
    """Anybody may be watching, so a person who has a name is not addressed as "you"."""
    if all(is_blank(setup.players[seat].name) for seat in setup.people):
        return setup
    names = (naming.player_name(setup, seat) for seat in range(len(setup.players)))
    return replace(setup, players=tuple(Player(name[:MAX_NAME]) for name in names))


def _action_words(setup: Setup, still: Still) -> str:
    action = still.action
    seat = action.seat if isinstance(action, Touch | Agree | Resign) else still.seat
    if action is None:
        turn = prompts.whose_turn(setup, still.position.mover)
        return turn if still.done else f"{_('The deal')}  ·  {turn}"
    if action is ASSIST:
        return _("Help was used here, so the hand counts as assisted.")
    if action is UNDO:
        return _("Undone.")
    if action is END:
        done = _("end of the turn")
    elif action is TURN:
        done = _("{card} turned").format(card=naming.card_name(_revealed(still.events)))
    elif isinstance(action, Agree):
        done = _("ready for a stalemate")
    else:
        done = move_words(still.trail[-1])
    return _("{name}: {deed}").format(name=naming.player_name(setup, seat), deed=done)


def _revealed(events: tuple[Event, ...]) -> Card:
    return next(event.card for event in events if isinstance(event, CardRevealed))
