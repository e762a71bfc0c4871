"""An online session with no network: the test says what arrives, and when."""

from dataclasses import replace

from crapette.engine import RULE_SETS, Hand, Options, parse_action
from crapette.online.client import OnlineGame
from crapette.online.client.game import read_opening
from crapette.online.client.updates import Clock, Connected, Dealt, Ranking, Seated, Sitter
from crapette.online.features import FEATURES
from crapette.online.links import Address
from crapette.online.messages import Stage, TableKind
from crapette.online.server.referee import OnlineReferee
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.ui.online.play import OnlinePlay

ADDRESS = Address("127.0.0.1", 1)
INVITED = {"strict": False, "turn_seconds": 0}
CODE = "ufkfj7i38j3tsdib257at4t25c"


def person(name, **state):
    usual = {"level": None, "rating": None, "connected": True, "left": False, "ready": False}
    usual["chat"] = True
    return Sitter(name, **usual | state)


class Puppet:
    def __init__(self, window, features=FEATURES, **terms):
        self.window, self.terms = window, terms
        # A client that is asked for nothing never connects, and one that is online never dials.
        play = OnlinePlay.of(window.app)
        if play.session:
            # No server will ever hear that it was left.
            play.session.get_up()
        play.begin(ADDRESS, lambda client: None)
        self.session = play.session
        window.step()
        self.say(Connected(Ranking("Ann", 1200, 0, 0), False, frozenset(features)))

    def say(self, *notices):
        for notice in notices:
            self.session.client._notices.append(notice)
            self.window.step()

    def seat(self, *sitters, stage=Stage.WAITING, kind=TableKind.PRIVATE, rules="home", seat=0):
        table = Seated(CODE, kind, stage, RULE_SETS[rules], 1000, 1800, seat, sitters, "")
        self.say(replace(table, **self.terms))

    def deal(
        self, *sitters, seed="seed", seat=0, log=(), target=0, kind=TableKind.PRIVATE, rules="home"
    ):
        rules, count = RULE_SETS[rules], len(sitters)
        players = tuple(Player(one.name, one.level) for one in sitters)
        options = Options(
            strict=self.terms.get("strict", True), lose_next_turn="lose_next_turn" in self.terms
        )
        self.referee = referee = OnlineReferee(rules, count, seed, None, options)
        setup = Setup(rules=rules, players=players, target=target, online_seat=seat)
        setup = replace(setup, strict=options.strict, lose_next_turn=options.lose_next_turn)
        hand = Hand(read_opening(rules, count, referee.opening()), options, drawn=True)
        self.game = OnlineGame(Game(setup, game_id=f"online-{seed}", hand=hand), seat, "")
        self.game.known.commitment = referee.commitment
        for action in log:
            referee.push(action)
            self.game.apply(referee.steps[-1])
        self.seat(*sitters, stage=Stage.PLAYING, kind=kind, seat=seat)
        self.say(Clock(None), Dealt(self.game))
        self.window.until(lambda: not self.window.table.board.moving, frame=0.5)

    def act(self, action):
        self.referee.push(parse_action(str(action)))
        self.say(self.referee.steps[-1])

    def confirm(self):
        """Answer the action that the window has sent, and return it."""
        action = self.game.pending
        self.act(action)
        return action
