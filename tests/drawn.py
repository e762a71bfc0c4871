"""A drawn hand with no network: the test holds every person's chain."""

import hashlib

from crapette.ai import Level, choose
from crapette.engine import Hand
from crapette.engine.drawing import Draws, card_drawn, opening_draws


def chain(text):
    links = [hashlib.sha256(text.encode()).hexdigest()]
    while len(links) < 257:
        links.append(hashlib.sha256(links[-1].encode()).hexdigest())
    return links[::-1]


class DrawnHand:
    def __init__(self, setup, seed):
        players = len(setup.players)
        self.chains = [chain(f"{seed} {seat}") for seat in range(players)]
        number = opening_draws(setup.rules, players)
        self.draws = Draws(number, tuple(one[number] for one in self.chains))
        self.hand = Hand(self.draws.opening(setup.rules, players), setup.options, drawn=True)

    def push(self, action):
        card = None
        if pile := self.hand.needs_card(action):
            self.draws = self.draws.then(pile, [one[self.draws.number + 1] for one in self.chains])
            card = card_drawn(self.draws.links, self.hand.possible_cards())
        return self.hand.push(action, card)

    def play(self, actions):
        while not self.hand.result and len(self.hand.log) < actions:
            self.push(choose(self.hand.view(), Level.EASY))
