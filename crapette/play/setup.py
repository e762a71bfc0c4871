"""Who plays, and by which rules."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Any, Literal

from crapette.ai import Level
from crapette.engine import RULE_SETS, Hand, InvalidInputError, Match, Options, Result, RuleSet
from crapette.engine.drawing import Draws
from crapette.engine.match import MAX_MATCH_HANDS
from crapette.engine.rules import MAX_TARGET
from crapette.engine.shuffle import check_starter

MAX_NAME = 20
PROOF_SECONDS = range(15, 121)
TARGETS = (0, 50, 100, 150, 200, 250, 300, 400, 500, 750, 1000)
HAND_COUNTS = (2, 3, 4, 5, 6, 8, 9, 10, 12)
_MOST_HOUSES_FOR_THREE = 4
_SLIPPING = {Level.BEGINNER, Level.CASUAL, Level.EASY, Level.KEEN, Level.MEDIUM}
# Normalising a row of accents costs the square of its length, so a long row goes in pieces.
_PIECE = re.compile(r".*?[\W\uff9e\uff9f]{64}|.+", re.DOTALL)


def normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    return "".join(unicodedata.normalize(form, piece) for piece in _PIECE.findall(text))


def table_has_room(rules: RuleSet, players: int) -> bool:
    """Whether the window can seat so many. The engine referees more houses than it can show."""
    return players < 3 or rules.houses <= _MOST_HOUSES_FOR_THREE


def printable(text: str) -> str:
    """Typed or pasted text without the control characters that no font can show."""
    spaced = "".join(" " if char.isspace() else char for char in text)
    kept = "".join(char for char in spaced if unicodedata.category(char) not in ("Cc", "Cs"))
    return normalised("NFC", kept)


@dataclass(frozen=True, slots=True)
class Player:
    name: str = ""
    """If the name is empty, the window makes one up in the player's language."""
    level: Level | None = None
    """The computer's level, or None for a person."""

    def __post_init__(self) -> None:
        if len(self.name) > MAX_NAME or self.name != printable(self.name):
            raise InvalidInputError(f"a name has at most {MAX_NAME} printable characters")


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    """Everything that is chosen before a game. The defaults are those of Quick Play."""

    rules: RuleSet = RULE_SETS["modern"]
    players: tuple[Player, ...] = (Player(), Player(level=Level.MEDIUM))
    target: int = 0
    """The score that wins the match; 0 for a single hand."""
    hands: int = 0
    """If not 0, the match is this many hands, and the target becomes 0."""
    alternate: bool = False
    """After a match's first hand, the first turn goes round the table."""
    starter: int | None = None
    """Where the first turn alternates, the seat that starts this hand. `Game` sets it."""
    strict: bool = False
    lose_next_turn: bool = False
    proof_seconds: int = 60
    slips: bool = False
    online_seat: int | None = None
    """In an online game, the one seat that is played at this screen."""
    drawn: bool = False
    """The players drew the cards together, so the deal code lists draws and seeds no shuffle."""

    def __post_init__(self) -> None:
        self.rules.check_players(len(self.players))
        if not 0 <= self.target <= MAX_TARGET:
            raise InvalidInputError(f"the target must be from 0 to {MAX_TARGET}")
        if not 0 <= self.hands <= MAX_MATCH_HANDS:
            raise InvalidInputError(f"a match has at most {MAX_MATCH_HANDS} hands")
        if self.hands:
            object.__setattr__(self, "target", 0)
        check_starter(self.starter, len(self.players))
        if self.proof_seconds not in PROOF_SECONDS:
            raise InvalidInputError("the proof timer must be from 15 to 120 seconds")
        if self.online and self.online_seat not in self.people:
            raise InvalidInputError("the online seat must be a person's")

    @property
    def is_match(self) -> bool:
        return bool(self.target or self.hands)

    @property
    def online(self) -> bool:
        return self.online_seat is not None

    @property
    def here(self) -> list[int]:
        """The people at this screen."""
        return self.people if self.online_seat is None else [self.online_seat]

    @property
    def coached(self) -> list[int]:
        """The seats that a review speaks to. If only computers played, it is all of them."""
        return self.here or self.computers

    @property
    def callers(self) -> list[int]:
        """The people at this screen who can call Touch."""
        return [] if self.strict else self.here

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.level is None]

    @property
    def computers(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.level is not None]

    @property
    def options(self) -> Options:
        back = len(self.people) == 1 or (len(self.people) > 1 and not self.online)
        return Options(strict=self.strict, lose_next_turn=self.lose_next_turn, take_backs=back)

    @property
    def invites_slips(self) -> bool:
        """Whether Computer slips starts switched on, for these rules and these opponents."""
        levels = {self.players[seat].level for seat in self.computers}
        return self.rules != RULE_SETS["modern"] and bool(levels) and levels <= _SLIPPING

    def with_slips(self, slips: bool) -> "Setup":
        """Slips bring Lose Next Turn along, or the best play would be to call at every move."""
        return replace(self, slips=slips, lose_next_turn=slips or self.lose_next_turn)

    def changed_from(self, before: "Setup") -> "Setup":
        """Slips follow a change of rules or opponent, unless the player had set them otherwise."""
        if before.slips != before.invites_slips or self.invites_slips == before.slips:
            return self
        return replace(self, slips=self.invites_slips, lose_next_turn=self.invites_slips)

    def deal(self, seed: str) -> Hand:
        if self.drawn:
            if not (draws := Draws.parse(seed)):
                raise InvalidInputError("that is not the code of a drawn deal")
            start = draws.deal(self.rules, len(self.players), self.starter)
            return Hand(start, self.options, seed, drawn=True)
        return Hand.deal(self.rules, seed, len(self.players), self.options, starter=self.starter)

    def match(self, results: tuple[Result, ...] = ()) -> Match:
        return Match(len(self.players), self.target, results, hands=self.hands)

    def single_hand(self) -> "Setup":
        """The set-up for a hand taken out of its match. The same seat starts."""
        return replace(self, target=0, hands=0, alternate=False)

    def one_seat_on(self) -> "Setup":
        """Everybody moves to the next seat. A seed deals to seats, so they get its cards."""
        return replace(self, players=(self.players[-1], *self.players[:-1]))

    def offline(self) -> "Setup":
        """The computer takes the seats of the people who are not here."""
        players = (
            player if player.level or seat in self.here else Player(level=Level.MEDIUM)
            for seat, player in enumerate(self.players)
        )
        return replace(self, players=tuple(players), online_seat=None)

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules.to_json(),
            "players": [{"name": p.name, "level": p.level and p.level.value} for p in self.players],
            "target": self.target,
            "strict": self.strict,
            "lose_next_turn": self.lose_next_turn,
            "proof_seconds": self.proof_seconds,
            "slips": self.slips,
            # The first release refuses these, so they are written only where they matter.
            **({"hands": self.hands} if self.hands else {}),
            **({"alternate": True} if self.alternate else {}),
            **({} if self.starter is None else {"starter": self.starter}),
            **({"online_seat": self.online_seat} if self.online else {}),
            **({"drawn": True} if self.drawn else {}),
        }

    @staticmethod
    def from_json(data: Any) -> "Setup":
        try:
            players = [Player(p["name"], p["level"] and Level(p["level"])) for p in data["players"]]
            parts = {"rules": RuleSet.from_json(data["rules"]), "players": tuple(players)}
            return Setup(**(data | parts))
        except (KeyError, TypeError, ValueError) as error:
            raise InvalidInputError(f"not a game set-up: {error}") from error
