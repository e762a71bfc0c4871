"""The table in words, for a player who listens instead of looking."""

from collections.abc import Sequence

from crapette.engine import Card, Kind, Pile, Position
from crapette.engine.events import CardMoved, CardRevealed, Event, TurnPassed, Undone
from crapette.engine.position import foundation_pack, foundation_suit
from crapette.play.setup import Setup
from crapette.ui.text import naming
from crapette.ui.text.i18n import _, ngettext, pgettext
from crapette.ui.text.prompts import whose_turn


def card(setup: Setup, shown: Card) -> str:
    name = naming.card_name(shown)
    return f"{name}, {naming.pack_name(shown.pack)}" if setup.rules.foundation_own_pack else name


def place(setup: Setup, pile: Pile) -> str:
    name, seat = naming.pile_name(pile.kind), pile.place
    if pile.kind is Kind.FOUNDATION:
        pack = [naming.pack_name(foundation_pack(pile.place))] * setup.rules.foundation_own_pack
        return ", ".join([name, naming.suit_name(foundation_suit(pile.place)), *pack])
    if pile.kind is Kind.HOUSE:
        seat, number = divmod(pile.place, setup.rules.houses)
        name += f" {number + 1}"
    return f"{name} ({naming.player_name(setup, seat)})"


def contents(setup: Setup, position: Position, pile: Pile) -> str:
    cards = position.cards(pile)
    count = ngettext("{count} card", "{count} cards", len(cards)).format(count=len(cards))
    shown = cards[position.hidden(pile) :][::-1]
    spread = pile.kind is Kind.HOUSE or (pile.kind is Kind.RESERVE and setup.rules.open_reserve)
    named = [card(setup, each) for each in (shown if spread else shown[:1])]
    held = "; ".join([*named, count]) if cards else pgettext("a pile with no cards", "empty")
    return f"{place(setup, pile)}: {held}."


def table(setup: Setup, position: Position) -> str:
    unsaid = [Kind.FOUNDATION, *[Kind.RESERVE] * (not setup.rules.reserve_size)]
    piles = (pile for pile in position.piles() if pile.kind not in unsaid or position.cards(pile))
    return " ".join(contents(setup, position, pile) for pile in piles)


def happenings(setup: Setup, events: Sequence[Event]) -> str:
    return " ".join(filter(None, (_happening(setup, event) for event in events)))


def _happening(setup: Setup, event: Event) -> str:
    match event:
        case CardMoved():
            return _("{card}, from {source} to {target}.").format(
                card=card(setup, event.card),
                source=place(setup, event.source),
                target=place(setup, event.target),
            )
        case CardRevealed():
            return f"{place(setup, event.pile)}: {card(setup, event.card)}."
        case TurnPassed(seat):
            return whose_turn(setup, seat) + "."
        case Undone():
            return _("Undone.")
    return ""
