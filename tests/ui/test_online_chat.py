"""Chat in the window."""

import pytest

from crapette.engine import Resign
from crapette.online.chat import Phrase
from crapette.online.client.fairness import DealVerdict, Flaw
from crapette.online.client.updates import Finished, Refused, Said
from crapette.online.errors import Code, OnlineError
from crapette.online.messages import TableKind
from crapette.ui.text import i18n
from tests.ui.puppet import INVITED, Puppet, person

pytestmark = pytest.mark.usefixtures("unpainted")


def sit(window, other=None, kind=TableKind.PRIVATE, **options):
    """Returns the puppet, and the list that takes whatever the window says."""
    puppet, sent = Puppet(window, **INVITED | options), []
    puppet.deal(person("Ann"), other or person("Bob"), kind=kind)
    puppet.session.client.say = sent.append
    return puppet, sent


def test_a_phrase_is_clicked_and_a_line_typed_and_the_table_has_its_keys_back(window):
    puppet, sent = sit(window)
    window.push("Chat")
    window.push("Well played!")
    window.key("c")
    window.key("return")
    window.key("space")
    window.type("{name} <b>שלום</b> ")
    window.key("return")
    assert sent == [Phrase.WELL_PLAYED, "{name} <b>שלום</b>"] and type(sent[1]) is str
    assert window.scene is window.table and puppet.game.pending is None
    puppet.say(Said(0, sent[1]))
    assert "Ann: {name} <b>שלום</b>" in window.text and puppet.session.draft == ""


def test_a_refused_line_is_still_there_to_send(window):
    puppet, sent = sit(window)
    window.key("c")
    window.type("again")
    window.push("Send")
    puppet.say(Refused(OnlineError(Code.CHAT_LIMIT, ""), "say"))
    assert "Wait a moment" in window.text
    window.key("c")
    window.key("return")
    assert sent == ["again", "again"]


def test_a_phrase_is_shown_and_spoken_in_the_readers_language_and_soon_goes(open_window):
    window, spoken = open_window(language="fr"), []
    try:
        puppet, _sent = sit(window)
        window.until(lambda: not window.table.reporter.messages.news)
        window.app.speak = lambda words, **_how: spoken.append(words)
        puppet.say(Said(1, Phrase.HELLO, old=True), Said(1, Phrase.WELL_PLAYED))
        assert "Bob : Bien joué !" in window.text and spoken == ["Bob\xa0: Bien joué\xa0!"]
        board, (quote,) = window.table.board, window.table.reporter.messages.quotes
        cards = [board.pile_area(pile) for pile in board.piles() if board.position.cards(pile)]
        assert quote.box.collidelist(cards) < 0
        assert window.until(lambda: "Bien joué" not in window.text) < 6
        window.key("c")
        assert "Bob : Bonjour !" in window.text
    finally:
        i18n.use("en")


def test_muting_hides_the_others_and_is_remembered(open_window):
    window = open_window()
    sit(window)
    window.key("c")
    window.push("Mute the others")
    window = open_window()
    puppet, _sent = sit(window)
    puppet.say(Said(1, "psst"))
    assert "psst" not in window.text
    window.key("c")
    assert "psst" not in window.text
    window.push("Mute the others")
    assert "Bob: psst" in window.text


def test_strangers_have_no_field_and_older_programs_are_named(window):
    sit(window, person("Bob", chat=False), TableKind.QUICK)
    window.key("c")
    assert "Send" not in window.text and "Bob has an older Crapette" in window.text
    sit(window, features=())
    window.key("c")
    assert "This server runs an older Crapette. It has no chat." in window.text


def test_the_result_has_chat_too_and_the_next_deal_interrupts_no_sentence(window):
    puppet, sent = sit(window)
    puppet.act(Resign(0))
    puppet.say(Finished(DealVerdict(Flaw.CARDS)))
    window.read("This deal failed")
    puppet.say(*(Said(1, f"line {number}") for number in range(5)))
    assert window.app.notices.waiting == ["Bob: line 0", "Bob: line 4"]
    window.key("c")
    window.type("one ")
    window.app.change_settings(reduced_motion=True)
    puppet.deal(person("Ann"), person("Bob"), seed="next")
    window.type("more")
    window.key("return")
    assert sent == ["one more"]
