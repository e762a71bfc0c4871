"""The leg of the tour that visits the club."""

from crapette.engine import ASSIST, Resign
from crapette.play.club.ranking import DealScore, Entrant
from crapette.records.evening_text import EveningFault
from crapette.ui.app import routes
from crapette.ui.club.evening import EveningScreen
from crapette.ui.club.receiving import complaint
from crapette.ui.club.season import SeasonScreen
from crapette.ui.forms.dialog import tell
from crapette.ui.game import questions
from crapette.ui.text.i18n import _
from tests.club import be, play_deal, play_evening, regulars_play

GUESTS = ["Marie-Madeleine Roux", "", "Sophia-Wilhelmina M.", "Tom"]


def club(window):
    app, store = window.app, window.store
    app.club.start = lambda urgent="": None
    be(store, "Wolfgang Maximilian")
    app.go(routes.Place.CLUB)
    yield "no evening yet"
    window.push(_("The season"))
    yield "an empty season"
    window.key("escape")
    evening = window.scene.evening
    yield from _first_deal(window, evening)
    play_deal(store, evening, ASSIST)
    play_deal(store, evening)
    for number, name in enumerate(GUESTS):
        guest = Entrant(f"{number:08x}", name=name, picture=number, is_guest=True)
        store.evenings.keep_guest(evening, guest, [DealScore(100 if number < 3 else -100)] * 3)
        window.scene.refresh()
        yield f"a finished evening with {number + 1} guests"
    window.push(_("Send to a friend"))
    yield "sent"
    for fault in EveningFault:
        app.close()
        tell(app, _("This evening cannot be opened"), complaint(fault))
        yield fault.name
    app.go_home(then=SeasonScreen(app))
    yield "a season begun"
    for _evening in range(8):
        last = play_evening(store)
    app.go_home(then=SeasonScreen(app))
    window.push(_("Earlier"))
    yield "the cup"
    app.go_home(then=EveningScreen(app, last))
    yield "an evening won"
    be(store, "João da Conceição")
    app.go_home()
    app.go(routes.Place.CLUB)
    yield "an evening that others have entered"
    window.push(_("All evenings"))
    yield "all evenings"
    app.go(routes.PastHand(store.history.latest(1)[0]))
    yield "a deal not played yet"
    window.push(_("Go to the evening"))
    yield "an evening not begun"


def _first_deal(window, evening):
    app = window.app
    window.push(_("Play deal {number}").format(number=1))
    yield "the table"
    for question in (questions.assisted_hint, questions.assisted_undo):
        app.open(question(app, print, window.game.id))
        yield question.__name__
        app.close()
    window.key("escape")
    window.push(_("Restart"))
    yield "restart"
    window.push(_("Back to the table"))
    window.table.request(Resign(0))
    window.until(lambda: window.scene is not window.table)
    yield "the result"
    window.push(_("How did the others do?"))
    yield "the regulars are playing"
    app.club.failed, app.club.changes = True, app.club.changes + 1
    yield "their play has broken off"
    regulars_play(window.store, evening)
    app.club.failed, app.club.changes = False, app.club.changes + 1
    yield "after one deal"
    window.key("escape")
    yield "an evening begun"
    window.push(_("The evening so far"))
