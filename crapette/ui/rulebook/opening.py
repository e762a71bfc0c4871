"""The pages on the aim, the table and the deal."""

from crapette.engine import FirstTurn, Kind, Suit
from crapette.play.setup import Setup
from crapette.ui.rulebook.page import (
    BookPage,
    Heap,
    Illustration,
    cards,
    face_down,
    fan,
    page,
    panel,
    reserve,
    row,
)
from crapette.ui.rulebook.trials import on_a_spade
from crapette.ui.text import rule_words
from crapette.ui.text.i18n import _
from crapette.ui.text.naming import pile_name


def table(setup: Setup) -> list[BookPage]:
    rules, players = setup.rules, len(setup.players)
    return [
        page(
            _("The aim of the game"),
            [
                *_reserve(setup),
                panel(pile_name(Kind.WASTE), Heap(cards("4D 9C JS"))),
                panel(pile_name(Kind.HAND), face_down(8)),
            ],
            rule_words.scoring(setup).aim,
            _("Your reserve shows its top card. Try hardest to empty this pile.")
            if rules.reserve_size and not rules.open_reserve
            else rule_words.deal(setup).open_reserve,
            _("Your hand lies face down. You turn its cards, one by one, on to your waste."),
        ),
        page(
            _("The middle of the table"),
            [
                panel(_("Houses go down"), row(f"KS {on_a_spade(setup, 'Q')} JS")),
                panel(_("Foundations go up"), row("AH 2H 3H")),
            ],
            _("You play your cards on the houses and foundations between you."),
            _("There are {houses} houses and {foundations} foundations in all.").format(
                houses=players * rules.houses, foundations=players * len(Suit)
            ),
            _("Cards left in your houses do not count against you."),
        ),
    ]


def deal(setup: Setup) -> list[BookPage]:
    rules, players, said = setup.rules, len(setup.players), rule_words.deal(setup)
    hand, packs = rules.hand_for(players), "abc"[:players]
    houses = fan("7D KC 3S 9H 5C JD 2S QS"[: 3 * rules.houses])._replace(tag=str(rules.houses))
    return [
        page(
            _("The packs"),
            [panel("", fan(" ".join(f"AC{packs[n % players]}" for n in range(7)), hidden=7))]
            if rules.packs_shuffled_together
            else [panel("", fan(f"AC{pack} " * 3, hidden=3)) for pack in packs],
            said.packs,
            _("Aces are low and Kings are high. A King and an Ace are never neighbours."),
            _company(setup),
        ),
        page(
            _("Dealing the cards"),
            [
                *_reserve(setup, rules.reserve_for(players)),
                panel(_("Houses"), houses),
                panel(pile_name(Kind.HAND), face_down(hand, hand)),
            ],
            said.reserve,
            said.houses,
            _("The wastes and the foundations start empty."),
        ),
        page(
            _("Who starts"),
            _first_turn(setup),
            said.starter,
            said.tie,
            _("Here the game makes the cut for you, and says who won it.")
            if rules.is_cut
            else _("If that settles nothing, the earlier seat starts."),
        ),
    ]


def _reserve(setup: Setup, tag: object = "") -> list[Illustration]:
    rules = setup.rules
    size = rules.reserve_for(len(setup.players))
    return [panel(pile_name(Kind.RESERVE), reserve(rules, "QH", size, tag))] if size else []


def _first_turn(setup: Setup) -> list[Illustration]:
    rules, players = setup.rules, len(setup.players)
    if rules.is_cut:
        return [panel("", fan("AC " * 9, hidden=9))]
    if rules.first_turn is FirstTurn.HIGHER:
        starts, waits, tops = _("Highest: starts"), _("Lower: waits"), ("JH", "3Cb", "8Sc")
    else:
        starts, waits, tops = _("Lowest: starts"), _("Higher: waits"), ("3C", "JHb", "8Sc")
    size = min(rules.reserve_for(players), 3)
    return [
        panel(waits if seat else starts, reserve(rules, tops[seat], size))
        for seat in range(players)
    ]


def _company(setup: Setup) -> str:
    if len(setup.players) == 3:
        return _("Three of you are playing. Turns go round the table in seat order.")
    if setup.rules.max_players == 2:
        return _("These rules are for two players.")
    if not setup.rules.reserve_size:
        return _("Three can play too, with a third pack.")
    return _("Three can play too, with a third pack and {number} cards in each reserve.").format(
        number=setup.rules.reserve_for(3)
    )
