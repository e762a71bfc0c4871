"""How a hand came out: who won, the points being counted, and the race to the target."""

from pygame import Rect

from crapette.engine import Match
from crapette.play.setup import Setup
from crapette.storage.people import name_key
from crapette.ui.app import App
from crapette.ui.art import honours, theme
from crapette.ui.art.portraits import Mood
from crapette.ui.art.theme import Type
from crapette.ui.game import result_words
from crapette.ui.game.counting import Counting, Term
from crapette.ui.game.score_sheet import draw_track, full_track
from crapette.ui.table.faces import face_of
from crapette.ui.text import naming
from crapette.ui.widgets.pen import Paragraph, Pen, split, trimmed
from crapette.ui.widgets.widgets import Widget

_WINNER, _CHAMPION, _OTHER = 80, 132, 56
_GAP, _SIGN, _RUNNER = 8, 24, 34
_SIDE_BY_SIDE = 700
"""From this width on, the race stands beside the count."""


class OutcomePanel(Widget):
    def __init__(self, app: App, setup: Setup, match: Match) -> None:
        super().__init__("")
        self.app, self.setup, self.match, self.result = app, setup, match, match.results[-1]
        self.counting = Counting(setup, self.result)
        self.champion = match.winner if setup.is_match else None
        self.notes = ""
        self.standing: list[Paragraph] = []
        """The rivalry, the rating and new trophies, which stand out below the notes."""
        names = [name_key(setup.players[seat].name) for seat in setup.here]
        self._mine = setup.online or all(not name or app.profile.is_called(name) for name in names)
        """Whether to say "you", which is wrong for somebody else's hand in the history."""
        self.enabled, self._race = False, setup.is_match

    @property
    def headline(self) -> str:
        if self.setup.is_match and self.match.over:
            return result_words.match_headline(self.setup, self.champion, mine=self._mine)
        return result_words.headline(self.setup, self.result, mine=self._mine)

    def describe(self) -> str:
        setup, result = self.setup, self.result
        score = result_words.score(setup, result, mine=self._mine)
        race = result_words.standing(setup, self.match)
        said = (self.headline, score, self._story, race)
        return "\n".join(filter(None, said))

    def height(self, pen: Pen, width: int) -> int:
        self.place(pen, Rect(0, 0, width, 0))
        return self._standing.bottom + pen.px(12)

    def place(self, pen: Pen, area: Rect) -> None:
        self.area, inside, gap = area, pen.inset(area, 18), pen.px(_GAP)
        self._place_head(pen, inside.move_to(top=area.top + pen.px(12)))
        beside = self._race and area.w >= pen.px(_SIDE_BY_SIDE)
        percent = 62 if beside else 100
        count = inside.move_to(top=self._head.bottom + gap, w=inside.w * percent // 100)
        self._place_terms(pen, pen.inset(count, 8).move(0, pen.px(6)))
        scores = pen.line_height(Type.TITLE)
        self._total = pen.inset(count, 10).move_to(top=self._terms[0].bottom, h=scores)
        self._count = count.move_to(h=self._total.bottom + pen.px(4) - count.top)
        tall = pen.line_height(Type.CAPTION) + pen.px(_RUNNER * self.match.players)
        self._track = inside.move_to(top=self._count.bottom + gap // 2, h=tall * self._race)
        if beside:
            self._track.update(count.right + 2 * gap, 0, inside.right - count.right - 2 * gap, tall)
            self._track.centery = self._count.centery
        top = max(self._count.bottom, self._track.bottom) + gap // 2
        self._below = inside.move_to(top=top, h=pen.measure(self._story, Type.BODY, inside.w)[1])
        tall = pen.stack_height(self.standing, inside.w) + gap if self.standing else 0
        self._standing = inside.move_to(top=self._below.bottom, h=tall)

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.PANEL, radius=12)
        self.draw_contents(pen)

    def draw_contents(self, pen: Pen) -> None:
        self._draw_head(pen)
        self._draw_count(pen)
        if self._race:
            self._draw_race(pen)
        pen.write(self._story, self._below, Type.BODY, theme.MUTED)
        pen.write_stack(self.standing, self._standing, "centre")

    @property
    def _story(self) -> str:
        return f"{result_words.cause(self.result)} {self.notes}".rstrip(" ").replace(" \n", "\n")

    @property
    def winner(self) -> int | None:
        """The winner of the match once it is over, and until then that of the hand."""
        return self.champion if self.setup.is_match and self.match.over else self.result.winner

    def _place_head(self, pen: Pen, row: Rect) -> None:
        """Place the winner's face, large, then the headline, then the other faces."""
        first, *others = sorted(range(self.match.players), key=lambda seat: seat != self.winner)
        side = _OTHER if self.winner is None else _WINNER if self.champion is None else _CHAMPION
        side, small, gap = pen.px(side), pen.px(_OTHER), pen.px(_GAP)
        room = row.w - side - (small + gap) * len(others) - 2 * gap
        fits = pen.measure(self.headline, Type.TITLE, room)[1] <= max(side, pen.px(112))
        longest = max(pen.measure(word, Type.TITLE)[0] for word in self.headline.split())
        self._style = Type.TITLE if fits and longest <= room else Type.HEADING
        tall = max(side, pen.measure(self.headline, self._style, room)[1])
        self._head = head = row.move_to(h=tall)
        self._title = head.move_to(left=head.left + side + gap, w=room)
        self._faces = {first: Rect(0, 0, side, side).move_to(midleft=head.midleft)}
        for number, seat in enumerate(reversed(others)):
            right = head.right - number * (small + gap)
            self._faces[seat] = Rect(0, 0, small, small).move_to(midright=(right, head.centery))

    def _place_terms(self, pen: Pen, row: Rect) -> None:
        """Each term is as wide as its figure, and players' names share the room that is left."""
        terms, sign = self.counting.terms, pen.px(_SIGN)
        least = [
            pen.px(4)
            + max(
                pen.measure(term.figure, Type.HEADING)[0],
                0 if term.of_a_player else pen.measure(term.caption, Type.CAPTION)[0],
            )
            for term in terms
        ]
        more = [
            max(pen.px(24), pen.measure(term.caption, Type.CAPTION)[0] + pen.px(4) - need)
            for term, need in zip(terms, least, strict=True)
        ]
        spare = row.w - sign * (len(terms) - 1) - sum(least)
        share = min(1.0, spare / sum(more))
        widths = [need + int(extra * share) for need, extra in zip(least, more, strict=True)]
        tall = pen.line_height(Type.HEADING) + max(
            pen.measure(term.caption, Type.CAPTION, width)[1]
            for term, width in zip(terms, widths, strict=True)
        )
        left = row.centerx - (sum(widths) + sign * (len(terms) - 1)) // 2
        self._terms = []
        for width in widths:
            self._terms.append(Rect(left, row.top, width, tall))
            left += width + sign

    def _draw_head(self, pen: Pen) -> None:
        for seat, area in self._faces.items():
            mood = Mood.PLEASED if seat == self.winner else Mood.RUEFUL
            mood = Mood.CALM if self.winner is None else mood
            side = area.h * 2 // 3 if seat == self.champion else area.h
            pen.centred(face_of(self.app, self.setup, seat, side, mood), area.center)
            if seat == self.champion:
                pen.centred(honours.laurels(area.h), area.center)
        pen.write(self.headline, self._title, self._style, theme.GOLD)

    def _draw_count(self, pen: Pen) -> None:
        pen.plate(self._count, theme.NIGHT, radius=10)
        counting = self.counting
        for term, area in zip(counting.counted, self._terms, strict=False):
            _draw_term(pen, term, area, now=counting.busy and term is counting.counted[-1])
        scorer = result_words.who_scores(self.setup, self.result, mine=self._mine)
        if self.result.winner is None:
            pen.write(scorer, self._total, Type.LABEL)
            return
        figure = pen.measure(str(self.result.points), Type.TITLE)[0] + pen.px(14)
        said = min(pen.measure(scorer, Type.LABEL)[0] + 1, self._total.w - figure)
        line = self._total.move_to(w=said, left=self._total.centerx - (said + figure) // 2)
        pen.write(scorer, line, Type.LABEL)
        line = line.move_to(left=line.right + pen.px(10), w=figure + pen.px(10))
        pen.write(str(counting.points), line, Type.TITLE, theme.GOLD_LIT, "left")

    def _draw_race(self, pen: Pen) -> None:
        setup, result = self.setup, self.result
        head = self._track.move_to(h=pen.line_height(Type.CAPTION))
        goal = result_words.goal(setup)
        pen.write(goal, head, Type.CAPTION, theme.MUTED, "right")
        body = trimmed(self._track, top=head.h)
        full = full_track(self.match)
        digits = pen.measure("0000", Type.LABEL)[0]
        names = [naming.player_name(setup, seat) for seat in range(self.match.players)]
        named = max(pen.measure(name, Type.CAPTION)[0] for name in names) + pen.px(8)
        # Where names would leave the track no room, the faces stand for them.
        named *= named < body.w * 2 // 5
        for seat, line in enumerate(split(body, self.match.players, 0, down=True)):
            won = seat == result.winner
            before = self.match.totals[seat] - result.points * won
            total = before + min(result.points, self.counting.points) * won
            face = face_of(self.app, setup, seat, line.h - pen.px(4))
            pen.centred(face, line.move_to(w=line.h).center)
            name = line.move_to(left=line.left + line.h + pen.px(4), w=named)
            if named:
                pen.write(names[seat], name, Type.CAPTION, align="left")
            figure = line.move_to(left=name.right, w=digits)
            ink = theme.GOLD_LIT if won else theme.IVORY
            pen.write(str(total), figure, Type.LABEL, ink, "right")
            left = figure.right + pen.px(10)
            track = Rect(left, line.centery - pen.px(6), line.right - left, pen.px(12))
            draw_track(pen, track, total / full, before / full)


def _draw_term(pen: Pen, term: Term, area: Rect, *, now: bool) -> None:
    figure = area.move_to(h=pen.line_height(Type.HEADING))
    if term.sign:
        sign = figure.move_to(w=pen.px(_SIGN)).move_to(right=area.left)
        pen.write(term.sign, sign, Type.HEADING, theme.MUTED)
    pen.write(term.figure, figure, Type.HEADING, theme.GOLD_LIT if now else theme.IVORY)
    caption = area.move_to(top=figure.bottom, h=pen.measure(term.caption, Type.CAPTION, area.w)[1])
    pen.write(term.caption, caption, Type.CAPTION, theme.MUTED)
