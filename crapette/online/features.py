"""What protocol 1 has gained that a client or a server may not know. Each end names its own."""

from crapette.ai import Level
from crapette.engine import RuleSet

FAMILY_RULES, MATCH_TERMS, TOUCH = "family_rules", "match_terms", "touch"
MUST_FILL = "must_fill"
NO_CLOCK, CHAT, MASTER = "no_clock", "chat", "master"
"""A server must have these to offer them, but a client can sit at any table without them."""
DRAWN, COPIES = "drawn", "copies"
"""A client has these only if it lists them. Only a player's own server has `COPIES`."""
FEATURES = (FAMILY_RULES, MATCH_TERMS, TOUCH, NO_CLOCK, CHAT, MASTER, MUST_FILL, DRAWN, COPIES)
ASSUMED = tuple(feature for feature in FEATURES if feature not in (DRAWN, COPIES))
"""Of a client that sends no list."""
LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD, Level.MASTER)
"""The computers that play online. A released client could not follow a table with any other."""


def needed(rules: RuleSet, hands: int, alternate: bool, strict: bool) -> set[str]:
    """To follow a table with these terms."""
    uses = {
        FAMILY_RULES: not rules.is_known_to_first_release,
        MUST_FILL: rules.must_fill,
        MATCH_TERMS: hands or alternate,
        TOUCH: not strict,
    }
    return {feature for feature, used in uses.items() if used}
