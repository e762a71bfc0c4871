"""No level carries a card back and forth for nothing, from one turn to the next."""

import pytest

from crapette.ai import Level, choose
from crapette.engine import END, TURN, Hand, Move
from crapette.engine.repeats import Repeats
from tests.benchmarks.repeats import most_repeated
from tests.positions import build

# The Queen fits the other seat's King, and from there can be loaded back on the Jack.
QUEEN = {"R1": "5D JH QH", "H5": "KS", "R2": "8C", "hand1": "3C 3C 3S 3S", "hand2": "3D 3D 3H 3H"}
QUIET = {"H1": "8D", "H2": "8D", "H3": "8H", "H4": "8H", "H6": "8S", "H7": "8S"}


def tug_of_war(level, rounds):
    """The other seat loads the Queen back whenever it can. Returns the hand, and its outings."""
    hand, outings = Hand(build("modern", **QUEEN | QUIET)), 0
    while hand.state.turn.number < 2 * rounds and not hand.result:
        if hand.position.mover:
            play = next((play for play in hand.legal if str(play) == "H5-R1"), hand.legal[-1])
        else:
            play = choose(hand.view(), level)
            outings += str(play) == "R1-H5"
        hand.push(play)
    return hand, outings


@pytest.mark.parametrize("level", Level)
def test_a_card_that_is_always_loaded_back_stays_at_home(level):
    hand, outings = tug_of_war(level, 8)
    assert 1 <= outings <= 4
    assert not hand.result


def repeating(position, **repeats):
    view = Hand(position).view()
    return view._replace(repeats=Repeats(**repeats), progress=view.progress._replace(fewest=0))


@pytest.mark.parametrize("level", Level)
def test_it_is_played_once_more_if_that_ends_the_hand(level):
    position = build("modern", R1="QH", hand1="", H5="KS")
    view = repeating(position, sent_back=frozenset(position.reserves[0]))
    assert str(choose(view, level)) == "R1-H5"


def test_it_is_played_once_more_for_the_count_or_for_progress():
    position = build("modern", R1="5D QH", H5="KS")
    view = repeating(position, sent_back=frozenset(position.reserves[0]))
    assert choose(view, Level.EASY) is TURN
    for change in ({"idle_turns": 999}, {"fewest": Hand(position).view().progress.fewest}):
        changed = view._replace(progress=view.progress._replace(**change))
        assert str(choose(changed, Level.EASY)) == "R1-H5"


@pytest.mark.parametrize("level", [Level.STRONG, Level.HARD, Level.MASTER])
def test_a_house_is_filled_again_rather_than_left_to_the_others_reserve(level):
    position = build("modern", turned=True, R1="", W1="KC", R2="5C 9D KH", H1="8S 7H", H2="")
    view = repeating(position, carried=frozenset({(position.houses[0][-1], None)}))
    assert str(choose(view, level)) == "H1-H2"


def test_the_memory_holds_the_movers_earlier_turns_since_the_last_progress():
    hand = Hand(build("modern", H1="9S 8H", H2="9C", hand1="AD 3C 3C", hand2="3D 3D"))
    back = Move(*reversed(hand.legal[0]))

    def play(*plays):
        for one in plays:
            hand.push(one)
        return hand.view().repeats.include(hand.position, back)

    assert str(back) == "H2-H1"
    assert not play("H1-H2")
    assert not play(TURN, END)
    assert play(TURN, END)
    assert play(TURN, END, TURN, END)
    assert not play(TURN, "W1-F")


def test_medium_rests_against_somebody_who_only_turns_cards():
    hand = Hand.deal("modern", "61ec424b431f879f595aa53169c8970b")
    while not hand.result:
        lazy = (hand.required or [hand.legal[-1]])[0]
        hand.push(choose(hand.view(), Level.MEDIUM) if hand.position.mover else lazy)
    assert most_repeated(hand, 1) <= 2
