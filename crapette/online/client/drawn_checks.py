"""Holds a drawn table's server to what the client has noted, across restarts and new seats."""

from collections.abc import Callable, Sequence

from crapette.engine.drawing import seal_of
from crapette.online.client.chain import GONE_BACK, OwnChain
from crapette.online.client.game import OnlineGame
from crapette.online.client.guest_key import GuestKey
from crapette.online.client.hand_order import HandOrder
from crapette.online.client.memory import Memory
from crapette.online.client.updates import Seated, Unrecorded
from crapette.online.messages import Step
from crapette.play.game import Game


class DrawnChecks:
    """What cannot be true raises `ValueError`. What cannot be checked is told to the player."""

    def __init__(self, key: GuestKey, memory: Memory, tell: Callable[[Unrecorded], None]) -> None:
        self._key, self._memory, self._tell = key, memory, tell
        self.chain: OwnChain | None = None
        """That of the hand on the table. No later message can put another in its place."""
        self.remembering = False
        """Whether the messages are our own saved ones, which were checked when they came."""
        self._salts: dict[tuple[str, str], str] = {}
        """By table and pledge."""
        self._dealt_at = self._opened_at = self._warned_at = ""
        """The tables where this client last got a hand, gave a first link, and told a doubt."""

    def contribution(self, table: Seated, pledge: str) -> dict[str, str]:
        """The same one if asked again, or a server could ask until it liked the chain."""
        salt = self._salts.setdefault((table.code, pledge), self._key.salt(table.code, pledge))
        chain = OwnChain(self._key, self._memory, table, salt)
        return {"contribution": chain.contribution, "salt": salt}

    def check_salt(self, table: Seated) -> None:
        if not (table.drawn and table.salt and table.pledge):
            return
        if self.remembering:
            self._salts[table.code, table.pledge] = table.salt
        known = self._salts.get((table.code, table.pledge)) == table.salt
        if not (known or self._key.salted(table.code, table.pledge, table.salt)):
            raise ValueError("the server has brought back the chain of another hand")

    def chain_at(self, table: Seated) -> OwnChain:
        if not table.salt:
            raise ValueError("our contribution is not among the hand's")
        return OwnChain(self._key, self._memory, table, table.salt)

    def first_link(self, table: Seated, number: int, contributions: list[str]) -> str:
        link = self.chain_at(table).first_link(number, contributions)
        if self.remembering:
            return link
        order, seal = HandOrder(self._memory, table), seal_of(contributions)
        if not order.may_open(seal):
            self._miss_play(table, was_there=table.code in (self._dealt_at, self._opened_at))
        order.open(seal)
        self._opened_at = table.code
        return link

    def take_up(self, table: Seated, match: str, game: OnlineGame, chain: OwnChain) -> None:
        """Check a hand that is new to this client. `match` is the server's name for its match."""
        order, vouched = HandOrder(self._memory, table), chain.check(game.steps)
        if not self.remembering:
            if not chain.covered_by(game.steps):
                raise ValueError(GONE_BACK)
            if not (order.may_deal(match, game.known) or chain.shows_play_elsewhere(game.steps)):
                self._miss_play(table, was_there=table.code == self._dealt_at)
            if not vouched:
                self._warn(table)
            order.deal(match, game.known)
            self._dealt_at = table.code
        chain.follow(game.steps, game.known.commitment)

    def catch_up(self, table: Seated, match: str, known: Game, steps: list[Step]) -> list[Step]:
        """Of the steps that the hand on the table has gained, those that may be shown now."""
        if not self.chain:
            return steps
        order = HandOrder(self._memory, table)
        # This raises if the saved hand is an earlier one than the note's.
        order.may_deal(match, known)
        vouched, whole = self.chain.check(steps), self.chain.covered_by(steps)
        # A paused table may be behind until another player has brought their copy.
        if not (whole or table.paused):
            raise ValueError(GONE_BACK)
        if not vouched:
            self._warn(table)
        order.deal(match, known)
        self._dealt_at = table.code
        return steps if whole else []

    def check_caught_up(self) -> None:
        if self.chain and self.chain.behind:
            raise ValueError(GONE_BACK)

    def check_step(self, table: Seated, step: Step) -> None:
        """Check an action that arrives by itself, in play."""
        self.check_caught_up()
        if self.chain and not self.chain.check([step], live=True):
            self._warn(table)

    def follow(self, table: Seated, known: Game, steps: Sequence[Step]) -> None:
        """Note the steps that have just been applied to the game."""
        if self.chain:
            self.chain.follow(steps, known.commitment)
            HandOrder(self._memory, table).follow(known)

    def _miss_play(self, table: Seated, *, was_there: bool) -> None:
        """Only a client that has just come back can have missed the end of a hand."""
        if was_there:
            raise ValueError("the server has dealt again in the middle of a hand")
        self._warn(table)

    def _warn(self, table: Seated) -> None:
        if self._warned_at != table.code:
            self._warned_at = table.code
            self._tell(Unrecorded())
