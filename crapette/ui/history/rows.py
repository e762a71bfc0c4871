"""A hand or a match as one row of the history, told from one person's seat."""

from collections.abc import Callable

from pygame import Rect

from crapette.engine import Ending, Match, Result
from crapette.play import daily
from crapette.play.seeds import Origin
from crapette.play.setup import Setup
from crapette.play.verdict import Verdict
from crapette.storage.hands import FinishedHand
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.table.faces import face_of
from crapette.ui.text import dates, evening_words, naming
from crapette.ui.text.i18n import _
from crapette.ui.text.naming import DOT
from crapette.ui.widgets import badges
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button

_MOST_BADGES = 8


def my_seat(app: App, setup: Setup) -> int | None:
    me = app.profile
    mine = (seat for seat in setup.here if me.is_called(setup.players[seat].name))
    seat = next(mine, None)
    # Among several people, one without a name could be anybody.
    return seat if seat is None or setup.players[seat].name or len(setup.here) == 1 else None


def _match_sign(match: Match, seat: int) -> str:
    return Verdict.of(match.winner, seat).word if match.over else "unfinished"


def row_height(pen: Pen) -> int:
    return sum(pen.line_height(style) for style in (Type.HEADING, Type.CAPTION)) + pen.px(12)


class HistoryRow(Button):
    """A row for one hand, or with `whole` for the match as it stood after that hand."""

    def __init__(
        self, app: App, hand: FinishedHand, press: Callable[[], object], *, whole: bool = False
    ) -> None:
        self.app, self.hand = app, hand
        setup, result, match = hand.setup, hand.result, hand.match
        mine = my_seat(app, setup)
        seat = setup.here[0] if mine is None and setup.here else mine or 0
        self.others = [other for other in range(len(setup.players)) if other != seat]
        self.verdict, self.hands = Verdict.of(result.winner, seat).word, []
        scores = [result.points * (result.winner == one) for one in range(len(setup.players))]
        self.ending = _ending(result)
        if whole:
            self.verdict, scores = _match_sign(match, seat), match.totals
            self.hands = [Verdict.of(one.winner, seat).word for one in match.results]
            self.ending = naming.hands_name(len(self.hands))
        self.score = " – ".join(str(scores[one]) for one in (seat, *self.others))
        self.headline = _headline(self.verdict, named=mine is None).format(
            name=naming.player_name(setup, seat),
            others=", ".join(naming.player_name(setup, other) for other in self.others),
        )
        self.detail = DOT.join(_details(app, hand, whole=whole))
        super().__init__(f"{self.headline}. {self.score}. {self.ending}. {self.detail}", press)

    def height(self, pen: Pen, width: int) -> int:
        return row_height(pen)

    def place(self, pen: Pen, area: Rect) -> None:
        self.area = area

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.CONTROL_LIT if lit else theme.PANEL, theme.CONTROL, radius=10)
        inside = pen.inset(self.area, 14, 5)
        badge = badges.badge(self.verdict, pen.px(38))
        pen.centred(badge, (inside.left + pen.px(19), inside.centery))
        side, apart = (pen.px(50), 0) if len(self.others) == 1 else (pen.px(36), pen.px(9))
        for other, way in zip(self.others, (-1, 1), strict=False):
            at = inside.left + pen.px(76) + way * apart, inside.centery + way * apart
            pen.centred(face_of(self.app, self.hand.setup, other, side), at)
        tall = [pen.line_height(style) for style in (Type.HEADING, Type.CAPTION)]
        left = inside.left + pen.px(116)
        upper = Rect(left, inside.centery - sum(tall) // 2, inside.right - left, tall[0])
        lower = upper.move_to(top=upper.bottom, h=tall[1])
        ink = theme.GOLD_LIT if self.verdict == "won" else theme.IVORY
        score = pen.write(self.score, upper, Type.HEADING, ink, "right")
        before = upper.move_to(w=score.left - pen.px(16) - left)
        pen.write(self.headline, before, Type.HEADING, ink, "left")
        if 0 < len(self.hands) <= _MOST_BADGES:
            edge = lower.right - len(self.hands) * (lower.h + pen.px(4)) + pen.px(4)
            badges.draw_row(pen, self.hands, lower.move_to(left=edge, w=lower.h))
        else:
            edge = pen.write(self.ending, lower, Type.CAPTION, theme.MUTED, "right").left
        before = lower.move_to(w=edge - pen.px(16) - left)
        pen.write(self.detail, before, Type.CAPTION, theme.MUTED, "left")


def _headline(how: str, *, named: bool) -> str:
    return {
        "won": (_("Won against {others}"), _("{name} won against {others}")),
        "lost": (_("Lost to {others}"), _("{name} lost to {others}")),
        "drawn": (_("Level with {others}"), _("{name} level with {others}")),
        "unfinished": (_("Not finished, against {others}"), _("{name} against {others}")),
    }[how][named]


def _ending(result: Result) -> str:
    endings = {Ending.OUT: _("played out"), Ending.RESIGNED: _("by resignation")}
    return endings.get(result.ending) or _("on the count")


def _details(app: App, hand: FinishedHand, *, whole: bool) -> list[str]:
    setup, day = hand.setup, daily.day_of(hand.game_id)
    hands = app.store.history.hands_of(hand.game_id) if whole else [hand]
    said = [dates.when(hand.finished_at)]
    if whole:
        said += [naming.match_name(setup)]
    elif setup.is_match:
        said += [_("hand {number}").format(number=hand.hand_number)]
    said += [_("Daily challenge") if day else naming.rules_name(setup.rules)]
    said += filter(None, [evening_words.deal_title(hand.game_id)])
    said += [_("online")] * setup.online
    said += [_("assisted")] * any(one.assisted for one in hands)
    return said + [_("practice")] * any(one.origin is Origin.KNOWN for one in hands)
