"""A game played at this screen, as a source for the table."""

import math
from collections.abc import Callable, Sequence

from crapette.engine import (
    ASSIST,
    END,
    TIMEOUT,
    UNDO,
    Action,
    Agree,
    Move,
    Reason,
    Refusal,
    Touch,
)
from crapette.engine.duties import owed
from crapette.engine.events import ProofBegan
from crapette.engine.runs import Run
from crapette.play import computer_touch, daily, stalling
from crapette.play.aids import NO_AIDS, Aids
from crapette.play.club.evening import deal_of
from crapette.play.game import Game
from crapette.play.setup import Setup
from crapette.ui.app import App
from crapette.ui.app.sound import Cue
from crapette.ui.game import blocked, questions, styles
from crapette.ui.game.hints import Hints
from crapette.ui.game.looking_back import look_back
from crapette.ui.game.pacing import Pacing
from crapette.ui.game.pause import PauseScreen
from crapette.ui.game.result import ResultScreen
from crapette.ui.game.run_on import RunOn
from crapette.ui.game.seats import ComputerSeat, PersonSeat, Seat
from crapette.ui.game.stalemate import StalemateTalks
from crapette.ui.game.steps import Steps
from crapette.ui.game.touch import TouchDisplay
from crapette.ui.game.views import aided, game_view, opening_news
from crapette.ui.table.carrying import moves_of
from crapette.ui.table.source import (
    ActionTaken,
    Command,
    News,
    Offer,
    Request,
    RequestRefused,
    TableView,
    Told,
)
from crapette.ui.text import advice, refusal_words
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing
from crapette.ui.widgets.scene import Scene


class LocalSource:
    def __init__(
        self,
        app: App,
        game: Game,
        *,
        lesson: bool = False,
        result: Callable[[App, Game], Scene] = ResultScreen,
    ) -> None:
        """In a `lesson` nothing is played for anybody: the computer only calls Touch."""
        self.app, self.game = app, game
        self._news = opening_news(game)
        self.hints = Hints(app, game, self._news)
        self._result = result
        self._pacing = Pacing(game)
        self._people = PersonSeat(game, (lambda: NO_AIDS) if lesson else self._aids)
        self._seats: list[Seat] = [
            ComputerSeat(game, app.thinker, player.level, plays=not lesson)
            if player.level
            else self._people
            for player in game.setup.players
        ]
        self._talks = StalemateTalks(app, game, self._news, self._agree)
        self._run_on = RunOn(app, game, self._pacing, self._news)
        self._steps = Steps(app, game, wait_to_start=not lesson)
        self._touch = TouchDisplay(game, self._pacing, self._news)
        self._rewinding = timing.REWIND
        """The proof timer starts only when the cards have gone back."""
        self._look_again()

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @property
    def touch_under_way(self) -> bool:
        return bool(self._touch.proved) or self.game.proving or self._catcher is not None

    @property
    def my_move(self) -> bool:
        game = self.game
        occupied = (
            self._touch.proved or self._run_on.running or self._people.acting or game.hand.result
        )
        return not occupied and self._catcher is None and game.level(game.actor) is None

    def take_news(self) -> list[News]:
        return self._news.take()

    def view(self) -> TableView:
        game, my_move, touch = self.game, self.my_move, self._touch
        style = styles.aids_of(self.app.settings)
        view = game_view(game, touch.proved or game.hand.position, my_move, style)
        offers = {**view.offers, Command.HINT: Offer.of(view.offers[END] is not Offer.DISABLED)}
        if self.setup.computers and Command.STYLE in offers:
            offers[Command.SPEED] = Offer.PLAIN
        helping = self.app.settings.show_required and my_move and not game.proving
        flagged = game.required_cards if helping else touch.missed
        speed = self._speed * self._pacing.tempo
        view = view._replace(offers=offers, flagged=flagged, speed=speed, busy=self._busy)
        if touch.proved:
            return touch.shown(view)
        view = blocked.shown(view, game, running=self._run_on.running)
        if self._run_on.running:
            return view
        if self._catcher is None and (play := self._people.aided_play):
            return aided(view, play)
        if hint := self.hints.nudged:
            offers = {**view.offers, Command.HINT: Offer.LIT}
            return view._replace(offers=offers, prompt=advice.nudge(hint.reason), picked_prompt="")
        if hint := self.hints.shown:
            view = view._replace(trail=(), prompt=advice.hint(hint), picked_prompt="")
            return self.pointing(view._replace(line=hint.plays), hint.plays[0])
        return self._steps.shown(view)

    def pointing(self, view: TableView, action: Action | None) -> TableView:
        """The view with this action pointed out, and flagged if it is required."""
        debt = owed(view.position) if isinstance(action, Move) else None
        required = debt and (action,) in debt.ways
        card = view.position.cards(action.source)[-1:] if isinstance(action, Move) else ()
        return view._replace(pointed=action, flagged=view.flagged + (card if required else ()))

    def request(self, request: Request) -> None:
        game = self.game
        if request is not Command.RUN_ON:
            self._run_on.stop()
        match request:
            case Run():
                position = game.hand.position
                self._push_all(moves_of(request, position, self._news, proving=game.proving))
            case Touch():
                self._touch.guard(request, self.act, self._never_slips)
            case Command.REDO:
                self._push_all(game.redo_plays() if self.my_move else ())
            case Command.HINT:
                self._hint()
            case Command.MENU:
                self.app.open(PauseScreen(self.app, game, self.request))
            case Command.MOVES | Command.AGAIN:
                self._news += look_back(self.app, self.game, request)
            case Command.COUNT:
                self._talks.asked = stalling.is_blocked(game.hand)
            case Command.RUN_ON:
                self._press_run_on()
            case Command.START | Command.GO_ON:
                self._steps.go_on()
                if game.level(game.actor) is None:
                    self._chance_to_call = 0.0
            case Command.STYLE:
                told = styles.switch_style(self.app)
                if self._aids() != styles.aids_of(self.app.settings):
                    told += " " + _("Between people, finding the compulsory plays is left to each.")
                self._news.append(Told(told))
                self._pacing.hold(timing.REWIND)
            case Command():
                pass
            case _ if request is UNDO:
                self._undo()
            case _:
                self.act(request)

    def act(self, action: Action) -> None:
        """Take an action of a person's, or say why not."""
        if refusal := self.game.hand.refusal(action):
            self._refuse(refusal, action)
        else:
            self._push(action)

    def update(self, seconds: float) -> None:
        self._chance_to_call -= seconds
        self._pacing.update(seconds * self._speed)
        self._count_down(seconds)
        if self._talks.asked:
            self._talks.answer()
        elif self._run_on.running:
            self._advance_run_on(seconds)
        else:
            self._advance()
        self.hints.update()

    @property
    def _speed(self) -> float:
        return (
            timing.RUN_ON_SPEED if self._run_on.running else timing.SPEEDS[self.app.settings.speed]
        )

    @property
    def _busy(self) -> bool:
        game = self.game
        if game.hand.result or not self._pacing.due or self.touch_under_way or self.hints.busy:
            return True
        if self._run_on.running or self._talks.asked or self._talks.offer_due:
            return True
        return self._seats[game.actor].acting and not self._steps.waiting

    def _aids(self) -> Aids:
        """The aids in force. Between people, nobody's compulsory plays are made for them."""
        aids = styles.aids_of(self.app.settings)
        return aids._replace(required=False) if len(self.setup.people) > 1 else aids

    def _count_down(self, seconds: float) -> None:
        game = self.game
        self._rewinding -= seconds
        if game.proving and not game.level(game.actor) and self._rewinding <= 0:
            before, game.proof_left = game.proof_left, max(0.0, game.proof_left - seconds)
            if not game.proof_left:
                self.act(TIMEOUT)
            elif math.ceil(before) != math.ceil(game.proof_left):
                game.on_change(game)
                if game.proof_left <= timing.TICKING:
                    self.app.sound(Cue.TICK)

    def _advance(self) -> None:
        game = self.game
        if not (self._touch.proved or game.hand.result or self._catcher is not None):
            self._advance_seat()
        elif not self._pacing.due:
            return
        elif self._touch.proved:
            self._touch.take_down()
        elif self._catcher is not None:
            self._push(Touch(self._catcher))
        else:
            self.app.open(self._result(self.app, game))

    def _advance_seat(self) -> None:
        seat = self._seats[self.game.actor]
        self._talks.offer()
        # The seat is asked early, so that a computer thinks while the last play is shown.
        plays = seat.choice()
        if not (plays and self._pacing.ready_for(plays[0])) or self._steps.holds_up(plays[0]):
            return
        if self._chance_to_call <= 0:
            if seat is self._people and isinstance(plays[0], Move):
                self.game.note_aid()
            self._push_all(plays)

    def _press_run_on(self) -> None:
        if self._run_on.just_begun or self.touch_under_way:
            return
        if self._run_on.running:
            self._run_on.stop()
        elif len(self.setup.people) > 1:
            self.app.open(questions.run_on(self.app, self._run_on.start))
        else:
            self._run_on.start()

    def _advance_run_on(self, seconds: float) -> None:
        run_on, played = self._run_on, len(self.game.hand.played)
        run_on.update(seconds)
        while play := run_on.next_play():
            self._push(play)
        if len(self.game.hand.played) > played:
            self.game.note_run_on(run_on.began_at)

    def _push_all(self, actions: Sequence[Action]) -> None:
        for action in actions:
            self._push(action, sweep=len(actions) > 1)

    def _push(self, action: Action, *, sweep: bool = False) -> None:
        game, was_blocked = self.game, self.game.hand.state.progress.blocked
        events = game.push(action)
        self._look_again()
        self._steps.follow()
        self._pacing.linger(action, events, sweep=sweep)
        self._touch.follow(action, events)
        if self._catcher is not None:
            self._pacing.hold(timing.BEFORE_CATCH)
        if any(isinstance(event, ProofBegan) for event in events):
            self._rewinding = timing.REWIND
        self.hints.follow(self._touch.proved or game.hand.position)
        self._news.append(ActionTaken(game.hand.log[-1], self._run_on.to_show(events)))
        self._run_on.follow(action, events)
        if stalling.is_blocked(game.hand) and not was_blocked and action is not UNDO:
            self._news.append(Told(blocked.announcement()))
        if self.app.settings.show_required and self.my_move and game.required_cards:
            game.note_aid()

    def _look_again(self) -> None:
        """Forget what was worked out for the position before."""
        game = self.game
        self._catcher = computer_touch.catcher(game.hand, game.setup)
        # Nobody skips whose required plays are made for them, unless a duty leaves them a choice.
        aided = self._people.aids().required and not self.setup.rules.has_further_duties
        fallible = self.setup.slips or not aided
        self._chance_to_call = timing.CHANCE_TO_CALL * (game.person_could_call and fallible)
        self._talks.table_changed()

    def _refuse(self, refusal: Refusal, action: Action) -> None:
        why = refusal_words.why_not_here(
            refusal, self.game.hand.position, self.game.proving, action
        )
        self._news.append(RequestRefused(why, action))

    def _never_slips(self) -> None:
        game = self.game
        if daily.day_of(game.id):
            never = _("The computer never slips in the daily challenge, so no call can succeed.")
            self._news.append(RequestRefused(never, Touch(game.watcher)))
        elif deal_of(game.id):
            never = _("The computer never slips in this evening, so no call can succeed.")
            self._news.append(RequestRefused(never, Touch(game.watcher)))
        else:
            self.app.open(questions.slips(self.app, game.allow_slips))

    def _undo(self) -> None:
        game = self.game
        if not game.undo_steps():
            self._refuse(game.hand.refusal(UNDO) or Refusal(Reason.UNDO_PAST_REVEAL), UNDO)
        elif len(self.setup.people) > 1 and not game.undo_is_free():
            self.app.open(questions.take_back(self.app, game, self._take_back))
        elif game.undo_would_assist():
            self.app.open(questions.assisted_undo(self.app, self._take_back, game.id))
        else:
            self._take_back()

    def _take_back(self) -> None:
        for _step in range(self.game.undo_steps()):
            self.act(UNDO)

    def _hint(self) -> None:
        def assisted() -> None:
            self.act(ASSIST)
            self.hints.ask()

        if not self.my_move or self.game.proving:
            return
        if self.game.hand.assisted:
            self.hints.ask()
        else:
            self.app.open(questions.assisted_hint(self.app, assisted, self.game.id))

    def _agree(self) -> None:
        for seat in range(len(self.setup.players)):
            self.act(Agree(seat))
