"""The rules in short."""

from dataclasses import replace

import pytest
from hypothesis import given

from crapette.engine import RULE_SETS, FirstTurn
from crapette.engine.rules import RULE_OPTIONS
from crapette.play.setup import Player, Setup
from crapette.ui.text.rule_words import summary
from tests.strategies import RULES, quick

HOME, FRENCH, STREIT = (RULE_SETS[name] for name in ("home", "french", "streit"))


def said(rules, **setup):
    sections = summary(Setup(rules=rules, **({"target": rules.target} | setup)))
    return " ".join(sentence for section in sections for sentence in section.sentences)


@pytest.mark.parametrize("field", [name for name, option in RULE_OPTIONS.items() if option.label])
def test_every_value_of_an_option_reads_differently(field):
    values = RULE_OPTIONS[field].values[:5]
    assert len({said(replace(HOME, **{field: value})) for value in values}) == len(values)


@quick(60)
@given(RULES)
def test_any_mixture_is_short_and_has_a_reserve_only_if_it_is_dealt_one(rules):
    words = said(rules, players=(Player(),) * rules.max_players, alternate=True)
    assert len(words.split()) < 600
    assert "{" not in words
    assert ("reserve" in words.lower()) == bool(rules.reserve_size)
    assert ("In a tie" in words) != rules.is_cut


@pytest.mark.parametrize(
    ("rules", "setup", "words"),
    [
        (FRENCH, {}, "the higher first house starts"),
        (replace(FRENCH, houses_break_tie=False), {}, "spades first"),
        (FRENCH, {}, "the cards stay"),
        (replace(STREIT, first_turn=FirstTurn.HIGHER), {}, "cut the cards"),
        (STREIT, {}, "The other 48 cards"),
        (replace(HOME, bonus=0), {}, "The winner scores the loser’s count."),
        (replace(HOME, bonus=1), {}, "scores 1 point,"),
        (HOME, {"hands": 4}, "You play 4 hands"),
        (HOME, {"strict": True}, "nobody needs to call Touch"),
    ],
)
def test_worked_examples(rules, setup, words):
    assert words in said(rules, **setup)
    assert words not in said(HOME)
