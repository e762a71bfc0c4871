"""The panels of the statistics. Each takes the focus, so that it can be scrolled to and spoken."""

import math
from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect, Surface

from crapette.play.setup import Player
from crapette.play.verdict import Verdict
from crapette.storage.statistics import PlayedMatch, Score, Tally
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.art.vector import paint, svg
from crapette.ui.table.faces import face_of, portrait_of
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.text.naming import percent
from crapette.ui.widgets import badges
from crapette.ui.widgets.pen import Pen, split, trimmed
from crapette.ui.widgets.widgets import Widget

_ORDER = (Verdict.WON, Verdict.DRAWN, Verdict.LOST)
_LATEST = 10


def _names() -> dict[str, str]:
    return {"won": _("Wins"), "drawn": _("Draws"), "lost": _("Losses")}


def _verdicts() -> dict[str, str]:
    return {"won": _("Won"), "drawn": _("Drawn"), "lost": _("Lost")}


class Chart(Widget):
    """A plate with a title."""

    def content_height(self, pen: Pen, width: int) -> int:
        raise NotImplementedError

    def draw_content(self, pen: Pen, inside: Rect) -> None:
        raise NotImplementedError

    def height(self, pen: Pen, width: int) -> int:
        return self._title_height(pen, width) + self.content_height(pen, width) + pen.px(22)

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.PANEL, radius=12)
        inside = pen.inset(self.area, 16, 9)
        title = inside.move_to(h=self._title_height(pen, self.area.w))
        pen.write(self.label, title, Type.LABEL, theme.GOLD_LIT, "left")
        self.draw_content(pen, trimmed(inside, top=title.h + pen.px(4)))

    def _title_height(self, pen: Pen, width: int) -> int:
        return pen.measure(self.label, Type.LABEL, width - pen.px(34))[1]


class Figures(Chart):
    """Names at the left, and their numbers at the right."""

    def __init__(self, title: str, figures: Sequence[tuple[str, str]]) -> None:
        super().__init__(title)
        self.figures = figures

    def describe(self) -> str:
        return ". ".join([self.label, *(f"{name}: {value}" for name, value in self.figures)])

    def content_height(self, pen: Pen, width: int) -> int:
        return len(self.figures) * max(pen.line_height(Type.LABEL), pen.px(30))

    def draw_content(self, pen: Pen, inside: Rect) -> None:
        lines = split(inside, len(self.figures), 0, down=True)
        for (name, value), line in zip(self.figures, lines, strict=True):
            named = pen.measure(value, Type.LABEL)[0] + pen.px(10)
            pen.write(name, line.move_to(w=line.w - named), Type.BODY, theme.MUTED, "left")
            pen.write(value, line, Type.LABEL, align="right")


class Ring(Figures):
    """The share won, as a ring beside the count of each ending."""

    def __init__(self, title: str, counts: dict[str, int]) -> None:
        super().__init__(title, [(_names()[name], str(count)) for name, count in counts.items()])
        self.counts, self.won = counts, percent(counts["won"] / sum(counts.values()))

    @staticmethod
    def of_matches(matches: Sequence[PlayedMatch]) -> "Ring":
        ends = [one.outcome for one in matches]
        return Ring(_("Finished matches"), {one.word: ends.count(one) for one in _ORDER})

    @staticmethod
    def of(tally: Tally) -> "Ring":
        return Ring(naming.hands_name(tally.hands), {one.word: tally.count(one) for one in _ORDER})

    def describe(self) -> str:
        return f"{super().describe()}. {_('{share} won').format(share=self.won)}"

    def content_height(self, pen: Pen, width: int) -> int:
        return max(super().content_height(pen, width), pen.px(104))

    def draw_content(self, pen: Pen, inside: Rect) -> None:
        disc = inside.move_to(w=inside.h)
        pen.centred(_ring(tuple(self.counts.items()), disc.h), disc.center)
        pen.write(self.won, pen.inset(disc, 16), Type.LABEL, theme.GOLD_LIT)
        legend = trimmed(inside, left=disc.w + pen.px(62))
        super().draw_content(pen, legend)
        lines = split(legend, len(self.counts), 0, down=True)
        for name, line in zip(self.counts, lines, strict=True):
            pen.centred(badges.badge(name, pen.px(24)), (legend.left - pen.px(22), line.centery))


class Streaks(Figures):
    """Wins in a row, over the signs of the latest hands."""

    def __init__(self, tally: Tally) -> None:
        now, best = map(str, tally.streaks)
        super().__init__(_("Wins in a row"), [(_("Now"), now), (_("Best ever"), best)])
        self.latest = [Verdict(one).word for one in tally.outcomes[-_LATEST:]]

    def describe(self) -> str:
        said = _verdicts()
        hands = ", ".join(said[one] for one in reversed(self.latest))
        return f"{super().describe()}. {_('From the latest back: {hands}').format(hands=hands)}"

    def content_height(self, pen: Pen, width: int) -> int:
        return super().content_height(pen, width) + pen.px(44)

    def draw_content(self, pen: Pen, inside: Rect) -> None:
        super().draw_content(pen, inside.move_to(h=inside.h - pen.px(44)))
        side = min(pen.px(34), inside.w // _LATEST - pen.px(5))
        first = Rect(inside.left, inside.bottom - pen.px(4) - side, side, side)
        badges.draw_row(pen, self.latest, first)
        latest = first.move((len(self.latest) - 1) * (side + pen.px(4)), 0)
        pen.ring(latest.inflate(-2, -2), theme.IVORY, radius=17, line=1.5)


def sums(tally: Tally) -> Figures:
    total, proved = tally.sums, _("{count}  ({proved} proved)")
    return Figures(
        _("Points and calls"),
        [
            (_("Points scored"), str(total.points)),
            (_("Points against"), str(total.conceded)),
            (_("Touch calls made"), proved.format(count=total.calls, proved=total.proved)),
            (_("Touch calls suffered"), proved.format(count=total.suffered, proved=total.caught)),
        ],
    )


class HeadToHead(Widget):
    """An opponent, and a bar that runs from the wins to the losses."""

    def __init__(self, app: App, rival: Player, score: Score) -> None:
        name = naming.character_title(rival.level) if rival.level else rival.name
        super().__init__(name or _("People without a name"))
        self.app, self.rival = app, rival
        self.counts = {"won": score.won, "drawn": score.draws, "lost": score.lost}
        points = _("points: {scored} for, {conceded} against")
        points = points.format(scored=score.points, conceded=score.conceded)
        self.detail = f"{naming.hands_name(score.hands)}  ·  {points}"

    def describe(self) -> str:
        counts = (f"{_names()[name]}: {count}" for name, count in self.counts.items())
        return ". ".join([self.label, *counts, self.detail])

    def height(self, pen: Pen, width: int) -> int:
        return pen.line_height(Type.HEADING) + pen.line_height(Type.CAPTION) + pen.px(22)

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.PANEL, radius=12)
        inside, side = pen.inset(self.area, 16, 10), pen.px(56)
        face = portrait_of(self.app, self.rival, side)
        pen.centred(face, (inside.left + side // 2, inside.centery))
        chart = inside.move_to(w=inside.w * 2 // 5).move_to(right=inside.right)
        left = inside.left + side + pen.px(14)
        name = Rect(left, inside.top, chart.left - pen.px(14) - left, pen.line_height(Type.HEADING))
        pen.write(self.label, name, Type.HEADING, align="left")
        below = name.move_to(top=name.bottom, h=inside.bottom - name.bottom)
        pen.write(self.detail, below, Type.CAPTION, theme.MUTED, "left")
        cells = split(chart.move_to(h=name.h), len(self.counts), 0)
        left, total = chart.left, sum(self.counts.values())
        for (ending, count), cell in zip(self.counts.items(), cells, strict=True):
            pen.centred(badges.badge(ending, pen.px(26)), (cell.left + pen.px(13), cell.centery))
            number = cell.move_to(left=cell.left + pen.px(34), w=cell.w - pen.px(36))
            pen.write(str(count), number, Type.HEADING, align="left")
            bar = Rect(left, below.centery - pen.px(4), chart.w * count // total, pen.px(14))
            if count:
                part = bar.move_to(w=max(pen.px(3), bar.w - pen.px(3)))
                pen.plate(part, badges.FILLS[ending], radius=4)
            left = bar.right


class MatchTotals(Chart):
    """The latest matches, each as the person's total beside the opponent's."""

    def __init__(self, app: App, matches: Sequence[PlayedMatch]) -> None:
        super().__init__(_("The latest matches: the player’s total, then the opponent’s"))
        self.app, self.matches = app, matches[-7:]
        ends = app.store.history.last_hands([played.game_id for played in self.matches])
        self._setups = {hand.game_id: hand.setup for hand in ends}

    def describe(self) -> str:
        names = _verdicts()
        said = (
            "{}, {} – {}".format(names[one.outcome.word], *one.totals)
            for one in reversed(self.matches)
        )
        return ". ".join([self.label, *said])

    def content_height(self, pen: Pen, width: int) -> int:
        return pen.px(184 - 100 * (pen.text_scale - 1))

    def draw_content(self, pen: Pen, inside: Rect) -> None:
        most, tall = max(max(one.totals) for one in self.matches), pen.line_height(Type.CAPTION)
        floor, side = inside.bottom - pen.px(38), pen.px(34)
        for played, cell in zip(self.matches, split(inside, 7, pen.px(34)), strict=False):
            mine, theirs = halves = split(cell, 2, 0)
            fills = (theme.GOLD, theme.EDGE)
            for total, half, fill in zip(played.totals, halves, fills, strict=True):
                height = max(pen.px(3), (floor - inside.top - tall) * total // most)
                bar = pen.inset(half, 2).move_to(top=floor - height, h=height)
                pen.plate(bar, fill, radius=4)
                pen.write(str(total), half.move_to(top=bar.top - tall, h=tall), Type.CAPTION)
            middle, rival = inside.bottom - side // 2, played.rival
            badge = badges.badge(played.outcome.word, pen.px(28))
            pen.centred(badge, (mine.centerx, middle))
            if setup := self._setups.get(played.game_id):
                pen.centred(face_of(self.app, setup, rival, side), (theirs.centerx, middle))


@lru_cache(maxsize=2)
def _ring(counts: tuple[tuple[str, int], ...], side: int) -> Surface:
    """A ring with an arc for each count, clockwise from the top."""
    total, done, arcs = sum(count for _name, count in counts), 0, []
    for name, count in counts:
        # In two halves, as one arc cannot go all the way round.
        turns = (math.tau * (done + count * part) / total for part in (0, 0.5, 1))
        points = (f"{50 + 43 * math.sin(a):.2f} {50 - 43 * math.cos(a):.2f}" for a in turns)
        path, ink = "A43 43 0 0 1 ".join(points), paint("stroke", badges.FILLS[name])
        arcs += [f'<path d="M{path}" fill="none" {ink} stroke-width="12"/>'] * (count > 0)
        done += count
    return svg("".join(arcs), (side, side), (100, 100))
