"""An online hand as a source for the table. It shows an action before the server has answered."""

import time

from crapette.engine import (
    END,
    TIMEOUT,
    TURN,
    UNDO,
    Action,
    Agree,
    Move,
    Position,
    Refusal,
    Resign,
    Touch,
)
from crapette.engine.cards import Cards
from crapette.engine.events import ProofBegan, TouchProved
from crapette.engine.legality import refuse_play
from crapette.engine.runs import Run
from crapette.online.client import Client, OnlineGame, updates
from crapette.online.errors import Code, OnlineError
from crapette.online.messages import TableKind
from crapette.play.aids import NO_AIDS, Aids
from crapette.ui.app import App
from crapette.ui.game import blocked, questions, styles
from crapette.ui.game.looking_back import look_back
from crapette.ui.game.pacing import Pacing
from crapette.ui.game.run_on import RunOn
from crapette.ui.game.seats import PersonSeat
from crapette.ui.game.touch import TouchDisplay
from crapette.ui.game.views import aided, game_view, opening_news
from crapette.ui.online import online_words
from crapette.ui.online.chat import open_chat
from crapette.ui.online.pause import OnlinePause
from crapette.ui.online.result import OnlineResult
from crapette.ui.online.session import Session
from crapette.ui.table.carrying import moves_of
from crapette.ui.table.source import (
    ActionTaken,
    Command,
    News,
    Offer,
    Request,
    RequestRefused,
    Spoke,
    TableView,
    Told,
    Urgency,
)
from crapette.ui.text import naming, prompts, refusal_words
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing

_BURST, _SEND_GAP = 8, 0.06
_RUN_ON_RATE = 8
"""Plays a second, which keeps within the server's limit on messages."""


class OnlineSource:
    def __init__(self, app: App, session: Session, client: Client, online: OnlineGame) -> None:
        self.app, self.session, self.client, self.online = app, session, client, online
        self.game, self.setup, self.seat = online.known, online.known.setup, online.seat
        self._news = opening_news(self.game)
        self._pacing = Pacing(self.game)
        self._person = PersonSeat(self.game, self._aids)
        self._run_on = RunOn(app, self.game, self._pacing, self._news)
        """It plays this seat alone, so it is quick only once the others have pressed it too."""
        self._unsent: list[Action] = []
        """Made while the action before was on its way, so that a slow line loses no move."""
        self._sent_at = 0.0
        self._sent: Action = END
        self._lost = False
        self._touch = TouchDisplay(self.game, self._pacing, self._news)
        self._chance_to_call = 0.0
        self._arrived_at = len(online.steps)

    def take_news(self) -> list[News]:
        return self._news.take()

    def view(self) -> TableView:
        game, session, seat = self.game, self.session, self.seat
        view = game_view(game, self._position, self._my_move, styles.aids_of(self.app.settings))
        offers = dict(view.offers)
        if not self.online.my_move:
            offers[Command.REDO] = Offer.DISABLED
        offers[UNDO] = Offer.of(self.online.my_move and not game.hand.refusal(UNDO))
        if session.company:
            offers[Command.CHAT] = Offer.PLAIN
        proof_left = self.client.proof_left
        if view.proof_left is not None and proof_left is not None:
            view = view._replace(proof_left=proof_left)
        view = view._replace(
            offers=offers,
            names=[self._name(seat, usual) for seat, usual in enumerate(view.names)],
            prompt=self._prompt() or view.prompt,
            clock=None if game.hand.result else self.client.seconds_left,
            flagged=self._flagged,
            speed=timing.SPEEDS[self.app.settings.speed] * self._pacing.tempo,
            busy=self._busy,
            turning=self.online.drawing is TURN or TURN in self._unanswered,
        )
        running = self._run_on.running
        if self._touch.proved:
            view = self._touch.shown(view)
        elif session.can_play:
            # Ranked measures the player, so nothing there chooses a play for them.
            view = blocked.shown(view, game, running=running, may_run=not self._ranked)
            if not (running or self._unanswered) and (play := self._person.aided_play):
                view = aided(view, play)
        if not session.can_play:
            heading = _("Not connected") if session.trouble else session.interruption
            urgency = Urgency.NOTICE if session.absent_friend else Urgency.ALARM
            return view._replace(heading=heading, urgency=urgency, proof_left=None)
        if game.agreed and not game.proving:
            offers = {**view.offers, Command.COUNT: Offer.of(seat not in game.agreed)}
            heading = _("An offer to count the cards")
            return view._replace(offers=offers, heading=heading, urgency=Urgency.NOTICE)
        return view

    def request(self, request: Request) -> None:
        if request is not Command.RUN_ON:
            self._run_on.stop()
        match request:
            case Run():
                proving = self.game.proving
                for move in moves_of(request, self._position, self._news, proving=proving):
                    self.act(move)
            case Command.STYLE:
                told = styles.switch_style(self.app)
                if self._ranked and self.app.settings.auto_required:
                    told += " " + _("In Ranked, finding the compulsory plays is left to you.")
                self._news.append(Told(told))
            case Command.REDO:
                for play in self.game.redo_plays() if self._my_move and self.online.my_move else ():
                    self.act(play)
            case Command.HINT:
                self._news.append(
                    RequestRefused(_("There are no hints in an online game."), request)
                )
            case Command.MENU:
                self.app.open(OnlinePause(self.app, self.session, self.game, self.request))
            case Command.MOVES | Command.AGAIN:
                self._news += look_back(self.app, self.game, request, lambda: self.view().clock)
            case Command.COUNT if self.view().offers.get(request) is Offer.PLAIN:
                self._offer_to_count()
            case Command.RUN_ON if not (self._run_on.just_begun or self._ranked):
                self._press_run_on()
            case Command.CHAT:
                open_chat(self.app, self.session)
            case Command.GO_ON:
                self._chance_to_call = 0.0
            case Touch():
                if request not in self._unanswered:
                    self._touch.guard(request, self.act, self._never_slips)
            case Command():
                pass
            case _ if request is not UNDO:
                self.act(request)
            case _ if self._my_move:
                rest = 0 if self._unanswered else self.game.undo_steps() - 1
                self.act(UNDO)
                self._unsent += [UNDO] * rest if self._unanswered else []

    def act(self, action: Action) -> None:
        if not self.session.can_play:
            why = online_words.trouble(Code.AWAY) if self.session.absent_friend else ""
            self._news.append(RequestRefused(why or online_words.not_sent(), action))
            return
        if isinstance(action, Resign):
            self._unsent = []
        waits = self._unanswered and not isinstance(action, Resign)
        self._say_why(self._hold_back(action) if waits else self._send(action), action)

    def update(self, seconds: float) -> None:
        self._pacing.update(seconds * timing.SPEEDS[self.app.settings.speed])
        self._chance_to_call -= seconds
        if self._run_on.running:
            self._run_on.update(seconds, _RUN_ON_RATE)
            ours = self.session.can_play and self.online.my_move and not self._unanswered
            if ours and (play := self._run_on.next_play()):
                self._unsent.append(play)
            return
        if not self._pacing.due:
            return
        if self._touch.proved:
            self._touch.take_down()
        elif self._result_due:
            self.app.open(OnlineResult(self.app, self.session, self.client, self.online))
        elif self.session.can_play and not self._unanswered and self._chance_to_call <= 0:
            for play in self._person.choice():
                self.act(play)
                # Should the server refuse it, the next try must not follow at once.
                self._pacing.hold(timing.REWIND)

    # What the server says

    def keep_up(self) -> None:
        """Every frame, even under another screen."""
        # A long run must keep within the server's limit on messages.
        rested = len(self._unsent) <= _BURST or time.monotonic() > self._sent_at + _SEND_GAP
        if self._unsent and self.online.pending is None and rested:
            self._sent_at = time.monotonic()
            action = self._unsent.pop(0)
            self._say_why(self._send(action), action)
        if self._lost and self.session.connected:
            self._lost = False
            self._news.append(Told(_("You are connected again.")))

    def follow(self, update: updates.Acted | updates.Declined | updates.Reconnecting) -> None:
        if isinstance(update, updates.Acted):
            self._acted(update)
        elif isinstance(update, updates.Declined):
            why = prompts.plays_on(self.setup, update.seat)
            self._news.append(RequestRefused(why, Command.COUNT))
        elif not self._lost:
            self._lost = True
            self.app.speak(f"{self.session.interruption} {self._prompt()}")
            if self._unsent:
                # The client keeps the one that was on its way, even if the app is closed.
                self._news.append(RequestRefused(online_words.not_sent(), self._unsent[0]))
                self._unsent = []

    def refused(self, error: OnlineError) -> None:
        if error.code is not Code.STALE:
            self._say_why(error, END)
        elif isinstance(self._sent, Touch):
            self._unsent = []
            late = _("Your call came too late. It costs you nothing.")
            self._news.append(RequestRefused(late, self._sent))
        elif self.game.proving and self.game.actor != self.seat:
            first = _("The call came before your move, so the move was not made.")
            self._news.append(RequestRefused(first, END))
        else:
            self._say_why(error, END)

    def quote(self, line: str) -> None:
        self._news.append(Spoke(line))

    @property
    def _position(self) -> Position:
        """A card that was dropped stays there while the server answers."""
        if self._touch.proved:
            return self._touch.proved
        position = self.game.hand.position
        for action in self._unanswered:
            if not isinstance(action, Move) or refuse_play(position, action):
                break
            position = position.after(action, reveal=False)
        return position

    @property
    def _my_move(self) -> bool:
        ours = self.game.actor == self.seat and not self.game.hand.result
        playing = self._run_on.running or (self._person.acting and not self._unanswered)
        done = {END, TIMEOUT, Touch(self.seat)}.intersection(self._unanswered)
        return ours and not (playing or done or self._touch.proved)

    @property
    def _busy(self) -> bool:
        shown = not self._pacing.due or self._touch.proved or self.client.proof_left
        return bool(shown) or self._run_on.running or self._person.acting or self._result_due

    @property
    def _flagged(self) -> Cards:
        game = self.game
        if self._touch.proved or game.proving:
            return self._touch.missed
        helping = self.app.settings.show_required and not (self._ranked or self._unanswered)
        return game.required_cards if helping and self._my_move else ()

    @property
    def _unanswered(self) -> list[Action]:
        return [self.online.pending, *self._unsent] if self.online.pending else self._unsent

    @property
    def _result_due(self) -> bool:
        return bool(self.game.hand.result and self.session.finished)

    def _acted(self, acted: updates.Acted) -> None:
        step = acted.step
        if self._touch.proved:
            self._touch.take_down()
        self._news.append(ActionTaken(step.action, self._run_on.to_show(acted.events)))
        self._pacing.linger(step.action, acted.events)
        self._touch.follow(step.action, acted.events)
        self._run_on.follow(step.action, acted.events)
        self._chance_to_call = timing.CHANCE_TO_CALL * self.game.person_could_call
        for event in acted.events:
            if isinstance(event, ProofBegan | TouchProved) or step.action is TIMEOUT:
                # They were meant for another table than the one that is now on show.
                self._unsent = []
        if self.game.hand.result:
            self._unsent = []
        elif isinstance(step.action, Agree):
            theirs = prompts.offers_to_count(self.setup, step.seat)
            ours = _("Your offer to count the cards stands until a card moves.")
            self._news.append(Told(ours if step.seat == self.seat else theirs))

    def _never_slips(self) -> None:
        never = _("The computer never slips in an online game, so no call can succeed.")
        self._news.append(RequestRefused(never, Touch(self.seat)))

    def _send(self, action: Action) -> Refusal | OnlineError | None:
        if not (why := self.client.act(action)):
            self._sent = action
        return why

    @property
    def _ranked(self) -> bool:
        return bool(self.session.seat and self.session.seat.kind is TableKind.RANKED)

    def _aids(self) -> Aids:
        if self.game.person_could_call and len(self.online.steps) == self._arrived_at:
            # Whoever comes back to their turn may want to look at the last one, and call it.
            return NO_AIDS
        aids = styles.aids_of(self.app.settings)
        return aids._replace(required=False) if self._ranked else aids

    def _hold_back(self, action: Action) -> Refusal | OnlineError | None:
        if isinstance(action, Move) and (refusal := refuse_play(self._position, action)):
            return refusal
        # These change the table in ways that are not on show yet, so the rest would be blind.
        blind = {END, UNDO} if isinstance(action, Move) else {END, UNDO, TURN}
        if {*blind, TIMEOUT, Touch(self.seat)}.intersection(self._unanswered):
            return OnlineError(Code.PENDING, "not answered yet")
        self._unsent.append(action)
        return None

    def _say_why(self, why: Refusal | OnlineError | None, request: Request) -> None:
        if isinstance(why, Refusal):
            self._news.append(
                RequestRefused(
                    refusal_words.why_not_here(why, self._position, self.game.proving, request),
                    request,
                )
            )
        elif why:
            self._news.append(RequestRefused(online_words.trouble(why.code), request))
        if why and not self.online.pending:
            self._unsent = []

    def _name(self, seat: int, usual: str) -> str:
        sitter = self.session.seat.seats[seat] if self.session.seat else None
        if sitter is None or sitter.level:
            return usual
        return online_words.titled(sitter, you=seat == self.seat)

    def _prompt(self) -> str:
        game, seated = self.game, self.session.seat
        if game.hand.result:
            return ""
        if not self.session.can_play:
            return self.session.meanwhile
        sitter = seated.seats[game.actor] if seated else None
        if sitter and not sitter.connected:
            name = naming.player_name(game.setup, game.actor)
        elif not (self.online.drawing and (name := self.session.absent_friend)):
            return ""
        if self.session.clocked or self.client.proof_left:
            return _("{name} is offline, and has until the clock runs out.").format(name=name)
        return _("{name} is away. The game waits, even if you quit.").format(name=name)

    def _press_run_on(self) -> None:
        if self._run_on.running:
            self._run_on.stop()
            return
        self._run_on.start()
        if len(self.setup.people) > 1:
            both = _("Your turns now play themselves. It goes fast once everybody presses Run on.")
            self._news.append(Told(both))

    def _offer_to_count(self) -> None:
        def agree() -> None:
            # The outcome that was shown is that of these cards.
            if self.game.hand.position == position:
                self.act(Agree(self.seat))
            else:
                self._news.append(Told(_("The cards have moved since. Look at the count again.")))

        position = self.game.hand.position
        self.app.open(questions.count(self.app, self.game, agree))
