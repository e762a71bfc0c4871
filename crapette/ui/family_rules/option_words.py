"""What the editor of a family's rules says of each option as it is set."""

from crapette.engine import Building, FirstTurn, RuleSet, WasteTop
from crapette.engine.duties import DUTIES
from crapette.engine.rules import RULE_OPTIONS
from crapette.play.setup import table_has_room
from crapette.ui.text.duties import duty_words
from crapette.ui.text.i18n import _
from crapette.ui.text.i18n import _ as translate


def meaning(rules: RuleSet, field: str) -> str:
    """The option's own sentence, unless it has none or that only repeats its label."""
    value = getattr(rules, field)
    said = RULE_OPTIONS[field].help.get(value)
    return (
        _of_numbers(rules).get(field)
        or _of_values().get((field, value))
        or (translate(said) if said else "")
    )


def _of_numbers(rules: RuleSet) -> dict[str, str]:
    hand = _("That leaves a hand of {cards} cards to turn.").format(cards=rules.hand_for(2))
    houses = _("Two players have {houses} houses between them.").format(houses=2 * rules.houses)
    if not table_has_room(rules, 3):
        houses += " " + _("With this many houses the table seats two.")
    return {
        "reserve_size": hand if rules.reserve_size else _("Nobody has a reserve.") + " " + hand,
        "houses": houses,
        "target": (
            _("The first to reach this score wins the match.")
            if rules.target
            else _("Each hand is a game of its own.")
        ),
        "bonus": _("The winner scores this on top of what the others still hold."),
        "reserve_points": _("A card left in a hand or a waste is worth 1."),
    }


def _of_values() -> dict[tuple[str, object], str]:
    return {
        ("packs_shuffled_together", False): _("Each player shuffles their own 52 cards."),
        ("packs_shuffled_together", True): _("You get 52 of the mixed cards, some perhaps twice."),
        ("building", Building.ALTERNATE_COLOUR): _("A red 8 goes on a black 9."),
        ("building", Building.SAME_SUIT): _("Only the 8 of hearts goes on the 9 of hearts."),
        ("empty_house_needs_reserve", False): _("So you can use it to rearrange the houses."),
        ("empty_house_needs_reserve", True): _("Once your reserve is gone, any card will do."),
        ("take_from_every_house", False): _("You may still add cards to an opponent’s houses."),
        ("take_from_every_house", True): _("So you must watch an opponent’s houses too."),
        ("foundation_own_pack", False): _("Either 2 of hearts goes on either Ace of hearts."),
        ("foundation_own_pack", True): _("A small sign on each card tells the packs apart."),
        ("waste_top", WasteTop.NOWHERE): _(
            "A card that you left on your waste waits until you turn the pile over."
        ),
        ("waste_top", WasteTop.FOUNDATION): _(
            "The top of your waste can be a compulsory play, but never goes on a house."
        ),
        ("waste_top", WasteTop.ANYWHERE): _(
            "The top of your waste can go to a foundation, on a house or on an opponent’s pile."
        ),
        ("load_reserve", False): _("Nobody can add a card to your reserve."),
        ("load_reserve", True): _("The 8 or the 10 of clubs goes on an opponent’s 9 of clubs."),
        ("first_turn", FirstTurn.LOWER): _("Compare the reserves’ top cards: a 3 beats a King."),
        ("first_turn", FirstTurn.HIGHER): _("Compare the reserves’ top cards: a King beats a 3."),
        ("first_turn", FirstTurn.CUT): _("The cards on the table play no part in it."),
        ("houses_break_tie", False): _("Of two 7s, their suits say which starts."),
        ("houses_break_tie", True): _("Compare the first houses, then the second, and so on."),
        ("open_reserve", False): _("Only its top card shows."),
        **{
            (duty.option, False): duty_words(name).left_off
            for name, duty in DUTIES.items()
            if duty.option
        },
        ("touch_takes_back", True): _("Every move made since the missed play is undone."),
        ("touch_takes_back", False): _("The caller takes the turn, and no move is undone."),
    }
