"""Two households hold one game between them, through quits, crashes and lost files."""

import random
import shutil
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

from crapette.engine import RULE_SETS, TURN, Ending, Resign
from crapette.online.client.updates import Seated
from crapette.online.hosting import DATABASE, Host
from crapette.online.messages import Stage, Step
from tests.online import rig
from tests.online.households import Household, befriend, in_this_process, until


@pytest.fixture
def homes(tmp_path, monkeypatch):
    """Ann hosts, and Bob visits."""
    in_this_process(monkeypatch)
    homes = [Household(tmp_path / name, name) for name in ("Ann", "Bob")]
    yield homes
    for home in homes:
        if home.sessions:
            home.quit()


def meet(ann, bob, friends=None, **terms):
    guest, host = friends = friends or befriend(ann.store, bob.store)
    ann.invite(guest, **{"target": 0} | terms)
    bob.visit(host)
    until(lambda: ann.game and bob.game, ann, bob)
    return friends


def in_step(*homes):
    games = [home.game for home in homes]
    there = all(game and home.session.can_play for game, home in zip(games, homes, strict=True))
    return there and all(
        game.steps == games[0].steps and not (game.pending or game.drawing) for game in games
    )


def play(ann, bob, actions):
    enough = len(ann.game.steps) + actions
    until(lambda: len(ann.game.steps) >= enough, ann, bob, playing=True)
    until(lambda: in_step(ann, bob), ann, bob)
    return list(ann.game.steps)


def come_back(*homes):
    for home in homes:
        home.start()
        home.go_back()


def all_told(*homes):
    until(lambda: all(home.has_nothing_to_tell and not home.tables for home in homes), *homes)


@pytest.mark.parametrize("mishap", ["lost", "damaged", "older file", "older folder", "oldest"])
def test_the_hosts_mishap_loses_no_action(homes, mishap):
    ann, bob = homes
    friends = befriend(ann.store, bob.store)
    ann.store.flush()
    oldest = ann.copy("before the game")
    meet(ann, bob, friends)
    play(ann, bob, 10)
    older = ann.copy("older")
    steps = play(ann, bob, 15)
    ann.crash()
    ann.put_back({"older file": older[1:], "older folder": older, "oldest": oldest}.get(mishap, []))
    if mishap in ("lost", "damaged"):
        ann.lose(DATABASE)
    if mishap == "damaged":
        (ann.home / DATABASE).write_bytes(older[1].read_bytes()[:5000] + b"?" * 9000)
    ann.start()
    if mishap == "oldest":
        ann.invite(friends[0])
    else:
        ann.go_back()
    until(lambda: in_step(ann, bob), ann, bob)
    assert ann.game.steps == steps
    assert bool(ann.hosting.host.set_aside) == (mishap == "damaged")
    assert play(ann, bob, 10)[: len(steps)] == steps and len(ann.tables) == 1


@pytest.mark.parametrize("stop", [Household.quit, Household.crash])
@pytest.mark.parametrize("watcher", [0, 1])
def test_moves_that_a_window_had_yet_to_show_are_in_its_copy(homes, watcher, stop):
    watches, moves = homes[watcher], homes[1 - watcher]
    meet(*homes)
    until(lambda: moves.game.my_move and in_step(*homes), *homes, playing=True)
    moves.store.flush()
    older = moves.copy("older")
    shown, unshown = len(watches.game.steps), watches.session.client._notices
    assert moves.move()
    until(lambda: len(moves.game.steps) > shown, moves)
    until(lambda: any(isinstance(notice, Step) for notice in unshown.copy()), moves)
    steps = list(moves.game.steps)
    watches.store.flush()
    stop(watches)
    moves.quit()
    moves.put_back(older)
    homes[0].lose(DATABASE)
    come_back(*homes)
    until(lambda: in_step(*homes), *homes)
    assert watches.game.steps == steps
    assert play(*homes, 10)[: len(steps)] == steps


def test_a_host_who_has_been_set_back_cannot_play_on_alone(homes):
    ann, bob = homes
    meet(ann, bob)
    until(lambda: ann.game.my_move, ann, bob, playing=True)
    ann.store.flush()
    older = ann.copy("older")
    steps = play(ann, bob, 6)
    bob.quit()
    ann.quit()
    ann.put_back(older)
    come_back(ann)
    until(lambda: ann.session.connected and ann.session.seat.paused, ann)
    assert ann.session.absent_friend == "Bob"
    ann.session.client.act(Resign(0))
    until(lambda: not ann.game.pending, ann)
    assert not ann.game.hand.result
    come_back(bob)
    until(lambda: in_step(ann, bob), ann, bob)
    assert ann.game.steps == steps


def test_a_guest_cannot_bring_a_log_that_the_host_never_signed(homes):
    ann, bob = homes
    meet(ann, bob)
    steps = play(ann, bob, 5)
    bob.quit()
    bob.start()
    (table,) = bob.tables
    assert table.saved.count(',""],"signature"') == 1
    forged = table.saved.replace(',""],"signature"', ',"resign 1",""],"signature"')
    bob.go_back(replace(table, saved=forged))
    until(lambda: in_step(ann, bob), ann, bob)
    assert play(ann, bob, 2)[: len(steps)] == steps and not ann.game.hand.result


def test_each_sees_the_table_while_the_other_is_away(homes):
    ann, bob = homes
    meet(ann, bob)
    steps = play(ann, bob, 12)
    for home in homes:
        home.quit()
    for home in homes:
        come_back(home)
        until(lambda home=home: home.game, home)
        assert home.game.steps == steps and not home.move()
        home.quit()


def test_a_move_and_a_line_on_their_way_outlast_a_restart(homes):
    ann, bob = homes
    meet(ann, bob)
    until(lambda: bob.game.my_move and TURN in bob.game.hand.legal, ann, bob, playing=True)
    done = len(bob.game.steps)
    ann.crash()
    assert bob.move(TURN)
    bob.session.client.say("Are you there?")
    bob.quit()
    come_back(bob)
    until(lambda: bob.game, bob)
    assert bob.game.pending is TURN
    come_back(ann)
    until(lambda: in_step(ann, bob) and ann.session.client.chat, ann, bob)
    assert [step.action for step in ann.game.steps[done:]] == [TURN]
    assert [said.words for said in ann.session.client.chat] == ["Are you there?"]


@pytest.mark.parametrize("leaver", [0, 1])
def test_a_leaving_reaches_a_player_who_was_away_and_both_record_it(homes, leaver):
    meet(*homes)
    play(*homes, 8)
    leaves, stays = homes[leaver], homes[1 - leaver]
    stays.quit()
    leaves.session.leave()
    assert len(leaves.history) == 1 and not leaves.tables
    leaves.quit()
    come_back(stays)
    leaves.start()
    all_told(*homes)
    result = stays.game.hand.result
    assert (result.ending, result.winner) == (Ending.RESIGNED, 1 - leaver)
    assert leaves.history == stays.history


@pytest.mark.parametrize("leaver", [0, 1])
def test_a_new_game_follows_one_that_was_left_unheard(homes, leaver, real_chance):
    ann, bob = homes
    friends = meet(ann, bob)
    first, stays = ann.game.known.commitment, homes[1 - leaver]
    for home in homes:
        home.quit()
    homes[leaver].start()
    homes[leaver].sessions.leave(homes[leaver].tables[0])
    again = [lambda: ann.invite(friends[0]), lambda: bob.visit(friends[1])]
    again[leaver]()
    come_back(stays)
    until(lambda: stays.history and not stays.tables, ann, bob)
    again[1 - leaver]()
    until(lambda: in_step(ann, bob), ann, bob)
    assert ann.game.known.commitment != first and ann.history == bob.history


def test_an_old_copy_neither_opens_a_finished_game_nor_changes_its_history(homes):
    ann, bob = homes
    friends = meet(ann, bob)
    play(ann, bob, 5)
    (old,) = bob.tables
    play(ann, bob, 5)
    ann.session.leave()
    all_told(ann, bob)
    bob.store.online_tables.save(old)
    ann.invite(friends[0])
    bob.go_back()
    until(lambda: not bob.tables, ann, bob)
    assert ann.session.seat.stage is Stage.WAITING and bob.history == ann.history != []


def test_two_people_of_one_household_each_keep_a_game_with_the_same_friend(homes):
    ann, bob = homes
    meet(ann, bob)
    bobs = play(ann, bob, 6)
    first, cy = bob.store.profile, bob.store.people.add("Cy")
    bob.store.switch_profile(cy)
    bob.frame()
    assert not bob.session and not bob.tables
    meet(ann, bob)
    cys = play(ann, bob, 9)
    assert [one.name for one in ann.store.friends.of(ann.store.profile.id)] == ["Cy", "Bob"]
    for person, steps in ((first, bobs), (cy, cys)):
        for home in homes:
            home.quit()
            home.start()
        bob.store.switch_profile(person)
        (table,) = bob.tables
        bob.go_back(table)
        ann.go_back(next(one for one in ann.tables if one.code == table.code))
        until(lambda: in_step(ann, bob), ann, bob)
        assert ann.game.steps == steps and ann.session.company[0].name == person.name


def test_a_table_that_release_2204d4d_hosted_goes_on_at_another_port(tmp_path, monkeypatch):
    in_this_process(monkeypatch)
    shutil.copytree(Path(__file__).parents[1] / "released" / "2204d4d", tmp_path / "home")
    zoe = Household(tmp_path / "home", "Zoé")
    try:
        zoe.go_back()
        until(lambda: zoe.game, zoe)
        assert (len(zoe.game.steps), zoe.game.draws, zoe.session.can_play) == (14, None, True)
        zoe.session.client.act(Resign(0))
        until(lambda: zoe.session.finished, zoe)
        assert zoe.store.history.latest(1)[0].seed == zoe.session.finished.verdict.game.hand.seed
    finally:
        zoe.quit()


class Evening:
    """Things happen to two households in a seeded order. Nothing waits for what came before."""

    def __init__(self, homes, seed):
        self.homes, self.dice = homes, random.Random(seed)
        self.older = None
        self.must_stand = {}
        """By seal, the actions that the guest had on disk when the host's files were lost."""

    def anything(self):
        home = self.dice.choice(self.homes)
        if not home.sessions:
            home.start()
            return
        if not home.session and home.tables:
            home.go_back()
            return
        deeds = [self.play] * 8 + [self.back_up, self.lose_files, self.resign] * 2
        self.dice.choice([*deeds, *[Household.quit, Household.crash] * 2, self.leave])(home)

    def play(self, _home):
        for _ in range(self.dice.randrange(60)):
            for home in self.homes:
                home.frame()
                self.go_on(home)
            time.sleep(0.003)

    def go_on(self, home):
        session = home.session
        if session and session.finished and session.seat:
            session.saw_the_end = True
            seat = session.seat
            if session.has_ended:
                session.close()
            elif (
                session.connected and seat.stage is Stage.ENDED and not seat.seats[seat.seat].ready
            ):
                session.client.ready()
        elif session:
            home.move()

    def resign(self, home):
        if home.game and home.session.can_play and not home.game.hand.result:
            self.older = None
            home.session.client.act(Resign(home.game.seat))

    def leave(self, home):
        if home.tables and self.dice.random() < 0.4:
            self.older = None
            home.sessions.leave(home.tables[0])

    def back_up(self, _home):
        ann = self.homes[0]
        if ann.game and not (ann.game.hand.result or ann.game.pending):
            self.older = ann.game.known.commitment, ann.copy("older")

    def lose_files(self, _home):
        """An older folder has no later hand in its history, so it is one from the same hand."""
        ann, bob = self.homes
        if not (ann.game and bob.game) or ann.game.hand.result or bob.game.hand.result:
            return
        seal = bob.game.known.commitment
        bob.store.flush()
        self.must_stand[seal] = "".join(f"{action}\n" for action in bob.game.hand.log)
        ann.crash()
        if self.older and self.older[0] == seal:
            ann.put_back(self.older[1][self.dice.randrange(2) :])
        else:
            ann.lose(DATABASE)

    def end(self):
        def over():
            for home in self.homes:
                if home.tables and not home.session:
                    home.go_back()
                self.go_on(home)
            # A guest who crashed before the host's last answer only goes on looking for a while.
            return self.homes[0].has_nothing_to_tell and not any(one.tables for one in self.homes)

        for home in self.homes:
            if not home.sessions:
                home.start()
        if (leaver := self.dice.choice(self.homes)).tables:
            leaver.sessions.leave(leaver.tables[0])
        until(over, *self.homes)


@pytest.mark.parametrize("seed", range(6))
def test_quits_crashes_and_returns_in_any_order_end_with_one_history(homes, seed):
    ann, bob = homes
    meet(ann, bob, target=None, hands=9, alternate=True)
    for home in homes:
        home.store.flush()
    evening = Evening(homes, seed)
    for _ in range(50):
        evening.anything()
    evening.end()
    assert ann.history == bob.history != []
    logs = {seal: log for seal, _seed, log, _points in ann.history}
    assert all(logs[seal].startswith(log) for seal, log in evening.must_stand.items())


def test_of_three_copies_the_longest_stands_whoever_brings_it(tmp_path, monkeypatch):
    def host(folder):
        server = Host(tmp_path / folder, bind="127.0.0.1", ports=[0], keys=["key"])
        rig.until(lambda: server.address)
        return server

    def play_to(length):
        rig.until(lambda: len(three[0].game.steps) >= length, *three, playing=True)
        rig.until(lambda: len({len(one.game.steps) for one in three}) == 1, *three)

    in_this_process(monkeypatch)
    server, names = host("first"), ("Ann", "Bob", "Cy")
    three = [rig.Player(tmp_path / name, server.address, name, "table") for name in names]
    try:
        rig.sit(*three, rules=RULE_SETS["home"], turn_seconds=0, drawn=True)
        play_to(5)
        copies = [one.saved for one in three]
        play_to(20)
        copies[2], steps = three[2].saved, list(three[2].game.steps)
        server.stop(rig.PATIENCE)
        for one in three:
            one.close(5)
        server, three = host("second"), []
        for name, saved in zip(names, copies, strict=True):
            assert all(one.table.paused for one in three)
            three.append(rig.Player(tmp_path / name, server.address, name, "table", saved))
            three[-1].connect()
            rig.until(lambda: len(three[-1].got(Seated)) > 1, *three)
        play_to(30)
        assert all(one.game.steps[: len(steps)] == steps for one in three)
    finally:
        for one in three:
            one.close(5)
        server.stop(rig.PATIENCE)
