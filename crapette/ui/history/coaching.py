"""The coach's page of the statistics: accuracy over time, mistakes by kind, and whom to play."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from pygame import Rect

from crapette.ai import Level
from crapette.storage import reviews
from crapette.storage.hands import time_of
from crapette.storage.reviews import Reviewed
from crapette.storage.statistics import Scope
from crapette.ui.app import App
from crapette.ui.art import portraits, theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.usual import play_against
from crapette.ui.history.charts import Chart
from crapette.ui.history.no_hands import NoHands
from crapette.ui.history.plot import Plot
from crapette.ui.text import advice, characters, rivalry_words
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.text.naming import percent
from crapette.ui.widgets.pen import Paragraph, Pen
from crapette.ui.widgets.tile import Caption
from crapette.ui.widgets.widgets import Button, Widget

_CAUGHT_UP = 10
"""So many of the latest hands are reviewed now, if they never were."""
_SMOOTHED_FROM, _SMOOTHED_OVER, _KINDS = 20, 5, 3


class Coaching:
    def __init__(self, app: App) -> None:
        self.app, self._reviews = app, app.store.reviews
        self._asked: set[reviews.Sitting] = set()

    def rows(self, scope: Scope) -> list[list[Widget]]:
        sittings = self._reviews.sittings(scope)
        for sitting in sittings[:_CAUGHT_UP]:
            known = sitting in self._asked or reviews.review_of(sitting)
            if not known and (hand := self._reviews.hand(sitting)):
                self.app.reviewer.keep(hand)
            self._asked.add(sitting)
        if not (hands := reviews.reviewed(sittings)):
            sentence = _("The coach reviews each hand that you finish, and shows your progress.")
            return [[NoHands(self.note() or _("No reviewed hand yet"), sentence)]]
        suggestion = self._suggestion(scope.person or self.app.profile.id)
        return [[_accuracy(hands[::-1]), Faults(hands)], suggestion]

    def note(self) -> str:
        left = self.app.reviewer.waiting
        said = ngettext(
            "The coach has {count} hand still to review…",
            "The coach has {count} hands still to review…",
            left,
        )
        return said.format(count=left) if left else ""

    def _suggestion(self, person: str) -> list[Widget]:
        if not (level := self.app.store.ratings.even_opponent(person)):
            sentence = _("After three hands against the computer, the coach suggests whom to play.")
            return [Suggestion(None, sentence)]
        play = _("Play {name}").format(name=characters.name(level))
        return [
            Suggestion(level, rivalry_words.even_game(level)),
            Button(play, partial(play_against, self.app, level), "primary"),
        ]


def _accuracy(hands: Sequence[Reviewed]) -> Plot:
    """A plot of the accuracy in these hands, which come oldest first."""
    own, span = [hand.accuracy for hand in hands], 1
    if len(hands) >= _SMOOTHED_FROM:
        span = _SMOOTHED_OVER
    rates = [fmean(own[max(0, n + 1 - span) : n + 1]) for n in range(len(own))]
    title = _("Accuracy, lately {share}").format(share=percent(fmean(own[-_SMOOTHED_OVER:])))
    times = [time_of(hand.sitting.saved_at) for hand in (hands[0], hands[-1])]
    return Plot(title, rates, times, 0.5 * (min(own) > 0.5))


class Faults(Chart):
    def __init__(self, hands: Sequence[Reviewed]) -> None:
        super().__init__(_("Commonest mistakes"))
        self.kinds = [(advice.fault_name(one), n) for one, n in reviews.faults(hands)[:_KINDS]]

    def describe(self) -> str:
        said = [f"{name}: {count}" for name, count in self.kinds]
        return ". ".join([self.label, *(said or [_("The coach found no clear mistake.")])])

    def content_height(self, pen: Pen, width: int) -> int:
        return sum(self._heights(pen, width - pen.px(34)))

    def draw_content(self, pen: Pen, inside: Rect) -> None:
        if not self.kinds:
            pen.write(_("The coach found no clear mistake."), inside, Type.BODY, theme.MUTED)
        heights, line = self._heights(pen, inside.w), inside.move_to(h=0)
        spare = (inside.h - sum(heights)) // _KINDS
        for (name, count), height in zip(self.kinds, heights, strict=True):
            line.top, line.h = line.bottom, height + spare
            said = line.move_to(top=line.top + spare // 2, h=height - pen.px(14))
            pen.write(name, said.move_to(w=said.w - pen.px(48)), Type.BODY, align="left")
            pen.write(str(count), said, Type.LABEL, align="right")
            track = said.move_to(top=said.bottom + pen.px(1), h=pen.px(8))
            pen.progress(track, count / self.kinds[0][1], theme.GOLD)

    def _heights(self, pen: Pen, width: int) -> list[int]:
        room = width - pen.px(50)
        return [pen.measure(name, Type.BODY, room)[1] + pen.px(14) for name, _count in self.kinds]


class Suggestion(Caption):
    picture_height, rim = 64, 9

    def __init__(self, level: Level | None, sentence: str) -> None:
        face = partial(portraits.character, level) if level else portraits.stranger
        super().__init__(_("Your next opponent"), sentence, face)
        self.enabled, self.share = True, 3

    def paragraphs(self) -> list[Paragraph]:
        return [(self.label, Type.LABEL, theme.GOLD_LIT), (self.hint, Type.BODY, theme.IVORY)]
