"""The end of a hand: a sheet over the middle of the table, and the way on."""

import pygame
from pygame import Event, Rect

from crapette.play.game import Game
from crapette.play.setup import Setup
from crapette.storage.hands import FinishedHand
from crapette.ui.app import App, routes
from crapette.ui.app.sound import Cue
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.dialog import draw_panel
from crapette.ui.forms.page import line_up
from crapette.ui.game import result_actions
from crapette.ui.game.outcome import OutcomePanel
from crapette.ui.game.seal import Seal
from crapette.ui.game.standing import WhereWeStand
from crapette.ui.table.layout import Layout
from crapette.ui.table.scene import TableScene
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing
from crapette.ui.widgets.flourish import Flourish
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.scene import Scene
from crapette.ui.widgets.widgets import CONTROL_HEIGHT, Button, Widget

_NARROW, _WIDE = 470, 780
_ANCHORS = ("center", "midbottom", "midleft", "midright")


class HandScreen(Scene):
    """The result, drawn over the table on which the hand has just ended."""

    overlay = True

    def __init__(
        self, app: App, game: Game, hand: FinishedHand | None, deal: routes.CheckDeal | None
    ) -> None:
        """A lesson has no `deal`, and there is no `hand` to keep if the deal failed its check."""
        super().__init__()
        self.app, self.game, self.hand = app, game, hand
        self.table = next(scene for scene in app.scenes[::-1] if isinstance(scene, TableScene))
        self.outcome = OutcomePanel(app, game.setup, game.match)
        self.lowered = False
        self.onward = Button("", self.go_on, "primary")
        self._lower = Button("", self._raise_or_lower)
        self._bar: list[Widget] = [Button(_("Main menu"), self.escape), self._lower, self.onward]
        self.on_sheet: list[Widget] = [Seal(app, deal)] if deal else []
        if hand:
            more = result_actions.ResultActionsScreen(app, hand)
            self._bar.insert(1, Button(_("More"), lambda: app.open(more)))
            self._bar.insert(-1, result_actions.review_button(app, hand))
            self.on_sheet += result_actions.sharing(app, hand)
            app.reviewer.keep(hand)
            app.trophies.look()
        self._stand = WhereWeStand(app, hand) if hand else None
        self._news = app.rater.news, app.trophies.news
        self._standing: list[str] = []
        self.focus = self.onward
        self._celebrate()

    def go_on(self) -> None:
        raise NotImplementedError

    def notes(self) -> str:
        return result_actions.notes(self.app, self.hand) if self.hand else ""

    @property
    def busy(self) -> bool:
        return self._flourish.busy or self.outcome.counting.busy

    def update(self, seconds: float) -> None:
        self._flourish.update(seconds)
        if self.outcome.counting.update(seconds):
            self.app.sound(Cue.PLACE)
        if self._news != (news := (self.app.rater.news, self.app.trophies.news)):
            self._news, before = news, self._standing
            self.arrange(self.app.pen)
            for line in self._standing:
                if line not in before:
                    self.app.speak(line, interrupt=False)

    def handle(self, event: Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            self.outcome.counting.finish()
        # Space turns a card, and one pressed as the hand ends must not deal the next.
        if not (event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE):
            super().handle(event)

    def escape(self) -> None:
        self.app.go_home()

    def spoken(self) -> str:
        return "\n".join([self.outcome.describe(), *self._standing])

    def arrange(self, pen: Pen) -> None:
        layout = self.table.board.layout
        self.outcome.notes = self.notes()
        self._lower.label = _("See the result") if self.lowered else _("See the table")
        self._lower.sign = "up" if self.lowered else "down"
        self.widgets = [*([] if self.lowered else self.on_sheet), *self._bar]
        self._foot = layout.bottom_bar.move_to(h=pen.px(48)).move_to(bottom=pen.window.bottom)
        self._foot.union_ip(layout.bottom_bar)
        row = pen.inset(self._foot, 10).move_to(h=pen.px(CONTROL_HEIGHT))
        line_up(pen, row.move_to(centery=self._foot.centery), self._bar)
        self._fit_sheet(pen, layout)

    def draw(self, pen: Pen) -> None:
        # The table's own buttons have no more use.
        title = self.table.bars.between_names
        pen.plate(pen.inset(title, -2, 3), theme.NIGHT)
        pen.plate(pen.inset(self._foot, -2), theme.NIGHT, radius=1)
        self._point_at_piles(pen)
        if self.lowered:
            pen.write(self.outcome.headline, pen.inset(title, 8), Type.LABEL, theme.GOLD)
        else:
            pen.write(self._heading, pen.inset(title, 8), Type.CAPTION, theme.MUTED)
            self._flourish.draw(pen, self.sheet.center, clear_of=self.sheet)
            pen.plate(pen.inset(self.sheet, -5, -5), theme.DEEP_WELL, radius=21)
            draw_panel(pen, self.sheet)
            if self.outcome.champion is not None:
                pen.ring(self.sheet, theme.GOLD, radius=16, line=3)
            self.outcome.draw_contents(pen)
        super().draw(pen)

    def _celebrate(self) -> None:
        outcome, calm = self.outcome, self.app.settings.reduced_motion
        won = outcome.winner in self.game.setup.here
        self.app.sound(Cue.WIN if won else Cue.LOSE)
        self._flourish = Flourish(0, 0, 0)
        if calm:
            outcome.counting.finish()
        elif won and outcome.champion is not None:
            self._flourish = Flourish(64, 640, timing.WIN_FLOURISH, fall=46, bursts=4)
        elif won:
            self._flourish = Flourish(60, 620, timing.WIN_FLOURISH, fall=46)

    def _fit_sheet(self, pen: Pen, layout: Layout) -> None:
        """Leave off the last lines if they would push the sheet over a button or a counted pile."""
        lines = self._stand.paragraphs() if self._stand else []
        self._standing = [words for words, _style, _ink in lines]
        self.outcome.standing = []
        bare, self.outcome.standing = self._place_sheet(pen, layout), lines
        while self._place_sheet(pen, layout) > bare:
            lines.pop()
        # What is left off takes the place of the table's heading, as far as that has room.
        self._heading, left_off = self.table.view.heading, self._standing[len(lines) :]
        room = pen.inset(self.table.bars.between_names, 8)
        for count in range(len(left_off)):
            words = "\n".join(left_off[: count + 1])
            if pen.measure(words, Type.CAPTION, room.w)[1] <= room.h:
                self._heading = words

    def _place_sheet(self, pen: Pen, layout: Layout) -> tuple[int, ...]:
        """Place the sheet clear of the piles counted, narrow, and hiding the fewest cards.

        Return whether it covers the buttons, and how many counted piles it covers.
        """
        board, foot = self.table.board, pen.px(CONTROL_HEIGHT + 10) * bool(self.on_sheet)
        piles = [pile for term in self.outcome.counting.terms for pile in term.piles]
        counted = [board.spot(pile).first for pile in piles]
        captions = [layout.captions[pile] for pile in piles]
        tops = [board.card_area(pile) for pile in board.piles() if board.position.cards(pile)]
        cloth = pen.inset(layout.area.move_to(h=self._foot.top - layout.area.top), 10, 6)
        places: list[Rect] = []
        for units in (*range(round(_NARROW * pen.text_scale**0.7), _WIDE, 60), _WIDE):
            size = (pen.px(units), self.outcome.height(pen, pen.px(units)) + foot)
            places += [
                Rect((0, 0), size).move_to(**{anchor: getattr(cloth, anchor)}).clamp(pen.window)
                for anchor in _ANCHORS
            ]

        def cost(place: Rect) -> tuple[int, ...]:
            inside = cloth.contains(place)
            hidden = sum(place.collidepoint(card.center) for card in tops)
            return (
                place.colliderect(self._foot),
                len(place.collidelistall(counted)),
                len(place.collidelistall(captions)),
                not inside,
                place.w if inside else place.h,
                hidden,
            )

        self.sheet = min(places, key=cost)
        self.outcome.place(pen, self.sheet)
        self.table.reactions.keep_clear_of(self.sheet)
        row = pen.inset(self.sheet, 18).move_to(top=self.sheet.bottom - foot - pen.px(2))
        for widget, edge in zip(self.on_sheet, ("left", "right"), strict=False):
            widget.area = row.move_to(w=widget.width(pen), h=pen.px(CONTROL_HEIGHT))
            edge = edge if self.on_sheet[1:] else "centerx"
            setattr(widget.area, edge, getattr(row, edge))
        return cost(self.sheet)[:2]

    def _point_at_piles(self, pen: Pen) -> None:
        counting = self.outcome.counting
        piles = {pile: figure for term in counting.counted for pile, figure in term.piles.items()}
        for pile, figure in piles.items():
            card = self.table.board.card_area(pile)
            now = counting.busy and pile in counting.counted[-1].piles
            pen.ring(card, theme.GOLD_LIT if now else theme.GOLD, radius=6, line=5 if now else 2)
            wide, tall = pen.measure(figure, Type.HEADING)
            badge = Rect(0, 0, max(tall, wide + pen.px(14)), tall).move_to(center=card.center)
            pen.plate(pen.inset(badge, -3, -3), theme.NIGHT, theme.GOLD, radius=24, line=2)
            pen.write(figure, badge, Type.HEADING, theme.GOLD_LIT)

    def _raise_or_lower(self) -> None:
        self.lowered = not self.lowered
        self.arrange(self.app.pen)


class ResultScreen(HandScreen):
    def __init__(self, app: App, game: Game, again: tuple[str, Setup] | None = None) -> None:
        """`again` is the label and the set-up of the game that follows this one."""
        hand = None if game.hand.seed is None else FinishedHand.of(game)
        deal = routes.CheckDeal(hand.commitment, hand.seed) if hand else None
        super().__init__(app, game, hand, deal)
        label, self._next_setup = again or (_("Play Again"), game.setup)
        self.onward.label = label if game.over else _("Next hand")

    def go_on(self) -> None:
        if self.game.over:
            self.app.go(routes.Table(Game(self._next_setup)))
        else:
            self.game.next_hand()
            self.app.go(routes.Table(self.game))
