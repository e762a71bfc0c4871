"""The player's words for cards, levels, players and rule sets."""

import math
from itertools import chain, count

from crapette.ai import Level
from crapette.engine import Card, Kind, RuleSet, Suit
from crapette.engine.cards import ACE, KING
from crapette.play.lengths import HandLength, hand_length
from crapette.play.setup import Setup
from crapette.play.variants import built_in
from crapette.ui.text import characters
from crapette.ui.text.i18n import _, ngettext, pgettext
from crapette.ui.text.legible import is_blank

DOT = "  ·  "
"""This stands between the parts of a line."""

JACK, QUEEN = KING - 2, KING - 1


def suit_name(suit: Suit) -> str:
    return (_("clubs"), _("diamonds"), _("hearts"), _("spades"))[suit]


def pack_name(pack: int) -> str:
    return (_("dot pack"), _("star pack"), _("triangle pack"))[pack]


def face_name(rank: int, suit: Suit) -> str:
    """A card's name with its article, which in most languages depends on the rank."""
    names = {
        ACE: _("the Ace of {suit}"),
        JACK: _("the Jack of {suit}"),
        QUEEN: _("the Queen of {suit}"),
        KING: _("the King of {suit}"),
    }
    return names.get(rank, _("the {number} of {suit}")).format(number=rank, suit=suit_name(suit))


def card_name(card: Card) -> str:
    return face_name(card.rank, card.suit)


def colour_name(rank: int, red: bool) -> str:
    """A name such as "a red 8", for the card that a house wants. That is never a King."""
    names = {
        ACE: (_("a black Ace"), _("a red Ace")),
        JACK: (_("a black Jack"), _("a red Jack")),
        QUEEN: (_("a black Queen"), _("a red Queen")),
    }
    return names.get(rank, (_("a black {number}"), _("a red {number}")))[red].format(number=rank)


def pile_name(kind: Kind) -> str:
    return {
        Kind.RESERVE: _("Reserve"),
        Kind.WASTE: _("Waste"),
        Kind.HAND: pgettext("the face-down pile", "Hand"),
        Kind.HOUSE: _("House"),
        Kind.FOUNDATION: _("Foundation"),
    }[kind]


def level_name(level: Level) -> str:
    return {
        Level.BEGINNER: _("Beginner"),
        Level.CASUAL: _("Casual"),
        Level.EASY: _("Easy"),
        Level.KEEN: _("Keen"),
        Level.MEDIUM: _("Medium"),
        Level.STRONG: _("Strong"),
        Level.HARD: _("Hard"),
        Level.MASTER: _("Master"),
    }[level]


def character_title(level: Level) -> str:
    return f"{characters.name(level)} ({level_name(level)})"


def is_you(setup: Setup, seat: int) -> bool:
    """Only the sole person at this screen can be addressed as "you"."""
    return setup.here == [seat]


def person_name(name: str, number: int) -> str:
    return _("Player {number}").format(number=number) if is_blank(name) else name


def player_name(setup: Setup, seat: int) -> str:
    if not is_blank(name := setup.players[seat].name.strip()):
        return name
    if is_you(setup, seat):
        return _("You")
    level = setup.players[seat].level
    return _character_name(setup, seat, level) if level else person_name(name, seat + 1)


def _character_name(setup: Setup, seat: int, level: Level) -> str:
    """A character's name, numbered if a person or an earlier computer has it too."""
    name = characters.name(level)
    taken = {player.name.strip().casefold() for player in setup.players}
    taken |= {player_name(setup, other).casefold() for other in setup.computers if other < seat}
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in names if each.casefold() not in taken)


def player_title(setup: Setup, seat: int) -> str:
    name, level = player_name(setup, seat), setup.players[seat].level
    return f"{name} ({level_name(level)})" if level else name


def rules_name(rules: RuleSet) -> str:
    known = built_in(rules)
    if known is None:
        return _("Our rules") if is_blank(rules.name) else rules.name
    if known != rules:
        return _("{rules}, three houses").format(rules=rules_name(known))
    return {
        "modern": _("Modern rules"),
        "home": _("Home rules"),
        "zank": _("Zank-Patience"),
        "boussac": _("Boussac’s rules"),
        "french": _("French rules"),
        "streit": _("Streit-Patience"),
    }[rules.name]


def rules_blurb(rules: RuleSet, players: int = 2) -> str:
    """What sets the rules apart and, where it has been measured, what a hand is like."""
    length = hand_length(rules) if players == 2 else None
    return f"{_character(rules)} {_length_of_a_hand(length)}" if length else _character(rules)


def _length_of_a_hand(length: HandLength) -> str:
    minutes, tenths = round(length.minutes), round(10 * length.blocked)
    if not tenths:
        said = _("A hand takes about {minutes} minutes, and hardly ever gets blocked.")
    else:
        said = ngettext(
            "A hand takes about {minutes} minutes, and {number} in 10 gets blocked.",
            "A hand takes about {minutes} minutes, and {number} in 10 get blocked.",
            tenths,
        )
    return said.format(minutes=minutes, number=tenths)


def _character(rules: RuleSet) -> str:
    if not built_in(rules):
        return _("Your family’s own rules.")
    return {
        "modern": _(
            "The packs are shuffled together. You take cards from your own houses only, and a"
            " foundation takes only its own pack."
        ),
        "home": _(
            "The kitchen-table game: a pack each, every house is open to all, and your reserve"
            " goes to a foundation first."
        ),
        "zank": _(
            "From Breslau, 1884, where the game was first printed: the home rules, but houses"
            " build down in the same suit."
        ),
        "boussac": _(
            "From Paris, 1896: eight houses each and a reserve of nine. Boussac names no"
            " building rule, so building in suit is our reading."
        ),
        "french": _(
            "As played in France: the higher card starts, your waste plays anywhere, and after a"
            " Touch the cards stay where they are."
        ),
        "streit": _(
            "The German game without a reserve: your waste plays anywhere, and you must uncover"
            " cards for the foundations."
        ),
    }[rules.name]


def target_name(target: int) -> str:
    return _("{points} points").format(points=target) if target else _("One hand")


def hands_name(hands: int) -> str:
    return ngettext("{number} hand", "{number} hands", hands).format(number=hands)


def length_name(target: int, hands: int) -> str:
    """How long a game lasts."""
    return hands_name(hands) if hands else target_name(target)


def match_name(setup: Setup) -> str:
    if setup.hands:
        return _("Match of {hands}").format(hands=hands_name(setup.hands))
    return _("Match to {points}").format(points=setup.target)


def starter_choices() -> list[tuple[bool, str]]:
    """The name of each value of `Setup.alternate`."""
    return [(False, _("The cards decide")), (True, _("Each in turn"))]


def starter_help(alternate: bool) -> str:
    if alternate:
        return _("The cards decide who starts the first hand. After that, you take it in turns.")
    return _("The cards decide who starts each hand.")


def why_three_houses() -> str:
    return _(
        "Three players who share twelve houses get only about three turns each, so you start"
        " with three houses each."
    )


def percent(share: float) -> str:
    return _("{number}%").format(number=round(100 * share))


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))
