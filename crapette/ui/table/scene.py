"""The one scene for every way to play: input becomes requests, and news is shown and told."""

from pygame import Event, Rect

from crapette.engine import TURN, Kind, Move, Pile, Refusal
from crapette.engine.runs import Run
from crapette.ui.app import App
from crapette.ui.app.sound import Cue
from crapette.ui.table import source as news
from crapette.ui.table.bars import Bars
from crapette.ui.table.board import Board
from crapette.ui.table.controls import Controls
from crapette.ui.table.cursor import Cursor
from crapette.ui.table.drag import Drag
from crapette.ui.table.looking import Looking
from crapette.ui.table.painter import Painter
from crapette.ui.table.panel import Panel
from crapette.ui.table.reactions import Reactions
from crapette.ui.table.reporter import Reporter
from crapette.ui.table.seating import left_seat
from crapette.ui.table.source import Command, Request, Source, TableView
from crapette.ui.text import prompts, refusal_words
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.scene import KEY_EVENTS, Scene


class TableScene(Scene):
    def __init__(self, app: App, source: Source, panel: Panel | None = None) -> None:
        super().__init__()
        self.app, self.source, self.panel = app, source, panel or Panel()
        self.view = source.view()
        size, left = app.pen.window.size, left_seat(source.setup)
        self.board = Board(self.view.position, size, self.panel.height, left, app.pen.text_scale)
        self.drag = Drag(self.board, self.request, self._refuse_lifting)
        self.cursor = Cursor(self.board, self.drag)
        self.reporter = Reporter(app, source.setup)
        self.controls = Controls(app, source.setup, self.cursor, self.reporter, self.request)
        self.looking = Looking(app, self, self.cursor, self.reporter)
        self.reactions = Reactions(app, source.setup)
        self.bars = Bars(app, source.setup, self.controls.press, self.reporter.tell)
        self.painter = Painter(app, source.setup, self.board, self.drag)
        self.follow()

    @property
    def busy(self) -> bool:
        cards = self.board.held or self.board.moving
        parts = (self.view, self.panel, self.controls, self.looking, self.reporter.messages)
        return bool(cards) or self.reactions.busy or any(part.busy for part in parts)

    def request(self, request: Request) -> None:
        self.source.request(request)
        self.follow(asked=True)

    def follow(self, *, asked: bool = False) -> None:
        """Bring the table up to date with its source."""
        items, before, self.view = self.source.take_news(), self.view, self.source.view()
        if self.view.position != self.board.position:
            self._show_cards(keep_picked=not asked and self._still_playable(before))
        self.board.turn_ahead(self.view.turning)
        for item in items:
            self._report(item)
        if self.app.settings.reduced_motion:
            self.board.settle()
        self.widgets = [*self.panel.widgets(), *self.bars.buttons(self.view)]
        if self.focus not in self.widgets:
            self.move_focus(self.panel.first_focus())

    def arrange(self, pen: Pen) -> None:
        if (pen.window.size, pen.text_scale) != (self.board.size, self.board.text_scale):
            self.drag.cancel()
            self.board.resize(pen.window.size, pen.text_scale)
            self.reporter.messages.rearrange()
        self.painter.arrange(pen)
        self.bars.arrange(pen, self.board.layout)
        self.panel.arrange(pen, self.board.layout)
        self.follow()

    def update(self, seconds: float) -> None:
        self.controls.update(seconds, self.view)
        self.reporter.messages.update(seconds)
        self.reactions.update(seconds)
        self.board.update(seconds * self.view.speed)
        self.source.update(seconds)
        self.panel.update(seconds)
        self.follow()
        if self.app.scene is self:
            self.looking.update(seconds)

    def draw(self, pen: Pen) -> None:
        view = self.view
        layout, messages = self.board.layout, self.reporter.messages
        self.painter.draw_cloth(pen, view)
        messages.draw_refused(pen)
        self.painter.draw_cards(pen, view)
        if self.drag.may_end and view.my_move:
            hand = self.board.card_area(Pile(Kind.HAND, view.position.mover))
            self.bars.draw_end_label(pen, hand)
        self.panel.draw(pen, self.hovered or self.focus)
        self.reactions.draw_portraits(pen, layout, view.actor)
        selected = self.drag.picked and not self.board.held
        self.bars.draw(pen, view, (selected and view.picked_prompt) or view.prompt)
        if not self.focus and (area := self.cursor.area):
            self.painter.draw_cursor(pen, area)
        super().draw(pen)
        remark = self.reactions.draw_remark(pen, layout)
        messages.draw(pen, layout, remark, self.bars.warning_without_room(pen, view))
        self.painter.draw_moving(pen)
        self.looking.draw(pen)

    def spoken(self) -> str:
        # A screen's own words cut off whatever was said as it opened, such as who starts.
        told = self.reporter.messages.news
        prompt = self.panel.spoken() or prompts.with_clock(self.view.prompt, self.view.clock)
        return f"{told.words} {prompt}" if told else prompt

    def handle(self, event: Event) -> None:
        if self.looking.handle(event):
            return
        if not (self.panel.handle(event) or self.controls.handle(event, self, self.view)) and (
            event.type in KEY_EVENTS or not self.view.seated
        ):
            super().handle(event)
        self.follow()

    def escape(self) -> None:
        if self.drag.picked:
            self.drag.cancel()
        elif self.focus and not self.panel.first_focus():
            self.move_focus(None)
        else:
            self.request(Command.MENU)

    def leave(self) -> None:
        super().leave()
        self.panel.leave()
        self.looking.leave()
        self.drag.cancel()
        self.board.settle()
        self.reporter.clear()

    def _still_playable(self, before: TableView) -> bool:
        """Whether the cards that the player has taken up can stay in hand as the table changes."""
        view, picked = self.view, self.drag.picked
        if not (picked and view.my_move and view.actor == before.actor):
            return False
        return view.position.cards(picked.pile)[-len(picked.cards) :] == picked.cards

    def _show_cards(self, *, keep_picked: bool) -> None:
        if keep_picked:
            self.board.show(self.view.position)
            return
        dropped, self.board.held = self.board.held, ()
        self.drag.cancel()
        self.cursor.go_to(self.cursor.pile)
        self.board.show(self.view.position, dropped)

    def _report(self, item: news.News) -> None:
        match item:
            case news.HandDealt():
                self.board.deal()
                self.app.sound(Cue.DEAL)
            case news.Jumped():
                self.board.settle()
            case news.ActionTaken(action, events):
                self.controls.note(action)
                self.reporter.report(events, self.view.proving)
                self.reactions.note(events, self.view.position, self.view.proving)
            case news.TurnBegan(seat):
                self.reporter.hand_over_turn(seat)
            case news.RequestRefused(words, request):
                self.reporter.explain(words, self._place_of(request))
            case news.Told(words, adds):
                self.reporter.tell(words, adds)
            case news.Withdrawn(words):
                self.reporter.messages.withdraw(words)
            case news.Spoke(words):
                self.reporter.messages.quote(words)

    def _refuse_lifting(self, refusal: Refusal, pile: Pile) -> None:
        why = refusal_words.why_not_here(refusal, self.board.position, self.view.proving)
        self.reporter.explain(why, self.board.card_area(pile))

    def _place_of(self, request: Request) -> Rect:
        """The card or button that is ringed when this request is refused."""
        board, move = self.board, request.move if isinstance(request, Run) else request
        if isinstance(move, Move):
            return board.card_area(move.target if board.position.has(move.target) else move.source)
        if request is TURN:
            return board.card_area(Pile(Kind.HAND, board.position.mover))
        return self.bars.area_of(request) if request in self.view.offers else Rect()
