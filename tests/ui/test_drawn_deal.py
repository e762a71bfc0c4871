"""The code of a drawn deal, pasted into Play a given deal."""

from crapette.engine import RULE_SETS
from crapette.play.setup import Setup
from tests.drawn import DrawnHand
from tests.ui.test_online import paste


def test_a_drawn_deals_code_gives_its_cards_under_its_rules_only(window):
    drawn = DrawnHand(Setup(rules=RULE_SETS["streit"]), "pasted")
    drawn.play(30)
    window.push("Play a given deal")
    paste(window, f"{drawn.draws}.")
    window.push("Deal")
    assert "drawn under other rules" in window.text
    window.pick("Rules", "Streit-Patience")
    window.push("Deal")
    assert window.hand.start.houses == drawn.hand.start.houses
