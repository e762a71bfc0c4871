import random

import pytest

from crapette.ai import Level, ratings
from crapette.play.rating import Outcome, Rating

SETTLED = Rating(ratings.rating(Level.MEDIUM), 50, 30)


def change(*outcome):
    return SETTLED.after(Outcome(*outcome)).value - SETTLED.value


def test_the_regulars_are_listed_from_the_weakest_and_each_is_its_own_even_game():
    points = [ratings.rating(level) for level in Level]
    assert points == sorted(set(points))
    assert [ratings.nearest(one + 10) for one in points] == list(Level)
    assert ratings.expected(400) == pytest.approx(10 / 11)


def test_an_even_game_moves_the_rating_as_far_either_way_and_a_draw_not_at_all():
    assert change(Level.MEDIUM, 1) == pytest.approx(-change(Level.MEDIUM, 0))
    assert change(Level.MEDIUM, 0.5) == 0
    assert change(Level.MASTER, 1) > change(Level.MEDIUM, 1) > change(Level.BEGINNER, 1) > 0


def test_poor_cards_make_a_win_worth_more_and_a_loss_cost_less():
    assert change(Level.MEDIUM, 1, -0.3) > change(Level.MEDIUM, 1, 0.3) > 0
    assert 0 > change(Level.MEDIUM, 0, -0.3) > change(Level.MEDIUM, 0, 0.3)


def test_no_luck_makes_a_win_cost_points_or_a_loss_earn_any():
    assert change(Level.BEGINNER, 1, 0.9) == change(Level.MASTER, 0, -0.9) == 0


def test_it_finds_a_players_strength_and_follows_when_they_improve():
    dice, rating = random.Random(1), Rating()
    for strength in (1050, 1450):
        for _hand in range(200):
            level = ratings.nearest(rating.value)
            won = dice.random() < ratings.expected(strength - ratings.rating(level))
            rating = rating.after(Outcome(level, won))
        assert rating.value == pytest.approx(strength, abs=2 * rating.doubt)
        assert rating.doubt < 60
