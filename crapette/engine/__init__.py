"""The rules of Russian Bank. Standard library only: no pygame, clock, file or random state.

The names in `__all__` are the public interface, as far as docs/engine.md describes them.
"""

from crapette.engine.actions import (
    ASSIST,
    END,
    FOUNDATIONS,
    TIMEOUT,
    TURN,
    UNDO,
    Action,
    Agree,
    Kind,
    Move,
    Pile,
    Resign,
    Touch,
    parse_action,
)
from crapette.engine.cards import UNSEEN, Card, Suit
from crapette.engine.errors import InvalidInputError
from crapette.engine.hand import Hand
from crapette.engine.match import Match, MatchScore
from crapette.engine.notation import position_from_json, position_to_json
from crapette.engine.position import Position
from crapette.engine.refusals import IllegalActionError, Reason, Refusal
from crapette.engine.rules import RULE_SETS, Building, FirstTurn, Options, RuleSet, WasteTop
from crapette.engine.scoring import Ending, Result
from crapette.engine.state import Phase
from crapette.engine.view import View

__all__ = [
    "ASSIST",
    "END",
    "FOUNDATIONS",
    "RULE_SETS",
    "TIMEOUT",
    "TURN",
    "UNDO",
    "UNSEEN",
    "Action",
    "Agree",
    "Building",
    "Card",
    "Ending",
    "FirstTurn",
    "Hand",
    "IllegalActionError",
    "InvalidInputError",
    "Kind",
    "Match",
    "MatchScore",
    "Move",
    "Options",
    "Phase",
    "Pile",
    "Position",
    "Reason",
    "Refusal",
    "Resign",
    "Result",
    "RuleSet",
    "Suit",
    "Touch",
    "View",
    "WasteTop",
    "parse_action",
    "position_from_json",
    "position_to_json",
]
