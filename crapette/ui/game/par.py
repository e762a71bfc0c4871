"""The daily challenge's par, worked out in the background, and the result to paste to friends."""

from concurrent.futures import Future
from datetime import date
from functools import partial
from weakref import WeakKeyDictionary

from crapette.engine import Result, RuleSet
from crapette.play import daily
from crapette.storage.challenges import DailyAttempt
from crapette.ui.app import App
from crapette.ui.text import deal_words
from crapette.ui.text.i18n import _
from crapette.ui.widgets.copying import CopyButton

_asked: WeakKeyDictionary[App, tuple[date, RuleSet, Future[Result]]] = WeakKeyDictionary()


def par_of(app: App, day: date, rules: RuleSet) -> Result | None:
    """The par, or None until it is ready. Only one day is worked out at a time."""
    _keep(app)
    if (par := app.store.challenges.par(day, rules)) or app in _asked:
        return par
    _asked[app] = day, rules, app.thinker.think(partial(daily.par, day, rules))
    return _keep(app)


def working(app: App) -> bool:
    """Whether a par is still being worked out."""
    return app in _asked and not _asked[app][-1].done()


def sentence(attempt: DailyAttempt | None, par: Result | None) -> str:
    if not par:
        return ""
    said = _("Par: {result}").format(result=deal_words.result_line(par))
    compared = deal_words.against_par(attempt, par) if attempt else ""
    return f"{said}. {compared}" if compared else said


def _keep(app: App) -> Result | None:
    if app not in _asked or working(app):
        return None
    day, rules, answer = _asked.pop(app)
    app.store.challenges.keep_par(day, answer.result(), rules)
    return answer.result()


class ShareButton(CopyButton):
    """Copies a daily result. The text is made at the press, by when the par may have come."""

    def __init__(self, app: App, attempt: DailyAttempt) -> None:
        super().__init__(_("Copy result"), "", hint=_("To paste to friends. It shows no card."))
        self._app, self._attempt = app, attempt
        par_of(app, attempt.day, attempt.rules)

    def _copy(self) -> None:
        store, attempt, today = self._app.store, self._attempt, daily.today()
        mine = store.challenges.attempts(today).get(today)
        ids = {one.hand.game_id if one and one.hand else None for one in (mine, attempt)}
        # The streak is that of whoever is playing, and goes only with their result of today.
        streak = store.challenges.streak(today).current if len(ids) == 1 else 0
        par = par_of(self._app, attempt.day, attempt.rules)
        self.text = deal_words.share_line(attempt, par, streak)
        super()._copy()
