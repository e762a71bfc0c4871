"""Two packaged apps play by a code, each in a network of its own.

    python -m tests.app.two_homes ARCHIVE [FOLDER FOR SCREENSHOTS]

It runs inside new Linux namespaces, which have no way out. Each home has one route, to the address
of the mailbox and the relay.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from shutil import which

import pygame

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS, Touch
from crapette.engine.events import TouchProved
from crapette.online.codes import read_code
from crapette.play.setup import Setup
from crapette.storage.store import Store
from tests.app.looks import wait_for_lobby, wait_for_question, wait_for_result, wait_for_table
from tests.app.playing import (
    attempt,
    finished_hand,
    focused_window,
    hosted_hand,
    make,
    press,
    stored,
)
from tests.app.program import Program, new_home
from tests.app.screen import PATIENCE, Screen, missing, wait_for
from tests.online.rig import a_skip
from tests.online.wormholes import Wormholes

SERVERS = "10.77.0.1"
_BETWEEN_MISHAPS, _ASLEEP_SECONDS = 8, 20
# As process 1, this takes every other process with it when it ends.
_APART = "unshare --map-root-user --net --mount-proc --pid --fork --kill-child"
_SETTINGS = {"reduced_motion": True, "speed": "fastest", "auto_end": False}
_TUNNELS_LIBRARIES = ("_sodium", "_rust", "_zope_interface")


def run(command):
    subprocess.run(command.split(), check=True)


class Home:
    """A network, a screen and a person."""

    def __init__(self, seat, name, archive, variables, scratch):
        self.seat, self.name, self._link = seat, name, f"home{seat}"
        (folder := scratch / name).mkdir()
        self.screen, self.files = Screen(folder / "screen"), new_home(folder)
        with closing(Store(self.files)) as store:
            store.people.rename(store.profile, name)
            # A Modern hand can take a thousand actions to reach its stalemate.
            store.setups.remember_usual(Setup(rules=RULE_SETS["home"]))
            store.change_settings(**_SETTINGS)
        holding = ["unshare", "--net", "sh", "-c", "echo; exec sleep infinity"]
        self._holder = subprocess.Popen(holding, stdout=subprocess.PIPE)
        self._holder.stdout.readline()
        within, net = f"{which('nsenter')} --net --target {self._holder.pid}", f"10.77.{seat + 1}"
        run(f"ip link add name {self._link} type veth peer name out netns {self._holder.pid}")
        run(f"ip address add {net}.1/30 dev {self._link}")
        self.plug("up")
        for step in ("link set lo up", f"address add {net}.2/32 dev out", "link set out up"):
            run(f"{within} ip {step}")
        run(f"{within} ip route add {SERVERS}/32 dev out")
        self._program = Program(archive, folder)
        self._program.command[:0] = within.split()
        self._program.variables |= variables
        self._running = ExitStack()

    def start(self, *arguments):
        running = self._program.running(self.screen, self.files, *arguments)
        self.process = self._running.enter_context(running)
        self.window = focused_window(self.process, self.screen)

    def kill(self):
        self._running.close()
        wait_for("the window to go", lambda: not self.screen.window())

    def quit(self, *, asked=False):
        self.screen.ask_to_close(self.window)
        if asked:
            wait_for_question(self.screen, self.window)
            self.press("Right", "Return")
        assert self.process.wait(PATIENCE) == 0
        self.kill()

    def come_back(self):
        self.start()
        self.press("Return")

    def choose(self, name):
        """Who is playing, while the app is closed."""
        with closing(Store(self.files)) as store:
            store.switch_profile(store.people.named(name) or store.people.add(name))
            store.change_settings(**_SETTINGS)

    def has_stored(self, log):
        def running(store):
            (game,) = store.online_tables.unfinished(store.profile.id)
            return store.games.load(game.id).hand.log

        wait_for("the stored log", lambda: stored(self.files, running) == log)

    def plug(self, state):
        run(f"ip link set {self._link} {state}")

    def press(self, *keys):
        press(self.screen, self.window, *keys)

    def enter_lobby(self):
        self.press("Tab", "Tab", "Tab", "Return")
        wait_for_lobby(self.screen, self.window)

    def sees(self, hand):
        wait_for_table(self.screen, self.window, hand.position, self.seat)

    def counted(self, layer, what):
        """By the kernel, for this home's network."""
        lines = Path(f"/proc/{self._holder.pid}/net/snmp").read_text().splitlines()
        names, counts = (line.split() for line in lines if line.startswith(f"{layer}:"))
        return int(counts[names.index(what)])


class Trial:
    def __init__(self, ann, bob, wormholes, pictures):
        self.homes = self.ann, self.bob = ann, bob
        self._wormholes, self._pictures = wormholes, pictures
        self.made = []
        """Every action that was made in a window."""
        self._said = 0
        self._older = None
        """A copy of the host's folder, and the number of actions in it."""

    @property
    def hand(self):
        return hosted_hand(self.ann.files)

    def say(self, what):
        print(what, flush=True)
        self._said += 1
        for home in self.homes if self._pictures else ():
            file = self._pictures / f"{self._said:02}-{home.name}.png"
            pygame.image.save(home.screen.picture(), file)

    def run(self):
        self.meet_by_code()
        mishaps = [self.kill_guest, self.kill_host, self.restart_relay, self.older_folder]
        mishaps += [self.both_quit, self.sleep]
        proved, last = False, 0
        while not (hand := self.hand).result:
            if not proved and len(self.made) > 4 and a_skip(hand):
                self.touch(hand)
                proved = True
            elif mishaps and hand.position.mover and len(self.made) > last + _BETWEEN_MISHAPS:
                # On the guest's turn, whose next action must pass through the tunnel.
                mishaps.pop(0)()
                last = len(self.made)
            else:
                self.play()
        assert proved and not mishaps, "the hand was too short: run this again"
        for home in self.homes:
            wait_for_result(home.screen, home.window)
            kept = finished_hand(home.files)
            assert kept.setup.drawn and list(kept.actions) == self.made
            libraries = Path(f"/proc/{home.process.pid}/maps").read_text()
            assert "pygame" in libraries and not any(one in libraries for one in _TUNNELS_LIBRARIES)
        self.say(
            f"the hand ended ({hand.result.ending.name}): both kept its {len(hand.log)} actions"
        )
        self.meet_as_friends(hand)
        self.second_person()
        for home in self.homes:
            assert home.counted("Ip", "OutNoRoutes") == 0, "it tried another address"
        self.say("neither app tried any other address")

    def meet_by_code(self):
        ann, bob = self.homes
        for home in self.homes:
            home.start()
            home.enter_lobby()
        ann.press("Return", "Return")
        bob.press("Right", "Return")
        time.sleep(2)
        for home in self.homes:
            assert home.counted("Ip", "OutRequests") == home.counted("Ip", "OutNoRoutes") == 0
        self.say("no packet was sent before the notice was accepted")
        ann.press("Return")
        code = self.read_code()
        bob.screen.xdotool("type", code.replace("-", " "))
        self.say(f"the code is {code}")
        bob.press("Return", "Return")
        for home in self.homes:
            home.sees(self.hand)
        assert not self.hand.options.strict
        self.say("the cards are dealt")

    def read_code(self):
        ann = self.ann

        def copied():
            # Before there is a code, Enter would leave the table.
            ann.screen.xdotool(
                "mousemove", *ann.screen.area(ann.window).inflate(-240, -70).bottomright
            )
            ann.screen.xdotool("click", 1)
            return ann.screen.run("xclip", "-o", "-selection", "clipboard", check=False)

        return read_code(wait_for("the invitation", copied, nap=0.5))

    def play(self, play=None):
        hand = self.hand
        assert hand.log == self.made
        home, play = (
            self.homes[hand.state.proof.caller if hand.state.proof else hand.position.mover],
            play or choose(hand.view(), Level.MEDIUM),
        )

        def arrived():
            return self.hand.log != hand.log

        def tried():
            attempt(home.screen, home.window, hand.position, play, arrived, home.seat)
            return arrived()

        wait_for(play, tried)
        self.made.append(play)

    def play_once(self, what, mend):
        """With one gesture, which the guest's app must get through by itself."""
        hand, bob = self.hand, self.bob
        assert hand.log == self.made
        bob.sees(hand)
        time.sleep(1)
        self.made.append(choose(hand.view(), Level.MEDIUM))
        make(bob.screen, bob.window, hand.position, self.made[-1], bob.seat)
        mend()
        mended = time.monotonic()
        wait_for("the guest's action", lambda: self.hand.log == self.made)
        self.say(f"{what}: action {len(self.made)} arrived after {time.monotonic() - mended:.1f} s")
        self.ann.sees(self.hand)

    def touch(self, hand):
        caller = self.homes[1 - hand.position.mover]
        self.play(a_skip(hand))
        time.sleep(1)
        caller.press("q")
        self.made.append(Touch(caller.seat))
        wait_for("the call", lambda: self.hand.log == self.made)
        self.say(f"{caller.name} called Touch")
        while (hand := self.hand).state.proof:
            self.play()
            events = hand.push(self.made[-1])
        assert any(isinstance(event, TouchProved) for event in events)
        self.say("and proved it")

    def play_on(self, what):
        """A gesture is refused until the two have found each other, and is then made again."""
        began = time.monotonic()
        wait_for("the host's log", lambda: self.hand.log == self.made)
        self.bob.sees(self.hand)
        self.play()
        self.say(f"{what}: action {len(self.made)} was made after {time.monotonic() - began:.1f} s")
        self.ann.sees(self.hand)

    def kill_guest(self):
        self.bob.kill()
        self.bob.come_back()
        self.play_on("the guest's app was killed and started")

    def kill_host(self):
        self.ann.kill()
        self._older = self.ann.files.with_name("older"), len(self.made)
        shutil.copytree(self.ann.files, self._older[0])
        time.sleep(2)
        self.say("the host's app was killed")
        self.ann.come_back()
        self.play_on("and started")

    def restart_relay(self):
        self._wormholes.relay.restart()
        self.play_on("the relay was killed and started")

    def older_folder(self):
        older, actions = self._older
        self.bob.has_stored(self.made)
        self.ann.kill()
        shutil.rmtree(self.ann.files)
        older.rename(self.ann.files)
        assert len(self.hand.log) == actions < len(self.made)
        self.ann.come_back()
        self.play_on(f"the host's folder was set back from action {len(self.made)} to {actions}")

    def both_quit(self):
        self.ann.quit(asked=True)
        time.sleep(2)
        self.say("the host quit")
        self.bob.quit()
        self.bob.come_back()
        self.bob.sees(self.hand)
        self.say("the guest quit, came back first, and sees the table")
        self.ann.come_back()
        self.play_on("the host came back")

    def sleep(self):
        def wake():
            time.sleep(_ASLEEP_SECONDS)
            self.ann.plug("up")
            os.killpg(self.ann.process.pid, signal.SIGCONT)

        self.ann.plug("down")
        os.killpg(self.ann.process.pid, signal.SIGSTOP)
        self.play_once(f"the host slept for {_ASLEEP_SECONDS} s", wake)

    def meet_as_friends(self, first):
        for home in self.homes:
            home.quit()
        for home in reversed(self.homes):
            home.start()
            home.enter_lobby()
        friends = [
            stored(home.files, lambda store: store.friends.of(store.profile.id))
            for home in self.homes
        ]
        assert [[friend.name for friend in theirs] for theirs in friends] == [["Bob"], ["Ann"]]
        self.say("both were started again, and each has the other as a friend")
        for home in reversed(self.homes):
            home.press("Return")
        wait_for("another deal", lambda: self.hand.seed != first.seed)
        self.made, movers = [], set()
        for home in self.homes:
            home.sees(self.hand)
        while len(movers) < 2:
            movers.add(self.hand.position.mover)
            self.play()
        self.say("one key each dealt another hand, and both have played in it")

    def second_person(self):
        """Cy, of Bob's household, begins a game with Ann. Then Bob goes on with his own."""
        ann, bob = self.homes
        bobs, bobs_hand = self.made, self.hand
        bob.quit()
        ann.quit()
        bob.choose("Cy")
        ann.start()
        ann.press("Tab")
        ann.enter_lobby()
        ann.press("Tab", "Return", "Return")
        bob.start(self.read_code())
        wait_for("another deal", lambda: self.hand.seed != bobs_hand.seed)
        self.made = []
        for home in self.homes:
            home.sees(self.hand)
        for _ in range(4):
            self.play()
        self.say("Cy, of Bob's household, has begun a game with Ann")
        bob.quit()
        ann.quit()
        bob.choose("Bob")
        bob.come_back()
        ann.start()
        ann.press("Tab", "Tab")
        ann.enter_lobby()
        ann.press("Tab", "Return")
        wait_for("Bob's game", lambda: self.hand.seed == bobs_hand.seed)
        self.made = bobs
        self.play_on("Bob has gone on with his own game")
        going = [stored(home.files, _games_going) for home in self.homes]
        assert going == [{"Ann": 2}, {"Bob": 1, "Cy": 1}]


def _games_going(store):
    return {one.name: len(store.online_tables.going(one.id)) for one in store.people.present()}


def main(arguments):
    if not 0 < len(arguments) < 3:
        sys.exit(__doc__)
    if reason := missing("unshare", "nsenter", "ip", "xclip"):
        sys.exit(f"This cannot run: {reason}.")
    if os.getpid() != 1 or "CRAPETTE_APART" not in os.environ:
        command = [*_APART.split(), sys.executable, "-m", __spec__.name, *arguments]
        return subprocess.run(command, env=os.environ | {"CRAPETTE_APART": "yes"}).returncode
    archive, pictures = arguments[0], Path(arguments[1]) if arguments[1:] else None
    if pictures:
        pictures.mkdir(parents=True, exist_ok=True)
    # From here Xvfb cannot tell which of the machine's displays are taken.
    Path("/tmp/.X11-unix").mkdir(exist_ok=True)
    run("mount -t tmpfs none /tmp/.X11-unix")
    run("ip link set lo up")
    run(f"ip address add {SERVERS}/32 dev lo")
    with tempfile.TemporaryDirectory() as scratch, Wormholes(host=SERVERS) as wormholes:
        homes = (
            Home(seat, name, archive, wormholes.variables, Path(scratch))
            for seat, name in enumerate(("Ann", "Bob"))
        )
        trial = Trial(*homes, wormholes, pictures)
        try:
            trial.run()
        except Exception:
            trial.say("FAILED")
            raise
        finally:
            for home in trial.homes:
                home.kill()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
