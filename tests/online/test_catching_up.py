"""What a client accepts when it comes back to a drawn table, from a server that may lie."""

import copy
import json
from pathlib import Path

import msgspec
import pytest

from crapette.engine import END, TURN, Agree, Resign
from crapette.engine.drawing import earlier_link
from crapette.online.client.guest_key import GuestKey
from crapette.online.client.memory import ChainNote, SeatNote, ShortMemory, read_note
from crapette.online.client.saved import SavedTable
from crapette.online.client.updates import Dealt, Unrecorded
from tests.drawn import chain
from tests.online.test_drawn import Liar


def restarted(liar):
    liar.restart()


def unseated(liar):
    liar.say({"type": "unseated", "why": "expired"})


def unseated_and_restarted(liar):
    unseated(liar)
    liar.restart()


RETURNS = pytest.mark.parametrize("back", [restarted, unseated, unseated_and_restarted])


@pytest.fixture
def liar():
    """A few turns into a match, with the server's player to move."""
    liar = Liar(target=9999)
    liar.deal()
    for seat in (1, 0, 1):
        liar.come_to(seat)
    return liar


def finish(liar):
    liar.confirm(Resign(1))
    liar.table.add_result(liar.table.result)


def older_folder(liar):
    saved, memory = liar.tracker.saved, copy.deepcopy(liar.memory)

    def put_back():
        liar.memory = memory
        liar.restart(saved)

    return put_back


@RETURNS
def test_the_true_history_is_taken_up_without_a_word(liar, back):
    back(liar)
    liar.show_hand()
    liar.come_to(0)
    liar.turn()
    finish(liar)
    back(liar)
    liar.pledge()
    liar.deal()
    dealt = [one.game.known.hand_number for one in liar.told if isinstance(one, Dealt)]
    assert (liar.warnings(), dealt[-1]) == ([], 2)


@RETURNS
@pytest.mark.parametrize("other_ending", [False, True])
def test_a_shorter_or_another_history_is_refused(liar, back, other_ending):
    back(liar)
    liar.go_back(len(liar.referee.steps) - 1)
    if other_ending:
        liar.referee.push(Resign(0))
    liar.told.clear()
    with pytest.raises(ValueError, match=r"gone back|changed the actions"):
        liar.show_hand()
    assert not any(isinstance(one, Dealt) for one in liar.told)


@RETURNS
def test_a_draw_that_has_had_our_link_is_not_called_off(liar, back):
    liar.begin_turn()
    back(liar)
    liar.table.drawing = ""
    liar.referee.push(Agree(1))
    with pytest.raises(ValueError, match="was drawn for turn"):
        liar.show_hand()


@RETURNS
@pytest.mark.parametrize("stage", ["dealing", "playing"])
def test_an_earlier_chain_is_not_dealt_from_again(liar, back, stage):
    """The server knows its links, so it could pick its own chain to suit the cards."""
    finish(liar)
    back(liar)
    liar.theirs, liar.table.referee = chain("picked"), None
    other = liar.table.seats[1]
    other.contribution, other.link = liar.theirs[0], liar.theirs[10]
    with pytest.raises(ValueError, match=r"changed after our first link|dealt already"):
        if stage == "dealing":
            liar.announce()
            liar.ask_for_link()
        else:
            liar.table.deal()
            liar.show_hand()


@RETURNS
def test_an_earlier_hand_is_not_played_again_with_the_same_chains(liar, back):
    finish(liar)
    back(liar)
    liar.table.begin_rematch()
    liar.go_back(0)
    with pytest.raises(ValueError, match=r"gone back|changed the actions"):
        liar.show_hand()


def test_a_chain_of_another_table_is_refused_even_by_a_folder_with_no_notes(liar):
    liar.memory, liar.table.code = ShortMemory(), "a" * 26
    liar.restart(SavedTable())
    with pytest.raises(ValueError, match="chain of another hand"):
        liar.announce()


def test_another_salt_draws_no_link_out_of_its_chain(liar):
    """With the same pledge, a late draw of this hand would give away a whole other hand."""
    given = liar.referee.draws.links[0]
    liar.restart()
    table = liar.table.table_message(liar.guest)
    liar.say(table | {"salt": liar.tracker.key.salt(table["table"], table["pledge"])})
    assert earlier_link(liar.begin_turn()[0]) == given


@pytest.mark.parametrize("back", [restarted, lambda liar: None])
def test_our_own_card_is_drawn_only_once_the_player_turns_it(liar, back):
    liar.come_to(0)
    back(liar)
    given, liar.table.drawing = liar.links_given(), "turn"
    liar.ask_for_link()
    liar.restart()
    assert (liar.links_given(), liar.warnings()) == (given, [Unrecorded(TURN)])
    liar.choose(TURN)
    assert liar.links_given() == given + 1


def test_a_move_in_our_name_is_refused_in_play_and_told_on_coming_back(liar):
    liar.come_to(0)
    liar.turn()
    with pytest.raises(ValueError, match="in our name"):
        liar.confirm(END)
    liar.restart()
    liar.show_hand()
    assert liar.warnings() == [Unrecorded()]


@RETURNS
def test_an_unfinished_hand_is_not_dealt_again(liar, back):
    back(liar)
    with pytest.raises(ValueError, match="dealt again"):
        liar.pledge()
        liar.deal()


@RETURNS
def test_the_score_that_we_saw_stands(liar, back):
    liar.confirm(Resign(1))
    liar.go_back(0)
    liar.referee.push(Resign(0))
    liar.table.add_result(liar.table.result)
    back(liar)
    liar.pledge()
    with pytest.raises(ValueError, match="changed the score"):
        liar.deal()


def test_a_hand_said_to_have_ended_unseen_is_told(liar):
    liar.restart()
    liar.referee.push(Resign(0))
    liar.table.add_result(liar.table.result)
    liar.pledge()
    liar.deal()
    assert liar.warnings() == [Unrecorded()]


def test_an_opening_that_the_server_dislikes_is_not_drawn_again():
    liar = Liar()
    liar.ask_for_link()
    liar.pledge()
    with pytest.raises(ValueError, match="dealt again"):
        liar.ask_for_link()
    assert liar.asked[-1]["type"] == "contribute"


@pytest.mark.parametrize("later_hand", [False, True])
def test_an_older_folder_catches_up_even_in_the_middle_of_its_own_draw(liar, later_hand):
    put_back = older_folder(liar)
    if later_hand:
        finish(liar)
        liar.pledge()
        liar.deal()
    for seat in (0, 1, 0):
        liar.come_to(seat)
    links = liar.begin_turn()
    put_back()
    liar.asked.clear()
    liar.show_hand()
    assert (liar.ask_for_link(), liar.warnings()) == (links, [])


def test_a_saved_table_that_is_behind_the_notes_waits_for_the_rest(liar):
    saved, seen = liar.tracker.saved, len(liar.referee.steps)
    liar.come_to(0)
    whole = liar.referee
    liar.restart(saved)
    liar.go_back(seen)
    liar.table.unheard, liar.table.drawing = set(liar.table.guests[1:]), "turn"
    liar.show_hand()
    with pytest.raises(ValueError, match="gone back"):
        liar.ask_for_link()
    liar.table.referee = liar.referee = whole
    liar.table.unheard, liar.table.drawing = set(), ""
    liar.show_hand()
    liar.turn()
    assert liar.warnings() == []


def test_a_table_saved_before_there_were_notes_goes_on(monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(GuestKey, "salt", lambda *_: "5a" * 16)
        liar = Liar()
        liar.deal()
        liar.come_to(0)
        links = liar.begin_turn()
    liar.memory = ShortMemory()
    liar.restart()
    liar.show_hand()
    liar.confirm(TURN, liar.ask_for_link())
    assert (liar.referee.steps[-1].links, liar.warnings()) == (links, [])


def test_the_sample_of_version_1_is_read_whole():
    texts = json.loads((Path(__file__).parent / "fixtures/notes-1.json").read_text())
    for name, text in texts.items():
        memory, kind = ShortMemory(), ChainNote if name.startswith("chain") else SeatNote
        memory.set(name, text)
        assert (
            msgspec.to_builtins(read_note(memory, name, kind)).items() >= json.loads(text).items()
        )
