"""The legs of the tour that show online play, without a network."""

import time
from dataclasses import replace

import pygame

from crapette.ai import Level, choose
from crapette.engine import TIMEOUT, Agree, Resign, Touch
from crapette.online.chat import MAX_TEXT, Phrase
from crapette.online.client import updates
from crapette.online.client.fairness import DealVerdict, Flaw
from crapette.online.errors import CLOSINGS, Code, OldServerError, OnlineError
from crapette.online.features import ASSUMED, CHAT
from crapette.online.links import Address
from crapette.online.messages import Forfeit, Parting, Stage, TableKind
from crapette.play.game import Game
from crapette.ui.online import online_words
from crapette.ui.online.play import OnlinePlay
from crapette.ui.online.result import OnlineResult
from crapette.ui.text.i18n import _
from tests.online.rig import a_skip
from tests.ui.puppet import INVITED, Puppet, person

NAMES = ["Marie-Madeleine Roux", "Wolfgang Maximilian", "João da Conceição"]
MARIE, WOLFGANG, JOAO = map(person, NAMES)
COMPUTER = replace(JOAO, name="", level=Level.MEDIUM)
LOST = updates.Reconnecting(OnlineError(Code.UNREACHABLE, ""), 1)


class _Host:
    """As a server that is listening on two networks looks to the window."""

    address, error, stopped = Address("127.0.0.1"), None, True
    players, tunnel_port, set_aside = 2, 1, ""
    addresses = ("192.168.178.120", "10.0.0.7")

    def link(self, table, through):
        return f"ws://{self.addresses[0]}:8765/#{table}"

    def stop(self, wait):
        pass


def lobby(window, every_row):
    window.push(_("Play online"))
    yield "lobby, nameless"
    window.push(_("Join"))
    window.key("return")
    yield "no name"
    window.type(NAMES[0])
    window.key("return")
    yield "join"
    window.type("ws://192.168.178.120:8765/#ufkfj7i38j3tsdib257at4t25")
    window.key("return")
    yield "half a link"
    window.key("escape")
    yield "lobby"
    window.push(_("Invite"))
    yield from every_row(window, "invite")
    window.push(_("Use a club’s server"))
    window.push(_("Open the table"))
    yield "invite, no address"
    window.key("escape")
    window.push(_("Find a match"))
    yield from every_row(window, "find a match")
    window.push(_("Ranked"))
    yield "no address"
    window.key("escape")
    hosting = OnlinePlay.of(window.app).hosting
    hosting.host, hosting.for_club = _Host(), True
    yield "lobby, hosting"
    window.push(_("Find a match"))
    yield "hosting for a club"
    window.key("escape")
    window.push(_("Stop hosting"))
    yield "stop hosting"
    window.key("escape")
    puppet = Puppet(window)
    puppet.session.place = hosting
    puppet.seat(MARIE, WOLFGANG, stage=Stage.DEALING)
    window.post(pygame.QUIT)
    yield "quitting a game"
    window.key("escape")
    puppet.seat(MARIE, replace(WOLFGANG, connected=False), None)
    yield from every_row(window, "hosted table")
    window.post(pygame.QUIT)
    yield "quitting with an invitation out"
    window.key("escape")
    window.push(_("Give a seat to the computer"))
    yield "the computer's characters"
    window.key("escape")
    window.key("escape")
    yield "leave"
    window.push(_("Leave"))
    hosting.stop()


def waiting(window):
    puppet = Puppet(window)
    yield "connecting"
    for kind, offered in ((TableKind.RANKED, False), (TableKind.QUICK, True)):
        puppet.say(updates.Queued(kind, offered))
        yield kind
    puppet.seat(MARIE, WOLFGANG, None, seat=1)
    yield "a guest"
    puppet.seat(MARIE, WOLFGANG, COMPUTER, stage=Stage.DEALING)
    yield "dealing"
    for code in Code:
        puppet.say(updates.Disconnected(OnlineError(code, "")))
        yield code
    puppet.session.trouble = online_words.explain(OldServerError({*ASSUMED} - {CHAT}))
    window.scene.catch_up()
    yield "an older server"
    for why in Parting:
        puppet.session.trouble = online_words.parting(why)
        window.scene.catch_up()
        yield why
    window.key("escape")
    yield "the menu, with a seat"
    window.push(_("Play online"))
    yield "the lobby, with a seat"
    puppet.session.leave()
    leaders = [updates.Ranking(NAMES[0], 1450, 1234, 999, n, n == 2) for n in range(1, 51)]
    for board in (leaders, []):
        Puppet(window).say(updates.Leaderboard(tuple(board), leaders[1]))
        yield f"{len(board)} leaders"


def real_game(window):
    for terms in ({}, {"turn_seconds": 1800, "lose_next_turn": True}):
        puppet, name = Puppet(window, **INVITED | terms), "clocked" if terms else "clockless"
        puppet.seat(MARIE, WOLFGANG, None)
        yield f"{name}, the terms"
        puppet.deal(MARIE, replace(WOLFGANG, chat=not terms))
        hand = puppet.referee.hand
        for seat in (0, 1):
            while hand.position.mover != seat or not a_skip(hand):
                puppet.act(choose(hand.view(), Level.EASY))
            puppet.say(updates.Clock(time.monotonic() + 1800 if terms else None))
            yield f"{name}, seat {seat} to play"
            puppet.act(a_skip(hand))
            puppet.say(updates.Clock(None, time.monotonic() + 60))
            puppet.act(Touch(1 - seat))
            yield f"{name}, seat {seat} is called"
            window.key("escape")
            yield f"{name}, menu while seat {seat} is called"
            window.key("escape")
            puppet.act(TIMEOUT)
        puppet.say(updates.Clock(None), updates.Said(0, Phrase.GOODBYE))
        puppet.say(updates.Said(1, ("Wie geht es dir? " * 9)[:MAX_TEXT]))
        window.wait(7, frame=0.25)
        yield f"{name}, a line of chat"
        window.key("c")
        yield f"{name}, chat"
        window.type("Très bien, merci, et toi ? " * 4)
        yield f"{name}, typing"
        window.key("escape")
        window.key("escape")
        yield f"{name}, menu"
        puppet.say(LOST)
        window.key("escape")
        yield f"{name}, reconnecting"
        puppet.session.leave()
        window.app.go_home()


def table(window):
    yield from real_game(window)
    ranked = (replace(MARIE, rating=1200), replace(WOLFGANG, rating=1200, connected=False))
    for sitters, target, kind in (
        ((MARIE, WOLFGANG, JOAO), 1000, TableKind.PRIVATE),
        (ranked, 0, TableKind.RANKED),
    ):
        puppet = Puppet(window)
        puppet.deal(*sitters, target=target, kind=kind, seed=kind)
        puppet.say(updates.Clock(time.monotonic() + (1800 if target else 12)))
        yield f"{kind}, playing"
        puppet.act(Agree(1))
        yield f"{kind}, a stalemate on offer"
        for key in "la":
            window.key(key)
            yield f"{kind}, looking back with {key}"
        window.key("escape")
        window.key("escape")
        yield f"{kind}, menu"
        puppet.say(LOST)
        yield f"{kind}, menu while reconnecting"
        window.key("escape")
        yield f"{kind}, reconnecting"
        for closing in CLOSINGS:
            puppet.say(updates.Connected(puppet.session.client.me, seated=True))
            puppet.say(updates.Reconnecting(OnlineError(closing, ""), 1))
            yield f"{kind}, {closing}"
            window.key("escape")
            yield f"{kind}, menu after {closing}"
            window.key("escape")
        puppet.say(updates.Connected(puppet.session.client.me, seated=True), puppet.session.seat)
        puppet.act(Resign(0))
        played = Game(puppet.game.known.setup, kind)
        played.push(Resign(0))
        ratings = () if target else ((1200, 1184), (1200, 1216))
        puppet.say(updates.Finished(DealVerdict(None, played), Forfeit.LENGTH, ratings))
        window.until(lambda: isinstance(window.scene, OnlineResult), frame=0.5)
        for state in ({}, {"ready": True}, {"left": True}):
            others = (replace(one, **state) for one in sitters[1:])
            puppet.seat(sitters[0], *others, stage=Stage.ENDED, kind=kind)
            yield f"{kind}, result {state}"
        for flaw in Flaw if target else ():
            window.app.close()
            puppet.say(updates.Finished(DealVerdict(flaw), Forfeit.LENGTH))
            window.until(lambda: isinstance(window.scene, OnlineResult), frame=0.5)
            yield flaw
            window.push(_("Check failed"))
            yield f"{flaw}, the details"
            window.key("escape")
        if target:
            window.push(_("Leave the table"))
            yield "leaving"
            window.key("escape")
        window.key("escape")
