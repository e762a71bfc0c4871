"""Every habit that is measured: those that have a lesson, and those that did not earn one."""

from crapette.coach.habits.broken import CHECKS, both_end, shuts_their_reserve
from crapette.engine import Kind


def spare_lone_cards(keeps, breaks):
    """Build on a longer house rather than on a lone card that you might move away."""
    return any(
        len(one.under) > 1 == len(other.under)
        and not (keeps.in_their_house(one) or breaks.in_their_house(other))
        for one, other in keeps.same_cards(breaks)
    )


def load_before_building(keeps, breaks):
    """A card that fits both an opponent's pile and a house is loaded."""
    return any(one.loads and other.to_house for one, other in keeps.same_cards(breaks))


def load_from_houses(keeps, breaks):
    """Before ending the turn, load every house card that can be loaded."""
    loads = [line.cards_to(Kind.RESERVE, Kind.WASTE) for line in (keeps, breaks)]
    return both_end(keeps, breaks) and loads[0] > loads[1]


def load_the_reserve(keeps, breaks):
    """A card that fits both the opponent's reserve and their waste goes on the reserve."""
    on_reserve = {one.card for one in keeps.laid if one.move.target.kind is Kind.RESERVE}
    return any(one.card in on_reserve for one in breaks.laid if one.move.target.kind is Kind.WASTE)


def save_the_empty_house(keeps, breaks):
    """A card that can be built on another does not use up an empty house."""
    spent = any(one.builds and other.fills for one, other in keeps.same_cards(breaks))
    return spent and keeps.places_after.empty_houses > breaks.places_after.empty_houses


def guard_against_loads(keeps, breaks):
    """End the turn with no house card on top that the opponent could load on you."""
    exposed = breaks.their_places_after.loads and not keeps.their_places_after.loads
    return both_end(keeps, breaks) and bool(exposed)


def dig_for_foundations(keeps, breaks):
    """Before ending the turn, uncover the house cards that a foundation wants."""
    more = keeps.cards_to(Kind.FOUNDATION) > breaks.cards_to(Kind.FOUNDATION)
    return both_end(keeps, breaks) and more


def build_on_theirs(keeps, breaks):
    """A card that fits a house of yours and one of the opponent's goes to the opponent's."""
    return any(
        keeps.in_their_house(one) and other.builds and not breaks.in_their_house(other)
        for one, other in keeps.same_cards(breaks)
    )


def hand_over_house_cards(keeps, breaks):
    """Before ending the turn, move cards from your houses to the opponent's."""
    handed = [sum(map(line.in_their_house, line.laid)) for line in (keeps, breaks)]
    return both_end(keeps, breaks) and handed[0] > handed[1]


def keep_your_own_card(keeps, breaks):
    """Keep a card of your own, and end the turn, if it makes a place for the opponent's reserve."""
    held = keeps.ends and not keeps.own and bool(breaks.own)
    return held and shuts_their_reserve(keeps, breaks)


def keep_what_comes_back(keeps, breaks):
    """Keep a card of your own, and end the turn, if the opponent could load it back on you."""
    held = keeps.ends and not keeps.own
    return held and not breaks.their_places_after.loads.isdisjoint(breaks.own)


OTHERS = {
    check.__name__: check
    for check in (
        spare_lone_cards,
        load_before_building,
        load_from_houses,
        load_the_reserve,
        save_the_empty_house,
        guard_against_loads,
        dig_for_foundations,
        build_on_theirs,
        hand_over_house_cards,
        keep_your_own_card,
        keep_what_comes_back,
    )
}
CANDIDATES = {str(habit): check for habit, check in CHECKS.items()} | OTHERS
SHORT_LIST = {*map(str, CHECKS), "spare_lone_cards"}
"""These looked best in a first run on other deals, and are measured more closely."""
