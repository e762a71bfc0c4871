"""One hand, or one match, between the two contestants."""

import time
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from crapette.arena.contestants import Contestant, ForfeitError, contestant
from crapette.engine import END, Hand, Match, MatchScore, Options, Resign, RuleSet
from crapette.engine.actions import rearranges

MOST_PLAYS_IN_A_TURN = 2000


class Terms(NamedTuple):
    names: tuple[str, str]
    rules: RuleSet
    players: int
    """With three players, the second contestant fills two seats."""
    seed: str
    patience: float
    target: int = 0
    """The score that wins a match, or 0 for single hands."""


class Bout(NamedTuple):
    winner: int | None
    """The winning contestant. The other fields also go by contestant, and not by seat."""
    points: int
    stalemate: bool
    seconds: tuple[list[float], list[float]]
    rearranged: tuple[int, int]
    forfeit: tuple[int, str] | None


class MatchBout(NamedTuple):
    winner: int
    """The winning contestant."""
    hands: list[Bout]


@cache
def _contestants(terms: Terms) -> list[Contestant]:
    """The contestants are kept for the life of a worker, so that a program is started once."""
    return [contestant(name, terms.patience) for name in terms.names]


def play_deal(terms: Terms, number: int) -> list[Bout]:
    """The first contestant takes each seat in turn."""
    deal = partial(_deal, terms, str(number))
    return [play_hand(deal(), _contestants(terms), seat) for seat in range(terms.players)]


def play_match(terms: Terms, number: int) -> list[MatchBout]:
    """The first contestant plays a match from each seat in turn, each with the same deals."""
    bouts = []
    for seat in range(terms.players):
        match, hands = Match(terms.players, terms.target), list[Bout]()
        while not match.over:
            hand = _deal(terms, f"{number}-{len(hands) + 1}")
            hands.append(play_hand(hand, _contestants(terms), seat, match.score))
            assert hand.result
            match = match.after(hand.result)
        bouts.append(MatchBout(int(match.winner != seat), hands))
    return bouts


def _deal(terms: Terms, name: str) -> Hand:
    return Hand.deal(terms.rules, f"{terms.seed}-{name}", terms.players, Options(strict=True))


def play_hand(
    hand: Hand, contestants: Sequence[Contestant], first_seat: int, match: MatchScore | None = None
) -> Bout:
    seconds: tuple[list[float], list[float]] = ([], [])
    rearranged, forfeit, this_turn, side = [0, 0], None, 0, 0
    try:
        for side in range(2):
            contestants[side].sit_down(hand)
        while not hand.result:
            side = int(hand.position.mover != first_seat)
            started = time.perf_counter()
            action = contestants[side].choose(hand, match)
            seconds[side].append(time.perf_counter() - started)
            play = next((play for play in hand.legal if play == action), None)
            if play is None:
                raise ForfeitError(f"it chose {action}, which is not legal there")
            this_turn = 0 if play is END else this_turn + 1
            if this_turn > MOST_PLAYS_IN_A_TURN:
                raise ForfeitError(f"it made over {MOST_PLAYS_IN_A_TURN} plays in one turn")
            rearranged[side] += rearranges(play)
            hand.push(play)
            for side in range(2):
                contestants[side].watch(play)
    except ForfeitError as error:
        forfeit = (side, f"{error} (seed {hand.seed}, after {len(hand.log)} actions)")
        contestants[side].leave()
        if not hand.result:
            hand.push(Resign(hand.position.opponents(first_seat)[0] if side else first_seat))
    assert hand.result
    winner = None if hand.result.winner is None else int(hand.result.winner != first_seat)
    return Bout(
        1 - forfeit[0] if forfeit else winner,
        hand.result.points,
        hand.result.stalemate,
        seconds,
        (rearranged[0], rearranged[1]),
        forfeit,
    )
