"""A match on paper: a line for each player, a column for each hand, and the race to the target."""

from collections.abc import Sequence

from pygame import Rect

from crapette.engine import Match
from crapette.play.setup import Setup
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.game import result_words
from crapette.ui.table.faces import face_of
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen, split, trimmed
from crapette.ui.widgets.widgets import Widget

_MOST_COLUMNS = 6
_LINE = 56


class ScoreSheet(Widget):
    def __init__(self, app: App, setup: Setup, match: Match, left: Sequence[int] = ()) -> None:
        """`left` is how many cards each seat still holds, while a hand is being played."""
        title = _("Score sheet, to {points}").format(points=setup.target)
        if setup.hands:
            title = _("Score sheet, {hands}").format(hands=naming.hands_name(setup.hands))
        super().__init__(title if setup.is_match else naming.target_name(0))
        self.app, self.setup, self.match, self.left = app, setup, match, left
        self.enabled = False

    def describe(self) -> str:
        return result_words.standing(self.setup, self.match)

    def height(self, pen: Pen, width: int) -> int:
        return pen.measure(self.label, Type.LABEL)[1] + pen.px(24 + _LINE * self.match.players)

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.PANEL, radius=12)
        inside = pen.inset(self.area, 16, 10)
        head = inside.move_to(h=pen.measure(self.label, Type.LABEL)[1] + pen.px(4))
        body = trimmed(inside, top=head.h)
        lines = split(body, self.match.players, 0, down=True)
        right = inside.right
        for number, (heading, figures) in enumerate(reversed(self._columns())):
            last = number == 0
            wide = max(pen.measure(heading, Type.CAPTION)[0], pen.px(36)) + pen.px(18 + 24 * last)
            column = head.move_to(w=wide).move_to(right=right)
            pen.write(heading, column, Type.CAPTION, theme.MUTED)
            style, ink = (Type.TITLE, theme.GOLD_LIT) if last else (Type.LABEL, theme.IVORY)
            for figure, line in zip(figures, lines, strict=True):
                pen.write(figure, column.move_to(top=line.top, h=line.h), style, ink)
            right = column.left
        room = right - inside.left - pen.px(12)
        pen.write(self.label, head.move_to(w=room), Type.LABEL, theme.GOLD, "left")
        for seat, line in enumerate(lines):
            pen.plate(line.move_to(h=pen.px(1)), theme.CONTROL, radius=1)
            self._draw_player(pen, seat, pen.inset(line.move_to(w=room), 0, 4))

    def _columns(self) -> list[tuple[str, list[str]]]:
        """The heading and figures of each column. Of too many hands, the earliest share one."""
        results, seats = self.match.results, range(self.match.players)
        if not self.setup.is_match:
            return [(_("Cards left"), [*map(str, self.left)])] if self.left else []
        shared = max(1, len(results) - _MOST_COLUMNS + 1)
        spans = [(0, shared), *((n, n + 1) for n in range(shared, len(results)))] if results else []
        columns = []
        for first, past in spans:
            won = [sum(r.points for r in results[first:past] if r.winner == s) for s in seats]
            heading = f"{first + 1}–{past}" if past - first > 1 else str(past)
            if len(results) < _MOST_COLUMNS - 1:
                heading = _("Hand {number}").format(number=past)
            columns.append((heading, [str(points or "–") for points in won]))
        return [*columns, (_("Total"), [*map(str, self.match.totals)])]

    def _draw_player(self, pen: Pen, seat: int, line: Rect) -> None:
        pen.centred(face_of(self.app, self.setup, seat, line.h), line.move_to(w=line.h).center)
        name = trimmed(line, left=line.h + pen.px(12))
        if self.setup.is_match:
            track = name.move_to(h=pen.px(10)).move_to(bottom=name.bottom - pen.px(3))
            draw_track(pen, track, self.match.totals[seat] / full_track(self.match))
            name.h -= pen.px(14)
        pen.write(naming.player_name(self.setup, seat), name, Type.LABEL, align="left")


def full_track(match: Match) -> int:
    """The points at the end of a track. Without a target, the leader is as far as the match is."""
    if match.target:
        return match.target
    return max(1, max(match.totals) * match.hands // max(1, len(match.results)))


def draw_track(pen: Pen, track: Rect, part: float, before: float = 0) -> None:
    """Draw a player's progress to the target. The part that they had `before` is duller."""
    radius = track.h / 2 / pen.unit
    pen.plate(track, theme.CONTROL, radius=radius)
    for share, colour in ((part, theme.GOLD_LIT if before else theme.GOLD), (before, theme.BRASS)):
        if share:
            run = max(track.h, round(track.w * min(1, share)))
            pen.plate(track.move_to(w=run), colour, radius=radius)
    post = pen.inset(track, 0, -3).move_to(w=pen.px(3)).move_to(right=track.right)
    pen.plate(post, theme.IVORY, radius=1)
