"""Rule sets as data. Validation, JSON, the editor and the rules page follow from the fields."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from crapette.engine.cards import PACK_SIZE
from crapette.engine.errors import InvalidInputError, excerpt

RESERVE_SIZES = range(27)
HOUSE_COUNTS = range(3, 9)
MAX_TARGET = 9999
MAX_RULES_NAME = 32
_EXTRA_RESERVE_FOR_THREE = 2
_Value = TypeVar("_Value")


class Building(StrEnum):
    ALTERNATE_COLOUR = "alternate_colour"
    SAME_SUIT = "same_suit"


class WasteTop(StrEnum):
    """Where an old top card of your own waste may go."""

    NOWHERE = "nowhere"
    FOUNDATION = "foundation"
    ANYWHERE = "anywhere"
    AFTER_RESERVE = "after_reserve"
    """Anywhere while your reserve is empty, nowhere while it is not."""


class FirstTurn(StrEnum):
    LOWER = "lower"
    HIGHER = "higher"
    CUT = "cut"


class RuleOption(NamedTuple):
    """One option of a rule set. Its texts are English, and the window translates them."""

    label: str
    values: Sequence[Any]
    names: dict[Any, str]
    help: dict[Any, str]
    """By value, the sentence of the rules page, where one sentence will do for any table."""
    needs_reserve: bool = False
    """Whether the option plays as if switched off when there is no reserve."""
    is_duty: bool = False
    """Whether the option makes a kind of play compulsory, as a row of `duties.DUTIES` says."""


def number(default: int, label: str, values: range) -> int:
    return field(default=default, metadata={"option": RuleOption(label, values, {}, {})})


def choice(
    default: _Value,
    label: str,
    *values: tuple[_Value, str, str],
    needs_reserve: bool = False,
    is_duty: bool = False,
) -> _Value:
    """A field with a few values, each given with its name and its help."""
    names = {value: name for value, name, _ in values}
    helps = {value: text for value, _, text in values}
    described = RuleOption(label, list(names), names, helps, needs_reserve, is_duty)
    return field(default=default, metadata={"option": described})


@dataclass(frozen=True, slots=True, kw_only=True)
class RuleSet:
    """One way to play. The defaults are the `home` rules."""

    name: str
    packs_shuffled_together: bool = choice(
        False, "Packs", (False, "One each", ""), (True, "Shuffled together", "")
    )
    reserve_size: int = number(13, "Cards in the reserve", RESERVE_SIZES)
    houses: int = number(4, "Houses each", HOUSE_COUNTS)
    building: Building = choice(  # noqa: RUF009
        Building.ALTERNATE_COLOUR,
        "Houses build down",
        (
            Building.ALTERNATE_COLOUR,
            "In alternating colour",
            "A house takes the next card down, in the other colour.",
        ),
        (
            Building.SAME_SUIT,
            "In the same suit",
            "A house takes the next card down, in the same suit.",
        ),
    )
    empty_house_needs_reserve: bool = choice(
        False,
        "An empty house takes",
        (False, "Any card", "An empty house takes any card that you are free to move."),
        (True, "Only the reserve’s card", "An empty house takes only your reserve’s card."),
        needs_reserve=True,
    )
    take_from_every_house: bool = choice(
        True,
        "You take cards from",
        (False, "Your own houses", "You may take the top card of your own houses only."),
        (True, "Every house", "You may take the top card of any house on the table."),
    )
    foundation_own_pack: bool = choice(
        False,
        "A foundation takes",
        (
            False,
            "Any pack",
            "Anyone may play there, from any pack. A card that goes there stays there.",
        ),
        (True, "Its own pack only", "A foundation takes only cards from the same pack as its Ace."),
    )
    waste_top: WasteTop = choice(  # noqa: RUF009
        WasteTop.NOWHERE,
        "An old waste card",
        (
            WasteTop.NOWHERE,
            "Cannot be played",
            "An old card on top of your waste cannot be played.",
        ),
        (
            WasteTop.FOUNDATION,
            "Goes to a foundation",
            "An old card on top of your waste may go to a foundation, and nowhere else.",
        ),
        (
            WasteTop.ANYWHERE,
            "Goes anywhere",
            "An old card on top of your waste may go wherever it fits.",
        ),
        (
            WasteTop.AFTER_RESERVE,
            "Once the reserve is gone",
            "Once your reserve is empty, an old card on top of your waste may go wherever it fits."
            " Until then it cannot be played.",
        ),
    )
    reserve_first: bool = choice(
        True,
        "Reserve to a foundation first",
        (False, "No", "If several cards fit, play them in any order."),
        (True, "Yes", "If several fit and your reserve’s card is one of them, it must go first."),
        needs_reserve=True,
    )
    load_reserve: bool = choice(
        True,
        "You may load",
        (False, "The waste only", "You may load an opponent’s waste, but not their reserve."),
        (True, "Reserve and waste", "You may load an opponent’s reserve or their waste."),
        needs_reserve=True,
    )
    reserve_becomes_hand: bool = choice(
        False,
        "Hand and waste both gone",
        (
            False,
            "You pass",
            "With hand and waste both gone, make your moves and end without turning.",
        ),
        (
            True,
            "Reserve becomes hand",
            "With hand and waste both gone, your reserve becomes your hand when you next turn.",
        ),
        needs_reserve=True,
    )
    houses_break_tie: bool = choice(
        True,
        "Tie for first turn",
        (
            False,
            "By suit",
            "In a tie the suit decides: clubs first, then diamonds, hearts and spades.",
        ),
        (
            True,
            "By houses, then suit",
            "In a tie, the lower first house starts, then the lower second house, and so on."
            " After that the suit decides: clubs, diamonds, hearts, spades.",
        ),
    )
    first_turn: FirstTurn = choice(  # noqa: RUF009
        FirstTurn.LOWER,
        "Who starts",
        (FirstTurn.LOWER, "The lower card", ""),
        (
            FirstTurn.HIGHER,
            "The higher card",
            "The player with the highest reserve card starts. Aces are low.",
        ),
        (FirstTurn.CUT, "A cut decides", "The players cut the cards to see who starts."),
    )
    """Without a reserve it is always cut: see `is_cut`."""
    open_reserve: bool = choice(
        False,
        "The reserve lies",
        (False, "Face down", ""),
        (
            True,
            "Face up",
            "Each reserve lies face up for everyone to read. Only its top card may be played.",
        ),
        needs_reserve=True,
    )
    dig: int = choice(
        0,
        "Digging is compulsory",
        (0, "No", ""),
        (
            1,
            "Within one move",
            "If one move between houses would uncover a card for a foundation, you may neither"
            " turn a card nor end your turn.",
        ),
        (
            2,
            "Within two moves",
            "If one or two moves between houses would uncover a card for a foundation, you may"
            " neither turn a card nor end your turn.",
        ),
        (
            3,
            "Within three moves",
            "If up to three moves between houses would uncover a card for a foundation, you may"
            " neither turn a card nor end your turn.",
        ),
        is_duty=True,
    )
    must_load: bool = choice(
        False,
        "Loading is compulsory",
        (False, "No", ""),
        (True, "Yes", "While you can load a card, you may neither turn a card nor end your turn."),
        is_duty=True,
    )
    must_play_reserve: bool = choice(
        False,
        "Reserve must be played",
        (False, "No", ""),
        (
            True,
            "Yes",
            "While your reserve’s card can be played, you may neither turn a card nor end your"
            " turn.",
        ),
        needs_reserve=True,
        is_duty=True,
    )
    must_fill: bool = choice(
        False,
        "Turning with an empty house",
        (False, "Is refused", ""),
        (
            True,
            "Is a missed play",
            "Turning a card while you have an empty house to fill is a missed play.",
        ),
        needs_reserve=True,
        is_duty=True,
    )
    touch_takes_back: bool = choice(
        True,
        "After a proved Touch",
        (True, "The cards go back", ""),
        (
            False,
            "The cards stay",
            "After a proved Touch the cards stay as they lay at the call, and the caller takes"
            " the turn.",
        ),
    )
    bonus: int = number(30, "Points for going out", range(101))
    reserve_points: int = number(2, "Points for a reserve card", range(1, 6))
    target: int = number(300, "Play to", range(MAX_TARGET + 1))
    """The score that wins a match; 0 for a single hand."""
    max_players: int = number(3, "", range(2, 4))
    """This option has no label, as the editor works it out from the houses."""

    def __post_init__(self) -> None:
        if not 0 < len(self.name) <= MAX_RULES_NAME:
            raise InvalidInputError(f"a rule set's name has 1 to {MAX_RULES_NAME} characters")
        for key, (_, values, *_) in RULE_OPTIONS.items():
            if type(values[0]) is int and getattr(self, key) not in values:
                raise InvalidInputError(f"{key} must be from {values[0]} to {values[-1]}")
            if isinstance(values[0], StrEnum):
                # Plain text would pass for its member in some places and not in others.
                object.__setattr__(self, key, _field(key, getattr(self, key)))

    def __hash__(self) -> int:
        # Every list of moves looks its rules up, and hashing all the fields would slow that.
        return hash(self.name)

    @property
    def is_cut(self) -> bool:
        """Whether a cut decides the first turn."""
        return self.first_turn is FirstTurn.CUT or not self.reserve_size

    @property
    def is_known_to_first_release(self) -> bool:
        """Whether the first release can read what `to_json` writes for these rules."""
        data = self.to_json()
        if isinstance(data, str):
            return self in (MODERN, HOME, ZANK, BOUSSAC)
        new_value = not self.reserve_size or self.waste_top is WasteTop.AFTER_RESERVE
        return not new_value and data.keys() <= set(_ALWAYS_WRITTEN)

    @property
    def has_further_duties(self) -> bool:
        """Whether anything is compulsory besides a foundation play."""
        return any(
            getattr(self, key) and (self.reserve_size or not option.needs_reserve)
            for key, option in RULE_OPTIONS.items()
            if option.is_duty
        )

    def reserve_for(self, players: int) -> int:
        extra = players == 3 and self.reserve_size
        return self.reserve_size + (_EXTRA_RESERVE_FOR_THREE if extra else 0)

    def face_down_in(self, reserve: int) -> int:
        """How many cards lie face down in a reserve of this size, before any is loaded on it."""
        return 0 if self.open_reserve else max(0, reserve - 1)

    def hand_for(self, players: int) -> int:
        return PACK_SIZE - self.reserve_for(players) - self.houses

    def open_houses(self, seat: int, players: int) -> range:
        """The houses that this seat may take from."""
        if self.take_from_every_house:
            return range(players * self.houses)
        return range(seat * self.houses, (seat + 1) * self.houses)

    def check_players(self, players: object) -> None:
        if type(players) is not int or not 2 <= players <= self.max_players:
            seats = "2 players" if self.max_players == 2 else "2 or 3 players"
            raise InvalidInputError(
                f"the {self.name} rules are for {seats}, not {excerpt(players)}"
            )

    def to_json(self) -> str | dict[str, Any]:
        """The name of a built-in rule set, or the fields of any other."""
        if RULE_SETS.get(self.name) == self:
            return self.name
        return {
            key: str(value) if isinstance(value, str) else value
            for key, value in asdict(self).items()
            if key in _ALWAYS_WRITTEN or value != getattr(HOME, key)
        }

    @staticmethod
    def from_json(data: object) -> "RuleSet":
        """Read what `to_json` wrote. Fields left out are those of `home`."""
        if isinstance(data, str) and data in RULE_SETS:
            return RULE_SETS[data]
        if not isinstance(data, dict):
            known = ", ".join(RULE_SETS)
            raise InvalidInputError(f"unknown rules {excerpt(data)}: choose from {known}")
        values = {key: _field(key, value) for key, value in data.items()}
        values.setdefault("name", "custom")
        return RuleSet(**values)


RULE_OPTIONS: dict[str, RuleOption] = {
    each.name: each.metadata["option"] for each in fields(RuleSet) if each.metadata
}
_ALWAYS_WRITTEN = (
    *("name", "packs_shuffled_together", "reserve_size", "houses", "building", "waste_top"),
    *("empty_house_needs_reserve", "take_from_every_house", "foundation_own_pack", "target"),
    *("reserve_first", "load_reserve", "reserve_becomes_hand", "houses_break_tie", "max_players"),
)
"""The first release's fields. It refuses any other, so one is written only where it matters."""


def _field(key: object, value: object) -> Any:
    if not isinstance(key, str) or key not in ("name", *RULE_OPTIONS):
        raise InvalidInputError(f"a rule set has no field {excerpt(key)}")
    kind: type = type(RULE_OPTIONS[key].values[0]) if key in RULE_OPTIONS else str
    if issubclass(kind, StrEnum):
        if not isinstance(value, str) or value not in list(kind):
            raise InvalidInputError(f"{key} must be one of {', '.join(kind)}")
        return kind(value)
    if type(value) is not kind:
        expected = {bool: "true or false", int: "a whole number", str: "text"}[kind]
        raise InvalidInputError(f"{key} must be {expected}, not {excerpt(value)}")
    return value


HOME = RuleSet(name="home")
MODERN = RuleSet(
    name="modern",
    packs_shuffled_together=True,
    take_from_every_house=False,
    foundation_own_pack=True,
    waste_top=WasteTop.FOUNDATION,
    reserve_first=False,
    houses_break_tie=False,
    target=0,
)
ZANK = RuleSet(name="zank", building=Building.SAME_SUIT, max_players=2)
BOUSSAC = RuleSet(
    name="boussac",
    reserve_size=9,
    houses=8,
    building=Building.SAME_SUIT,
    empty_house_needs_reserve=True,
    take_from_every_house=False,
    load_reserve=False,
    reserve_becomes_hand=True,
    target=0,
    max_players=2,
)
FRENCH = RuleSet(
    name="french", first_turn=FirstTurn.HIGHER, waste_top=WasteTop.ANYWHERE, touch_takes_back=False
)
STREIT = RuleSet(
    name="streit",
    reserve_size=0,
    first_turn=FirstTurn.CUT,
    waste_top=WasteTop.ANYWHERE,
    dig=3,
    max_players=2,
)
RULE_SETS = {rules.name: rules for rules in (MODERN, HOME, ZANK, BOUSSAC, FRENCH, STREIT)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """How a hand is refereed, whatever its rule set."""

    strict: bool = False
    """Refuse a skip instead of remembering it for Touch."""
    lose_next_turn: bool = False
    """A failed Touch costs the caller a turn."""
    take_backs: bool = False
    """Undo may pass a revealed card or the start of the turn, which marks the hand assisted."""

    @staticmethod
    def from_json(data: object) -> "Options":
        if not isinstance(data, dict):
            raise InvalidInputError(f"options must be an object, not {excerpt(data)}")
        known = [each.name for each in fields(Options)]
        for key, value in data.items():
            if key not in known:
                raise InvalidInputError(
                    f"unknown option {excerpt(key)}: choose from {', '.join(known)}"
                )
            if not isinstance(value, bool):
                raise InvalidInputError(f"option {key} must be true or false")
        return Options(**data)
