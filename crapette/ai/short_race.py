"""Tables like Boussac's, whose many houses let one card after another be turned and played."""

from crapette.engine import RuleSet
from crapette.engine.rules import BOUSSAC


def is_short_race(rules: RuleSet) -> bool:
    like_boussac = (rules.building, rules.houses) == (BOUSSAC.building, BOUSSAC.houses)
    return like_boussac and not rules.take_from_every_house
