"""What Hard and Master foresee once they remember the cards."""

import pytest

from crapette.ai import Level, choose
from crapette.ai.best_first.guessing import with_card_guessed
from crapette.ai.best_first.later_turns import LaterTurns
from crapette.ai.best_first.plan import plan
from crapette.ai.best_first.search import Effort, Search
from crapette.ai.network.evaluator import WON, Evaluator
from crapette.ai.network.network import network_for, worth_of
from crapette.ai.player import HARD, MASTER
from crapette.engine import END, TURN, UNSEEN, Card, Hand, View
from crapette.engine.stalemate import Progress
from tests.ai.test_choices import table


def threatened(**piles):
    """The opponent's 6 is stuck. A turn later its 8, its 7 and then the 6 go on the 9."""
    return table(**{"H1": "9S", "R2": "", "hand2": "7S 8Hb 6D", "W1": "JD"} | piles, turned=True)


def worth_of_ending(position, **foresight):
    progress, network = Progress.at(position), network_for(position.rules, position.players)
    stops = Search(Evaluator(position), position, progress, HARD.effort).stops
    ending = next(stop for stop in stops if stop.then is END and not stop.node.parent)
    later_turns = LaterTurns(network, MASTER.foresight._replace(**foresight))
    # A line with no rival is not looked into.
    return worth_of(later_turns.best_line([ending] * 2, 0).standings)


def hiding(position, *names):
    hidden = set(map(Card.parse, names))
    hands = tuple(tuple(UNSEEN if card in hidden else card for card in h) for h in position.hands)
    return position._replace(hands=hands)


def test_a_loss_is_seen_three_turns_ahead():
    assert (
        worth_of_ending(threatened(), turns=3) < -0.7 * WON < worth_of_ending(threatened(), turns=2)
    )


def test_nothing_is_foreseen_once_the_effort_is_spent():
    assert worth_of_ending(threatened(), most=0) == worth_of_ending(threatened(), turns=0)


@pytest.mark.parametrize("level", [Level.HARD, Level.MASTER])
def test_the_card_that_the_opponent_will_need_is_covered(level):
    position = threatened(H2="KD 8D", hand2="7C 8Hb")
    assert str(choose(View(position, Progress.at(position)), level)) == "H2-H1"


def test_the_last_unseen_card_of_a_pack_is_as_good_as_remembered():
    position = hiding(threatened(), "8Hb")
    assert worth_of_ending(position, turns=4) < -0.7 * WON
    assert worth_of_ending(position, turns=4, guesses_among=0) > -0.7 * WON


def test_a_guess_is_one_of_the_cards_that_it_could_be_wherever_they_lie():
    guesses = set()
    for hand in ("7Sb 8Hb 6Db", "6Db 7Sb 8Hb"):
        hidden = hiding(threatened(hand2=hand), *hand.split()).after(END).after(TURN)
        assert with_card_guessed(hidden, among=2) is None
        position, certain = with_card_guessed(hidden, among=3)
        assert not certain
        guesses.add(str(position.wastes[1][-1]))
    assert len(guesses) == 1 and guesses < {"7Sb", "8Hb", "6Db"}


def test_a_rush_finds_a_long_run_of_plays_among_many_ways_to_arrange_the_houses():
    houses = ["KH QC JH TS 9D 8S 7H", "KD QS", "KS QD JC TD 9S 8H", "TD", "6H", "QD"]
    houses += ["KD QC JD", "JD TC"]
    position = table(
        F="JC 8D TH QS 7C 7D AH 5S",
        R1="",
        hand1="KH 9D JH 6S QH 8D",
        W1="8C 9H TH KC 5H 4H JS",
        R2="",
        hand2="KS 7S 9C 2H 3H",
        W2="QH KC",
        **{f"H{n}": cards for n, cards in enumerate(houses, start=1)},
    )

    def worth(rush):
        strength = HARD._replace(effort=Effort(most=2400, patience=600, rush=rush), lines=1)
        return plan(position, Progress.at(position), strength).worth

    assert worth(rush=0) < worth(rush=200) == WON


def test_a_win_is_not_put_off_however_many_moves_it_takes():
    position = table(R1="", hand1="", W1="8H", H1="9S 8D 7C", H2="8D", H3="TD 9C", turned=True)
    stops = Search(Evaluator(position), position, Progress.at(position), HARD.effort).stops
    assert {stop.worth for stop in stops} == {WON}
    hand = Hand(position)
    while not hand.result:
        hand.push(choose(hand.view(), Level.MASTER))
    assert END not in hand.log
