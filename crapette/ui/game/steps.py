"""When a computer waits for the player: before it starts, and after each job if so asked."""

from crapette.engine import END, Action, Position
from crapette.engine.actions import Play
from crapette.play.game import Game
from crapette.play.jobs import FinishedJob, JobKind, finished_job
from crapette.ui.app import App
from crapette.ui.table.source import Command, Offer, TableView
from crapette.ui.text import naming
from crapette.ui.text.i18n import _, ngettext


class Steps:
    def __init__(self, app: App, game: Game, *, wait_to_start: bool) -> None:
        self._app, self._game = app, game
        self._starting = wait_to_start and self._watched
        self._job: FinishedJob | None = None
        self._from: Position = game.hand.position
        self._done: list[Play] = []

    @property
    def waiting(self) -> bool:
        return self._starting or (self._job is not None and self._app.settings.speed == "step")

    def holds_up(self, upcoming: Action) -> bool:
        """Whether the computer must wait before this action."""
        at_work = self._watched and not self._job
        if at_work and (job := finished_job(self._from, self._done, upcoming)):
            self._begin_job()
            self._job = job
            self._app.speak(self._prompt() if self.waiting else "", interrupt=False)
        return self.waiting

    def go_on(self) -> None:
        self._starting, self._job = False, None

    def follow(self) -> None:
        """Call this after every action, to keep track of the computer's job."""
        self.go_on()
        hand = self._game.hand
        last = hand.played[-1].play if hand.played else END
        if self._watched and last is not END and hand.log[-1] == last:
            self._done.append(last)
        else:
            self._begin_job()

    def shown(self, view: TableView) -> TableView:
        if not self.waiting:
            return view
        button = Command.START if self._starting else Command.GO_ON
        return view._replace(offers={**view.offers, button: Offer.LIT}, prompt=self._prompt())

    @property
    def _watched(self) -> bool:
        """Whether a computer is playing its turn in front of a person."""
        game = self._game
        playing = game.level(game.actor) and not (game.proving or game.hand.result)
        return bool(playing and game.setup.here)

    def _begin_job(self) -> None:
        self._from, self._done = self._game.hand.position, []

    def _prompt(self) -> str:
        name = naming.player_name(self._game.setup, self._game.actor)
        if not self._job:
            waits = _("{name} waits for you. Click or press a key when you are ready.")
            return waits.format(name=name)
        cards = self._job.cards
        card = naming.card_name(cards[0]) if cards else ""
        return _sentence(self._job).format(name=name, card=card, count=len(cards))


def _sentence(job: FinishedJob) -> str:
    count = len(job.cards)
    match job.kind:
        case JobKind.FREE_HOUSE:
            return _("{name} frees a house.")
        case JobKind.REARRANGE:
            return _("{name} rearranges the houses.")
        case JobKind.FOUNDATION if job.prepared:
            return ngettext(
                "{name} digs out {card} for a foundation.",
                "{name} digs out {count} cards for the foundations.",
                count,
            )
        case JobKind.FOUNDATION:
            return ngettext(
                "{name} plays {card} to a foundation.",
                "{name} plays {count} cards to the foundations.",
                count,
            )
        case JobKind.LOAD:
            return ngettext("{name} loads {card}.", "{name} loads {count} cards.", count)
        case JobKind.RESERVE:
            return ngettext(
                "{name} plays {card} from the reserve.",
                "{name} plays {count} cards from the reserve.",
                count,
            )
        case JobKind.WASTE:
            return ngettext(
                "{name} finds a place for {card}.", "{name} finds a place for {count} cards.", count
            )
