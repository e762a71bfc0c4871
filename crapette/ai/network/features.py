"""Everything that a network can be told about a table, by name.

A feature is a question whose answer is a small whole number, or a tuple of them. A network has a
row of weights for each answer to each feature that its file names, and ignores the other features.
So a feature can be added freely, but a shipped one must keep its name, answers and meaning.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from math import prod
from typing import Any, Generic, NamedTuple, TypeVar

from crapette.ai.network import outlook
from crapette.ai.network.facts import ARRIVALS, PROSPECTS, OutletFacts, SeatFacts, TableFacts
from crapette.ai.network.outlook import (
    LOCATIONS,
    LONGEST_CHAIN,
    WAYS,
    HouseOutlook,
    SeatOutlook,
    outlook_on,
)
from crapette.ai.network.piles import (
    LONGEST_WAIT,
    NO_RANK,
    RANK,
    UNKNOWN_WAIT,
    HouseFacts,
    PileFacts,
)
from crapette.ai.network.stage import TurnStage
from crapette.engine import UNSEEN, RuleSet
from crapette.engine.cards import ALL_CARDS, KING
from crapette.engine.fits import BIT, LOAD_MASKS, mask_of
from crapette.engine.rules import RULE_OPTIONS

Answer = int | tuple[int, ...]
_Facts = TypeVar("_Facts")
count = int.bit_count
"""How many cards a mask holds."""


class Feature(Generic[_Facts]):
    def __init__(
        self,
        name: str,
        answers: int | range | Sequence[int | range],
        ask: Callable[[_Facts], Answer],
    ) -> None:
        """`answers` gives the range of each part of an answer, where 5 stands for `range(5)`."""
        self.name, self.ask = name, ask
        parts = [answers] if isinstance(answers, int | range) else answers
        self.ranges = [range(part) if isinstance(part, int) else part for part in parts]
        self.rows = prod(map(len, self.ranges))

    def row(self, answer: Answer) -> int:
        """Which row an answer has. A number out of range counts as the nearest one in range."""
        row, parts = 0, answer if isinstance(answer, tuple) else (answer,)
        for part, possible in zip(parts, self.ranges, strict=True):
            row = row * len(possible) + min(max(part - possible.start, 0), len(possible) - 1)
        return row


class Subject(NamedTuple):
    """A kind of thing on the table, such as a house, and the features asked of each one."""

    name: str
    features: Sequence[Feature[Any]]
    find: Callable[[TableFacts], Iterable[tuple[int, Any]]]
    """The place and the facts of each one. The mover's are at place 0."""
    by_place: bool = True
    """Whether each place has weights of its own. If not, the place is always 0."""
    recurs: bool = False
    """Whether the same facts come up so often that the sum of their rows is worth caching."""


_RANKS, _WAITS = NO_RANK + 1, UNKNOWN_WAIT + 1
_LEADS = range(-40, 41)
_ODDS = 11, 2
_CHAINS = LONGEST_CHAIN + 2, LONGEST_CHAIN + 1
_HOUSE_SIZES = range(1, 6)
_STALL_BANDS = (0, 1, 2, *[3] * 3, *[4] * 6, *[5] * 12, 6)
"""The band of each number of turns without progress. The bands grow ever wider."""
_LOW_CARDS, _JACKS_AND_QUEENS, _KINGS = (
    mask_of(card for card in ALL_CARDS if card.rank in ranks)
    for ranks in ((1, 2, 3), (11, 12), (KING,))
)
OPTIONS_OF_PLAY = (
    *("packs_shuffled_together", "reserve_size", "houses", "building", "empty_house_needs_reserve"),
    *("take_from_every_house", "foundation_own_pack", "waste_top", "reserve_first", "load_reserve"),
    *("reserve_becomes_hand", "open_reserve", "dig", "must_load", "must_play_reserve"),
    *("bonus", "reserve_points"),
)
"""The rule options that bear on a hand's play or score once it is dealt, if nobody skips."""


def _rule_option(key: str) -> Feature[tuple[RuleSet, int]]:
    values = RULE_OPTIONS[key].values
    return Feature(key, len(values), lambda game: values.index(getattr(game[0], key)))


def _stall(table: TableFacts) -> tuple[int, int]:
    band = _STALL_BANDS[table.idle_turns if table.idle_turns < len(_STALL_BANDS) else -1]
    return band, table.lead(1) if len(table.seats) == 2 else min(table.lead(1), table.lead(2))


def _hand_size(piles: PileFacts) -> int:
    """The size of the hand: exact below eight cards, and in fours from there."""
    return len(piles.hand) if len(piles.hand) < 8 else 6 + len(piles.hand) // 4


def _known_under_reserve_top(piles: PileFacts) -> int:
    return len([*takewhile(lambda card: card != UNSEEN, piles.reserve[-2::-1])])


def _reserve_top_near_a_house(seat: SeatFacts) -> tuple[bool, bool]:
    """Whether it goes on a card that could be played now, and whether it fits a buried card."""
    top = seat.piles.reserve_top
    takers = seat.outlets.rules.take[top]
    return takers & seat.anywhere > 0, BIT[top] & seat.houses.build_on_buried > 0


def _loads_on_following(outlets: OutletFacts) -> int:
    return outlets.following.load_reserve | outlets.following.load_waste


def _next_two_locations(needed: bytes) -> tuple[int, int]:
    first, second, *_ = *needed, outlook.NO_SUCH_CARD, outlook.NO_SUCH_CARD
    return first, second


def _next_five_in_reach(needed: bytes) -> tuple[int, int, int]:
    """Where the next card is, and how many of the five the mover and the opponents could reach."""
    movers = outlook.HOUSE_TOP, outlook.HOUSE_SECOND, outlook.HOUSE_DEEP, outlook.RESERVE_TOP
    others = (
        outlook.OPPONENTS_HOUSE_TOP,
        outlook.OPPONENTS_HOUSE_DEEP,
        outlook.OPPONENTS_RESERVE_TOP,
    )
    first, _ = _next_two_locations(needed)
    return first, sum(map(needed.count, movers)), sum(map(needed.count, others))


def _longest_and_shortest_wait(house: HouseOutlook) -> tuple[int, int, int]:
    waits = [house.waits[card] for card in house.facts.cards]
    return len(house.facts.cards), max(waits), min(waits)


def _card_to_take_reserve_top(seat: SeatOutlook) -> int:
    """How soon a card comes that the reserve's top goes on, and that can get on a house itself."""
    takers = seat.outlets.rules.take[seat.piles.reserve_top]
    return seat.outlets.arrival(takers & (seat.now.to_house | seat.table.after_one))


def _way_of_reserve_top(seat: SeatOutlook) -> tuple[int, int]:
    top = seat.piles.reserve_top
    return seat.table.way(top), seat.table.handiest(seat.outlets.rules.take[top])


# The formatter would spread each row of these tables over five lines.
# fmt: off
GAME: list[Feature[tuple[RuleSet, int]]] = [
    Feature("seats", range(2, 4), lambda game: game[1]),
    *map(_rule_option, OPTIONS_OF_PLAY),
]
TABLE: list[Feature[TableFacts]] = [
    Feature("lead over the following seat", _LEADS, lambda t: t.lead(1)),
    Feature("lead over the last seat", _LEADS, lambda t: t.lead(-1)),
    Feature("stage of the turn, and the mover's spaces", (len(TurnStage), 4),
            lambda t: (t.stage, t.groups[0].spaces)),
    Feature("foundation cards, in twos a seat", 26, lambda t: sum(t.heights) // (2 * len(t.seats))),
    Feature("turns without progress, and the smallest lead", (7, range(-3, 4)), _stall),
]
PILES: list[Feature[PileFacts]] = [
    Feature("reserve cards", 28, lambda p: len(p.reserve)),
    Feature("talon cards", 56, lambda p: len(p.talon)),
    Feature("hand cards", 16, _hand_size),
    Feature("known cards in a row under the reserve's top", 8, _known_under_reserve_top),
    Feature("rank of the reserve's top", _RANKS, lambda p: RANK[p.reserve_top]),
    Feature("rank of the waste's top", _RANKS, lambda p: RANK[p.waste_top]),
    Feature("reserve cards, and talon cards in fours", (10, 10),
            lambda p: (len(p.reserve), len(p.talon) // 4)),
    Feature("last reserve and talon cards", (4, 13), lambda p: (len(p.reserve), len(p.talon))),
    Feature("known Aces to threes", 8, lambda p: count(p.known & _LOW_CARDS)),
    Feature("known Jacks and Queens", 8, lambda p: count(p.known & _JACKS_AND_QUEENS)),
    Feature("known Kings", 8, lambda p: count(p.known & _KINGS)),
]
OUTLETS: list[Feature[OutletFacts]] = [
    Feature("wait of the reserve's top", _WAITS, lambda o: o.waits[o.piles.reserve_top]),
    Feature("known cards one or two above a foundation's next", 10,
            lambda o: count(o.piles.known & (o.foundation << 1 | o.foundation << 2))),
    Feature("reserve's top and next card that load the following seat", 3,
            lambda o: count((BIT[o.piles.reserve_top] | BIT[o.piles.next_card])
                            & _loads_on_following(o))),
    # The odds that the card it turns up will do each thing.
    Feature("odds of a foundation play", _ODDS, lambda o: o.odds(o.foundation)),
    Feature("odds of loading a reserve", _ODDS, lambda o: o.odds(o.reserve)),
    Feature("odds of loading a waste", _ODDS, lambda o: o.odds(o.waste)),
    Feature("odds of loading the following seat", _ODDS, lambda o: o.odds(_loads_on_following(o))),
    # How soon its talon brings a card that does each thing.
    Feature("a card for a foundation", ARRIVALS, lambda o: o.arrival(o.foundation)),
    Feature("a card that loads a reserve", ARRIVALS, lambda o: o.arrival(o.reserve)),
    Feature("a card that the reserve's top follows to a foundation", ARRIVALS,
            lambda o: o.arrival(o.rules.before[o.piles.reserve_top])),
    Feature("a card that builds on the reserve's top", ARRIVALS,
            lambda o: o.arrival(o.rules.build_on[o.piles.reserve_top])),
    Feature("a card that loads the following seat's next card", ARRIVALS,
            lambda o: o.arrival(LOAD_MASKS[o.following.next_card])),
]
SEAT: list[Feature[SeatFacts]] = [
    # What could be done with each card that is coming.
    Feature("prospect of the reserve's top", PROSPECTS, lambda s: s.prospect(0)),
    Feature("prospect of the reserve's second", PROSPECTS, lambda s: s.prospect(1)),
    Feature("prospect of the next card to turn", PROSPECTS, lambda s: s.prospect(2)),
    Feature("prospect of the second card to turn", PROSPECTS, lambda s: s.prospect(3)),
    Feature("prospect of the third card to turn", PROSPECTS, lambda s: s.prospect(4)),
    Feature("prospect of the waste's top, new or old", (2, PROSPECTS),
            lambda s: (s.turned, s.prospect(5))),
    Feature("reserve's top near a house", (2, 2), _reserve_top_near_a_house),
    # What lies in its houses and its talon, waiting to be played.
    Feature("top cards that load a reserve", 3, lambda s: count(s.houses.tops & s.outlets.reserve)),
    Feature("top cards that load a waste", 3, lambda s: count(s.houses.tops & s.outlets.waste)),
    Feature("second cards that load a reserve", 3,
            lambda s: count(s.houses.seconds & s.outlets.reserve)),
    Feature("second cards that load a waste", 3,
            lambda s: count(s.houses.seconds & s.outlets.waste)),
    Feature("lower cards that load a reserve", 3,
            lambda s: count((s.houses.thirds | s.houses.deeper) & s.outlets.reserve)),
    Feature("lower cards that load a waste", 3,
            lambda s: count((s.houses.thirds | s.houses.deeper) & s.outlets.waste)),
    Feature("lone cards that could go for good", 3,
            lambda s: count(s.houses.singles & s.outlets.any)),
    Feature("known cards that could be played", 12, lambda s: count(s.piles.known & s.anywhere)),
    # The odds that the card it turns up will do each thing.
    Feature("odds of any play", (29, 2), lambda s: s.outlets.odds(s.anywhere)),
    Feature("odds of building and then taking a lone card", _ODDS,
            lambda s: s.outlets.odds(s.to_house & s.houses.take_single)),
    Feature("odds of building and then taking a whole house", _ODDS,
            lambda s: s.outlets.odds(s.to_house & s.houses.take_house)),
    Feature("odds of a foundation play that a top card follows", _ODDS,
            lambda s: s.outlets.odds(s.outlets.foundation & s.houses.before_top)),
    Feature("odds of a foundation play that a buried card follows", _ODDS,
            lambda s: s.outlets.odds(s.outlets.foundation & s.houses.before_buried)),
    # With two opponents, it matters which of them a load would hit.
    Feature("top and second cards that load the following reserve", 3,
            lambda s: count((s.houses.tops | s.houses.seconds) & s.outlets.following.load_reserve)),
    Feature("top and second cards that load the following waste", 3,
            lambda s: count((s.houses.tops | s.houses.seconds) & s.outlets.following.load_waste)),
]
HOUSES: list[Feature[SeatFacts]] = [
    Feature("spaces", 5, lambda s: s.houses.spaces),
    Feature("cards, in twos", 30, lambda s: s.houses.size // 2),
    # Which houses could be cleared, by building their bottom card on another house.
    Feature("lone cards that build", 4, lambda s: count(s.houses.singles & s.to_house)),
    Feature("pairs that build", 3, lambda s: count(s.houses.pair_bottoms & s.to_house)),
    Feature("short houses that build", 3, lambda s: count(s.houses.short_bottoms & s.to_house)),
    Feature("long houses that build", 3, lambda s: count(s.houses.long_bottoms & s.to_house)),
    Feature("lone cards that fit a buried card", 3,
            lambda s: count(s.houses.singles & s.houses.build_on_buried)),
    Feature("longer houses that fit a buried card", 3,
            lambda s: count((s.houses.pair_bottoms | s.houses.short_bottoms | s.houses.long_bottoms)
                            & s.houses.build_on_buried)),
    # Which cards could be played, or dug out and played.
    Feature("top cards for a foundation", 4, lambda s: count(s.houses.tops & s.outlets.foundation)),
    Feature("second cards for a foundation", 4,
            lambda s: count(s.houses.seconds & s.outlets.foundation)),
    Feature("third cards for a foundation", 4,
            lambda s: count(s.houses.thirds & s.outlets.foundation)),
    Feature("deeper cards for a foundation", 4,
            lambda s: count(s.houses.deeper & s.outlets.foundation)),
    Feature("top cards that build", 6, lambda s: count(s.houses.tops & s.to_house)),
    Feature("second cards that build", 4, lambda s: count(s.houses.seconds & s.to_house)),
]
HOUSE: list[Feature[HouseFacts]] = [
    Feature("ranks of the bottom and the top", (KING, KING),
            lambda h: (RANK[h.bottom], RANK[h.top])),
]
HOUSE_OUTLOOK: list[Feature[HouseOutlook]] = [
    Feature("size, and the bottom card's way and wait", (_HOUSE_SIZES, WAYS, 5),
            lambda h: (len(h.facts.cards), h.bottoms_way, h.waits[h.facts.bottom])),
    Feature("top card's wait, and where a card to build on it is", (5, LOCATIONS),
            lambda h: (h.waits[h.facts.top], h.next_card_at)),
    Feature("size, and the longest and shortest wait", (_HOUSE_SIZES, LONGEST_WAIT + 1, 4),
            _longest_and_shortest_wait),
]
FOUNDATION_OUTLOOK: list[Feature[bytes]] = [
    Feature("where its next two cards are", (LOCATIONS, LOCATIONS), _next_two_locations),
    Feature("who could reach its next five cards", (LOCATIONS, 4, 4), _next_five_in_reach),
]
SEAT_OUTLOOK: list[Feature[SeatOutlook]] = [
    # How many cards in a row the following seat could load on it.
    Feature("chains on the reserve", _CHAINS, lambda s: s.chains(s.piles.reserve_top)),
    Feature("chains on the waste", _CHAINS, lambda s: s.chains(s.piles.waste_top)),
    Feature("chains on the next card to turn", _CHAINS, lambda s: s.chains(s.piles.next_card)),
    # How soon its talon brings a card that does each thing.
    Feature("a card for a house", ARRIVALS, lambda s: s.outlets.arrival(s.now.to_house)),
    Feature("a card to take the reserve's top", ARRIVALS, _card_to_take_reserve_top),
    Feature("a card that builds and then takes a lone card", ARRIVALS,
            lambda s: s.outlets.arrival(s.now.to_house & s.now.houses.take_single)),
    Feature("a card for a foundation that a top card follows", ARRIVALS,
            lambda s: s.outlets.arrival(s.outlets.foundation & s.now.houses.before_top)),
    Feature("playable cards among the next eight", 6,
            lambda s: count(s.piles.next_eight & s.now.anywhere)),
    Feature("known cards that build after one more card", 10,
            lambda s: count(s.piles.known & s.table.after_one)),
    # How each coming card could get to a house, and what keeps it from a foundation.
    Feature("rank and way of the reserve's top", (_RANKS, WAYS),
            lambda s: (RANK[s.piles.reserve_top], s.table.way(s.piles.reserve_top))),
    Feature("wait of the reserve's top, and where the card before it is", (_WAITS, LOCATIONS),
            lambda s: (s.outlets.waits[s.piles.reserve_top],
                       s.table.card_before(s.piles.reserve_top))),
    Feature("rank and way of the reserve's second", (_RANKS, WAYS),
            lambda s: (RANK[s.piles.reserve_second], s.table.way(s.piles.reserve_second))),
    Feature("wait of the reserve's second, and where the card before it is", (_WAITS, LOCATIONS),
            lambda s: (s.outlets.waits[s.piles.reserve_second],
                       s.table.card_before(s.piles.reserve_second))),
    Feature("rank and way of the next card to turn", (_RANKS, WAYS),
            lambda s: (RANK[s.piles.next_card], s.table.way(s.piles.next_card))),
    Feature("wait of the next card to turn, and where the card before it is", (_WAITS, LOCATIONS),
            lambda s: (s.outlets.waits[s.piles.next_card], s.table.card_before(s.piles.next_card))),
    Feature("way of the reserve's top, and where a card to take it is", (WAYS, LOCATIONS),
            _way_of_reserve_top),
]

SUBJECTS = (
    Subject("game", GAME, lambda t: [(0, (t.position.rules, len(t.seats)))],
            by_place=False, recurs=True),
    Subject("table", TABLE, lambda t: [(0, t)], by_place=False),
    Subject("piles", PILES, lambda t: enumerate([seat.piles for seat in t.seats]), recurs=True),
    Subject("outlets", OUTLETS, lambda t: enumerate([s.outlets for s in t.seats]), recurs=True),
    Subject("seat", SEAT, lambda t: enumerate(t.seats)),
    # Shared houses are asked about once, as the mover's.
    Subject("houses", HOUSES, lambda t: enumerate(t.seats[: len(t.groups)])),
    Subject("house", HOUSE,
            lambda t: [(n, h) for n, group in enumerate(t.groups) for h in group.houses],
            recurs=True),
    Subject("house outlook", HOUSE_OUTLOOK, lambda t: outlook_on(t).houses(), recurs=True),
    Subject("foundation outlook", FOUNDATION_OUTLOOK, lambda t: outlook_on(t).foundations(),
            by_place=False, recurs=True),
    Subject("seat outlook", SEAT_OUTLOOK, lambda t: outlook_on(t).seats()),
)
# fmt: on

FEATURES = {
    f"{subject.name}: {feature.name}": (subject, feature)
    for subject in SUBJECTS
    for feature in subject.features
}
"""Every feature with its subject, by the full name that a network's file gives it."""
