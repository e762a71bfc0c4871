"""Opening a record, or saying why it cannot be."""

from functools import partial

from crapette.play.setup import table_has_room
from crapette.records import Record
from crapette.ui.app import App, routes
from crapette.ui.forms.dialog import tell
from crapette.ui.replay.playback import open_hand
from crapette.ui.text import prompts
from crapette.ui.text.i18n import _


def open_replay(
    app: App, record: Record, hand: int = 0, *, review: bool = False, done: int = 0
) -> None:
    """Open a hand, or its review, over the present scene, to which Back returns."""
    setup = record.setup
    if not table_has_room(setup.rules, len(setup.players)):
        complain(app, prompts.no_room())
    elif review:
        watch = partial(open_hand, app, record, hand)
        app.go(routes.ReviewHand(record, hand, watch))
    else:
        open_hand(app, record, hand, done)


def complain(app: App, why: str) -> None:
    tell(app, _("This record cannot be opened"), why)
