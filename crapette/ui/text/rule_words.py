"""A game's rules in short sentences, for the rules page, the lesson and the sheet to print.

Each part is a tuple of named sentences. One that these rules have no use for is empty.
"""

from dataclasses import replace
from typing import NamedTuple

from crapette.engine import FirstTurn, RuleSet
from crapette.engine.duties import DUTIES
from crapette.engine.rules import RULE_OPTIONS
from crapette.play.setup import Setup
from crapette.play.variants import OFF_WITHOUT_A_RESERVE, as_played
from crapette.ui.text import naming
from crapette.ui.text.duties import DutyExample, duty_words
from crapette.ui.text.i18n import _, ngettext, pgettext
from crapette.ui.text.i18n import _ as translate


class Section(NamedTuple):
    heading: str
    sentences: tuple[str, ...]


def summary(setup: Setup) -> list[Section]:
    """The whole of the rules, short enough for one printed page."""
    parts = (
        (_("The deal"), deal(setup)),
        (_("Foundations and houses"), building(setup.rules)),
        (pgettext("playing cards on an opponent’s piles", "Loading"), loading(setup.rules)),
        (_("Your turn"), turn(setup.rules)),
        (
            _("Compulsory plays"),
            (*duties(setup.rules), *(d.rule for d in family_duties(setup.rules))),
        ),
        (_("Touch"), touch(setup)),
        (_("Scoring"), scoring(setup)),
    )
    return [Section(heading, tuple(filter(None, said))) for heading, said in parts]


def in_effect(rules: RuleSet) -> RuleSet:
    """The same game, with every option that needs a reserve switched off if there is none."""
    if rules.reserve_size:
        return rules
    return replace(as_played(rules), **dict.fromkeys(OFF_WITHOUT_A_RESERVE, False))  # type: ignore[arg-type]


def option(rules: RuleSet, field: str) -> str:
    """The sentence for one of `RULE_OPTIONS` as these rules have it, if there is one."""
    if field == "houses_break_tie" and rules.is_cut:
        return ""
    if field == "houses_break_tie" and rules.first_turn is FirstTurn.HIGHER:
        if not rules.houses_break_tie:
            return _("In a tie the suit decides: spades first, then hearts, diamonds and clubs.")
        return _(
            "In a tie, the higher first house starts, then the higher second house, and so on."
            " After that the suit decides: spades, hearts, diamonds, clubs."
        )
    if field == "load_reserve" and not rules.reserve_size:
        return _("A loaded card goes on top of their waste.")
    if field == "reserve_becomes_hand" and not rules.reserve_size:
        return ""
    sentence = RULE_OPTIONS[field].help.get(getattr(in_effect(rules), field))
    return translate(sentence) if sentence else ""


class Deal(NamedTuple):
    packs: str
    reserve: str
    open_reserve: str
    houses: str
    starter: str
    tie: str


def deal(setup: Setup) -> Deal:
    rules, players = setup.rules, len(setup.players)
    return Deal(
        _packs(rules, players),
        _reserve(rules, rules.reserve_for(players)),
        option(rules, "open_reserve"),
        _("Your {houses} houses get one card each. The other {cards} cards are your hand.").format(
            houses=rules.houses, cards=rules.hand_for(players)
        ),
        option(rules, "first_turn")
        or _("The player whose reserve shows the lowest card goes first."),
        option(rules, "houses_break_tie"),
    )


def _packs(rules: RuleSet, players: int) -> str:
    if not rules.packs_shuffled_together:
        return _("Each player has a pack of 52 cards, with its own back.")
    if players == 3:
        return _("Three packs are shuffled together, and each player gets 52 cards.")
    return _("Two packs are shuffled together, and each player gets 52 cards.")


def _reserve(rules: RuleSet, size: int) -> str:
    if not size:
        return ""
    if rules.open_reserve and size > 1:
        return _("You are dealt a reserve of {number} cards.").format(number=size)
    return ngettext(
        "You are dealt a reserve of {number} card, face up.",
        "You are dealt a reserve of {number} cards, the top one face up.",
        size,
    ).format(number=size)


class BuildingWords(NamedTuple):
    foundations: str
    packs: str
    houses: str
    any_house: str
    taking: str
    empty_house: str
    empty_house_later: str
    one_at_a_time: str


def building(rules: RuleSet) -> BuildingWords:
    return BuildingWords(
        _("A foundation starts with an Ace and climbs in one suit to the King."),
        option(rules, "foundation_own_pack"),
        option(rules, "building"),
        _("You may build on any house, whoever it was dealt to."),
        option(rules, "take_from_every_house"),
        option(rules, "empty_house_needs_reserve"),
        _("Once your reserve is gone, any card that you are free to move will do.")
        if in_effect(rules).empty_house_needs_reserve
        else "",
        _("Cards move one at a time, never as a run."),
    )


class Loading(NamedTuple):
    what: str
    where: str
    never: str


def loading(rules: RuleSet) -> Loading:
    return Loading(
        _("You may load a card on an opponent: same suit, one rank up or down."),
        option(rules, "load_reserve"),
        _("You cannot load an empty pile, or a pile of your own."),
    )


class TurnWords(NamedTuple):
    moving: str
    filling: str
    playing: str
    ending: str
    old_waste: str
    new_hand: str
    no_hand: str


def turn(rules: RuleSet) -> TurnWords:
    filling = (
        _("While you have a reserve, fill every empty house before you turn a card.")
        if rules.take_from_every_house
        else _("While you have a reserve, fill your own empty houses before you turn a card.")
    )
    return TurnWords(
        _("Move cards for as long as you like, then turn one from your hand."),
        filling if rules.reserve_size else "",
        _("You may play that card now or after other moves. Once it is played, turn another."),
        _("If you cannot play it, or would rather not, end your turn. It stays on your waste."),
        option(rules, "waste_top"),
        _("When your hand is empty, your waste is turned over to make a new one."),
        option(rules, "reserve_becomes_hand"),
    )


class Duties(NamedTuple):
    foundation: str
    order: str


def duties(rules: RuleSet) -> Duties:
    return Duties(
        _("If a card that you may move fits a foundation, you must play there."),
        option(rules, "reserve_first"),
    )


class FamilyDuty(NamedTuple):
    title: str
    rule: str
    example: DutyExample


def family_duties(rules: RuleSet) -> list[FamilyDuty]:
    """What these rules make compulsory besides a foundation play."""
    return [
        FamilyDuty(translate(RULE_OPTIONS[duty.option].label), rule, example(rules))
        for name, duty in DUTIES.items()
        if duty.option
        and (rule := option(rules, duty.option))
        and (example := duty_words(name).example)
    ]


class TouchWords(NamedTuple):
    refused: str = ""
    call: str = ""
    when: str = ""
    proof: str = ""
    proved: str = ""
    failed: str = ""


def touch(setup: Setup) -> TouchWords:
    if setup.strict:
        return TouchWords(
            _("In this game the table refuses any other move, so nobody needs to call Touch.")
        )
    return TouchWords(
        call=_("Did an opponent miss a compulsory play? Call Touch!")
        if setup.rules.has_further_duties
        else _("Did an opponent miss a foundation play? Call Touch!"),
        when=_("You may call during their turn, or just after it, until the next player moves."),
        proof=_("Play the missed card within {seconds} seconds, and the turn is yours.").format(
            seconds=setup.proof_seconds
        ),
        proved=option(setup.rules, "touch_takes_back")
        or _("After a proved Touch the cards go back to where they lay just before the slip."),
        failed=_("If you were wrong, or time runs out, you lose your next turn.")
        if setup.lose_next_turn
        else _("If you were wrong, or time runs out, play goes on and it costs you nothing."),
    )


class Scoring(NamedTuple):
    aim: str
    winner: str
    counting: str
    stalemate: str
    length: str
    starts: str


def scoring(setup: Setup) -> Scoring:
    rules = setup.rules
    return Scoring(
        _("The first to have no reserve, hand or waste left wins.")
        if rules.reserve_size
        else _("The first to have no hand or waste left wins."),
        _winner(rules.bonus, len(setup.players)),
        _(
            "Your count is {points} for each reserve card, and 1 for each card in your hand or"
            " waste."
        ).format(points=rules.reserve_points)
        if rules.reserve_size
        else _("Your count is 1 for each card in your hand or waste."),
        _("In a stalemate, the lowest count scores its lead over each other count."),
        _length(setup),
        naming.starter_help(True) if setup.alternate and setup.is_match else "",
    )


def _winner(bonus: int, players: int) -> str:
    if not bonus and players == 3:
        return _("The winner scores each loser’s count.")
    if not bonus:
        return _("The winner scores the loser’s count.")
    if players == 3:
        return ngettext(
            "The winner scores {bonus} point, plus each loser’s count.",
            "The winner scores {bonus} points, plus each loser’s count.",
            bonus,
        ).format(bonus=bonus)
    return ngettext(
        "The winner scores {bonus} point, plus the loser’s count.",
        "The winner scores {bonus} points, plus the loser’s count.",
        bonus,
    ).format(bonus=bonus)


def _length(setup: Setup) -> str:
    if setup.hands:
        said = _("You play {hands}, and the highest total wins.")
        return said.format(hands=naming.hands_name(setup.hands))
    if not setup.target:
        return _("You play a single hand, and its winner wins the game.")
    return ngettext(
        "You play hand after hand until someone has {number} point.",
        "You play hand after hand until someone has {number} points.",
        setup.target,
    ).format(number=setup.target)
