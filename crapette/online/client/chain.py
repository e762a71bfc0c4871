"""The player's own chain of links at a drawn table, and what is checked before one is given."""

from crapette.engine.drawing import LAST_LINK, Draws, earlier_link, opening_draws, seal_of
from crapette.online.client.guest_key import GuestKey
from crapette.online.client.updates import Seated


class OwnChain:
    """Each hand has a new chain. It comes from the player's key, the pledge and a random salt.

    The server keeps the salt, so the chain outlasts a restart and the loss of the saved table.
    """

    def __init__(self, key: GuestKey) -> None:
        self._key = key
        self._salts: dict[str, str] = {}
        """By pledge."""
        self._seals: dict[str, str] = {}
        """By pledge, the seal of the contributions that our first link was given for."""
        self.catching_up = True
        """Until we give a link, the server may know of later hands than we remember."""

    def contribution(self, pledge: str) -> dict[str, str]:
        """The same one if asked again, or a server could ask until it liked the chain."""
        salt = self._salts.setdefault(pledge, self._key.salt())
        return {"contribution": self._link(pledge, salt, 0), "salt": salt}

    def link(self, table: Seated, number: int) -> str:
        pledge, salt = table.pledge or "", table.salt or ""
        if self.catching_up:
            self._salts[pledge] = salt
        if self._salts.get(pledge) != salt:
            raise ValueError("the server has brought back the chain of another hand")
        return self._link(pledge, salt, number)

    def first_link(self, table: Seated, number: int, contributions: list[str]) -> str:
        """Given only once every chain is fixed, since it tells much about the opening."""
        self._check_opening(table, number, contributions)
        return self.link(table, number)

    def opening(self, table: Seated, links: tuple[str, ...]) -> Draws:
        draws = Draws(opening_draws(table.rules, len(table.seats)), links)
        self._check_opening(table, draws.number, draws.links_of(0))
        return draws

    def _check_opening(self, table: Seated, number: int, contributions: list[str]) -> None:
        people = [place for place, one in enumerate(table.seats) if one and not one.level]
        if (number, len(contributions)) != (
            opening_draws(table.rules, len(table.seats)),
            len(people),
        ):
            raise ValueError("that is not the draw of this table's opening")
        if contributions[people.index(table.seat)] != self.link(table, 0):
            raise ValueError("our contribution is not among the hand's")
        seal = seal_of(contributions)
        if self._seals.setdefault(table.pledge or "", seal) != seal:
            raise ValueError("a contribution was changed after our first link")

    def _link(self, pledge: str, salt: str, number: int) -> str:
        return earlier_link(self._key.last_link(pledge, salt), LAST_LINK - number)
