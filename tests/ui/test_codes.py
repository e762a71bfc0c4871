"""Codes and friends through the window, with the real mailbox and relay on loopback."""

import sys
from types import SimpleNamespace

import pygame
import pytest

from crapette.cli import main
from crapette.engine import RULE_SETS
from crapette.online.codes import read_code
from crapette.online.errors import Code, OnlineError
from crapette.online.hosting import Host
from crapette.online.tunnel import Greeting, Pairing, Tunnel, TunnelPlan, Way
from crapette.online.tunnel.servers import PUBLIC_MAILBOX
from tests.online.rig import PATIENCE, Player
from tests.online.wormholes import Wormholes
from tests.ui.test_online import dealt, enter_lobby, paste, play, read, resign, until

pytestmark = pytest.mark.usefixtures("unpainted")
BOB = Greeting("Bob", 7, "b0b")


@pytest.fixture(scope="module")
def wormholes():
    with Wormholes("--motd=Closed on Sunday") as wormholes:
        yield wormholes


@pytest.fixture
def keep(wormholes, monkeypatch):
    """Stops the tunnels, servers and players that it is given."""
    for name, value in wormholes.variables.items():
        monkeypatch.setenv(name, value)
    kept = []
    yield lambda one: kept.append(one) or one
    for one in reversed(kept):
        (one.close if isinstance(one, Player) else one.stop)(PATIENCE)


@pytest.fixture
def plans(monkeypatch):
    """What tunnels would have been started for. None is."""
    plans = []
    monkeypatch.setattr(Tunnel, "_watch", lambda tunnel, _work: plans.append(tunnel.plan))
    return plans


def test_a_host_invites_by_code_restarts_and_plays_the_friend_again(
    open_window, wormholes, keep, tmp_path
):
    def guest(**plan):
        tunnel = keep(Tunnel(TunnelPlan(wormholes.servers, BOB, **plan)))
        until(window, lambda: tunnel.address)
        bob = keep(Player(tmp_path / "Bob", tunnel.address, "Bob", tunnel.pairing.guest))
        bob.join("")
        dealt(window, bob)
        return tunnel, bob

    window = open_window()
    enter_lobby(window)
    window.push("Invite")
    window.pick("Length", "One hand")
    window.push("Open the table")
    window.push("Next")
    read(window, "Copy the invitation")
    assert "Closed on Sunday" in window.app.notices.waiting[0]
    window.key("return")
    code = read_code(pygame.scrap.get_text())
    assert code.replace("-", "") in "".join(window.text.split())
    tunnel, bob = guest(code=code)
    assert tunnel.other.name == "Ann" and window.app.store.picture_of("Bob") == BOB.picture
    play(window, bob)
    log = window.log
    window = open_window()
    window.push("Continue")
    dealt(window, bob)
    assert window.log[: len(log)] == log
    until(window, lambda: window.app.online.session.seat.seats[1].connected, bob)
    resign(window, bob)
    until(window, lambda: bob.game.hand.result, bob)
    bob.leave()
    until(window, lambda: not bob.table, bob)
    bob.close(5)
    tunnel.stop()
    window.push("Main menu")
    window.push("Play online")
    assert "Won: 0" in window.text and "Lost: 1" in window.text
    assert "Stop hosting" not in window.text
    window.push("Play with Bob")
    read(window, "Bob must choose you")
    tunnel.stop(PATIENCE)
    guest(pairing=tunnel.pairing)
    assert not {"twisted", "wormhole"} & {*sys.modules}


def test_a_guest_pastes_a_code_restarts_meets_again_and_forgets(
    open_window, wormholes, keep, tmp_path
):
    def table(**plan):
        before = bob.table
        bob.create(RULE_SETS["home"], target=0)
        until(window, lambda: bob.table and (not before or bob.table.code != before.code), bob)
        way = Way(host.tunnel_port, bob.table.code)
        return keep(Tunnel(TunnelPlan(wormholes.servers, BOB, way, **plan)))

    window = open_window()
    window.store.people.rename(window.app.profile, "Ann")
    host = keep(Host(tmp_path / "Bob", bind="127.0.0.1", ports=[0]))
    until(window, lambda: host.address)
    bob = keep(Player(tmp_path / "Bob", host.address, "Bob"))
    tunnel = table()
    until(window, lambda: tunnel.code)
    paste(window, f"Come and play!\r\n{tunnel.code.replace('-', ' – ')}\r\nBob")
    read(window, "Before you play by code")
    window.key("return")
    dealt(window, bob)
    play(window, bob)
    log = window.log
    window = open_window()
    window.push("Continue")
    dealt(window, bob)
    assert window.log[: len(log)] == log and play(window, bob)
    resign(window, bob)
    window.push("Main menu")
    until(window, lambda: bob.table.seats[1].left, bob)
    window.push("Play online")
    window.push("Play with Bob")
    read(window, "Bob must choose you")
    tunnel.stop(PATIENCE)
    table(pairing=tunnel.pairing)
    dealt(window, bob)
    resign(window, bob)
    window.push("Main menu")
    window.push("Play online")
    window.push("Friends")
    assert "Lost: 2" in window.text
    window.push("Forget")
    window.push("Forget")
    window = open_window()
    window.push("Play online")
    assert "Bob" not in window.text


def invite(window):
    enter_lobby(window)
    window.push("Invite")
    window.push("Open the table")
    window.push("Next")
    read(window, "Copy the invitation")
    return window.app.online.session.invitations.codes[0]


def test_a_host_who_was_invited_too_joins_the_other_and_a_dead_code_costs_nothing(
    window, wormholes, keep, tmp_path
):
    host = keep(Host(tmp_path / "Bob", bind="127.0.0.1", ports=[0]))
    own = invite(window)
    until(window, lambda: host.address)
    bob = keep(Player(tmp_path / "Bob", host.address, "Bob"))
    bob.create(RULE_SETS["home"], target=0)
    until(window, lambda: bob.table, bob)
    tunnel = keep(Tunnel(TunnelPlan(wormholes.servers, BOB, Way(host.tunnel_port, bob.table.code))))
    paste(window, own)
    assert "That is your own code" in window.text
    paste(window, "273 487 905 107")
    read(window, "Nobody answers to that code")
    window.key("escape")
    assert window.app.online.session.invitations.codes == [own]
    until(window, lambda: tunnel.code)
    window.push("I was invited too")
    window.type(tunnel.code)
    window.key("return")
    dealt(window, bob)
    assert play(window, bob)


@pytest.mark.parametrize(
    ("theirs", "stays"), [("714-495-256-109", True), ("100-000-006-100", False)]
)
def test_when_both_try_the_others_code_the_lower_keeps_its_table(
    window, monkeypatch, theirs, stays
):
    started = []
    monkeypatch.setattr(Tunnel, "_watch", lambda tunnel, _work: started.append(tunnel))
    enter_lobby(window)
    window.push("Invite")
    window.push("Open the table")
    window.push("Next")
    until(window, lambda: started)
    started[0].code, hosted = "472-910-666-119", window.app.online.session
    paste(window, theirs)
    until(window, lambda: len(started) == 2)
    for tunnel, secret in zip(started, ("aa", "bb"), strict=True):
        tunnel.pairing, tunnel.other = Pairing(secret * 32), BOB
    read(window, "Waiting for players" if stays else "Connecting")
    assert (window.app.online.session is hosted) is stays and hosted.closed is not stays
    (friend,) = window.store.friends.of(window.app.profile.id)
    assert (friend.visits, friend.secret) == (stays, ("aa" if stays else "bb") * 32)


def test_nothing_is_started_until_the_notice_is_accepted_and_it_comes_once(
    open_window, plans, monkeypatch
):
    monkeypatch.delenv("CRAPETTE_MAILBOX")
    window = open_window()
    enter_lobby(window)
    paste(window, "472 910 666 118")
    assert "That code is not right" in window.text
    paste(window, "472 910 666 119")
    assert "magic-wormhole project" in window.text and "cannot read" in window.text
    window.push("Your own mailbox")
    assert PUBLIC_MAILBOX in window.text
    window.type("what?")
    window.key("return")
    assert "Write the mailbox’s address like" in window.text
    window.key("a", pygame.KMOD_CTRL)
    window.type("localhost:1")
    window.step()
    assert not plans
    window.key("return")
    until(window, lambda: plans)
    window = open_window()
    paste(window, "472910666119")
    until(window, lambda: len(plans) == 2)
    assert {(one.servers.mailbox, one.code) for one in plans} == {
        ("ws://localhost:1/v1", "472-910-666-119")
    }


def test_three_seats_have_a_code_for_each_guest_until_a_computer_takes_one(window, plans):
    enter_lobby(window)
    window.push("Invite")
    window.pick("Rules", "Home rules")
    window.pick("Players", "Three")
    window.push("Open the table")
    window.push("Next")
    until(window, lambda: len(plans) == 2)
    session = window.app.online.session
    assert {plan.way.table for plan in plans} == {session.seat.code}
    window.push("Give a seat to the computer")
    window.push("Clara")
    until(window, lambda: len(session.invitations.codes) == 1)
    assert len(plans) == 2


def test_a_notice_of_trouble_goes_when_the_tunnel_opens_again(window):
    enter_lobby(window)
    online = window.app.online
    tunnels = SimpleNamespace(
        error=None, news=None, trouble=OnlineError(Code.NO_RELAY, ""), open=False
    )
    online._watch_tunnels(None, tunnels)
    assert "relay" in window.app.notices.waiting[0]
    tunnels.trouble, tunnels.open = None, True
    online._watch_tunnels(None, tunnels)
    assert not window.app.notices.waiting


def test_a_code_on_the_command_line(monkeypatch):
    starts = []
    monkeypatch.setattr("crapette.ui.launch.launch", lambda start, *_: starts.append(start) or 0)
    main(["472-910-666-119"])
    assert starts == ["472-910-666-119"]
