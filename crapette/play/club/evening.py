"""An evening's deals, and the games in which people play them."""

import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from crapette.ai import Level
from crapette.play import game
from crapette.play.setup import Player, Setup

DEALS = (1, 2, 3)
SEASON = 8
"""How many evenings make a season."""
CODE = re.compile(r"[0-9a-f]{16}")
_GAME_ID = re.compile(rf"evening-({CODE.pattern})-([123])\+")


class EveningDeal(NamedTuple):
    code: str
    number: int


@dataclass(frozen=True, slots=True)
class Evening:
    code: str
    """The random text from which the three deals follow."""
    setup: Setup
    """One hand, with a nameless person in the first seat and the host in the second."""

    @staticmethod
    def new(usual: Setup, hosts_so_far: Collection[Level]) -> "Evening":
        """An evening under these terms, against the weakest regular who has yet to be the host."""
        host = min(Level, key=hosts_so_far.__contains__)
        setup = replace(usual.single_hand(), players=(Player(), Player(level=host)))
        return Evening(_digest(game.fresh_seed())[:16], setup.changed_from(usual))

    @property
    def host(self) -> Level:
        """The regular whom everybody plays against."""
        level = self.setup.players[1].level
        assert level, "an evening is played against a computer"
        return level

    @property
    def regulars(self) -> list[Level]:
        """The regulars who play the person's seat."""
        return [level for level in Level if level is not self.host]

    def seed(self, deal: int) -> str:
        # A finished hand shows its seed, which must not give the next deal away.
        return _digest(f"evening:{self.code}:{deal}")[:32]

    def setup_for(self, player: Player) -> Setup:
        return replace(self.setup, players=(player, self.setup.players[1]))

    def game_id(self, deal: int, person: str) -> str:
        return f"evening-{self.code}-{deal}+{person}"


def deal_of(game_id: str) -> EveningDeal | None:
    """The evening's deal that a game is an entry for, or None for any other game."""
    return EveningDeal(found[1], int(found[2])) if (found := _GAME_ID.match(game_id)) else None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
