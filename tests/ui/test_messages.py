"""The table's words keep to the message row, and can be read there in full."""

import re

import pytest
from pygame import Rect

from crapette.ai import Level
from crapette.engine import RULE_SETS, Card, Reason, Refusal, Suit
from crapette.engine.duties import DUTIES
from crapette.engine.events import ProofBegan, TouchFailed, TouchProved, TurnLost
from crapette.play.setup import Player, Setup
from crapette.ui.art.theme import Type
from crapette.ui.table.arrangements import lay_out
from crapette.ui.table.messages import Messages, pages_of
from crapette.ui.table.speech_bubble import bubble_area
from crapette.ui.text import characters, happenings, i18n, prompts
from crapette.ui.text.refusal_words import why_not
from crapette.ui.widgets.pen import Pen
from tests.positions import build
from tests.ui.driver import MEDIUM, TWO_PEOPLE, pile

HOUSES = {f"H{n}": f"K{suit}" for n, suit in enumerate("CDHS" * 2, start=1)}
LONG_HOUSES = {
    f"H{n}": " ".join(rank + suits[down % 2] for down, rank in enumerate("KQJT98765432"))
    for n, suits in ((1, "SH"), (2, "HS"), (3, "CD"), (5, "DC"), (6, "SD"), (7, "HC"))
}
QUEEN = Card.parse("QDb")


def everything_said():
    for players in ((Player(), MEDIUM), (Player("Marie-Madeleine Roux"), Player("Wolfgang"))):
        setup = Setup(rules=RULE_SETS["french"], players=players, lose_next_turn=True)
        events = [ProofBegan(1, 0), TouchFailed(0, 1, unproved=True), TurnLost(0)]
        events += [TouchProved(1, 0, QUEEN, duty) for duty in DUTIES]
        events += [TouchProved(0, 1, QUEEN, "foundation", ahead) for ahead in (False, True)]
        for event in events:
            yield f"{happenings.news([event], setup)} {prompts.proof_returns(setup.rules)}"
    for reason in Reason:
        yield why_not(Refusal(reason, ranks=(11, 13), suits=(Suit.DIAMONDS,), card=QUEEN))


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("scale", [1, 1.4])
@pytest.mark.parametrize(
    ("size", "players"), [((1024, 600), 2), ((1024, 600), 3), ((1024, 1366), 3)]
)
def test_every_message_is_written_whole_and_large_beside_the_longest_remark(
    window, language, scale, size, players
):
    i18n.use(language)
    pen, layout = Pen(size, scale), lay_out(size, RULE_SETS["home"], players, text_scale=scale)
    remarks = [characters.remark(level, when) for level in Level for when in characters.Occasion]
    remark = bubble_area(pen, layout, players - 1, max(remarks, key=len))
    assert layout.message_row.contains(remark)
    for words in everything_said():
        messages = Messages()
        messages.tell(words)
        pen.written.clear()
        while message := messages.shown:
            messages.draw(pen, layout, remark)
            assert layout.message_row.contains(message.box), words
            assert not message.box.colliderect(remark), words
            messages.update(message.seconds_left + 0.01)
        pages = " ".join(page for page, _fitted in pen.written)
        assert re.findall(r"\w+", pages) == re.findall(r"\w+", words)
        least = 0.85 * pen.type_size(Type.LABEL)
        assert all(fitted.whole and fitted.size >= least for _page, fitted in pen.written), words


def test_pages_end_with_sentences_where_they_can(window):
    words = "Well spotted! Nico missed the Ace of hearts. The turn is yours."
    assert pages_of(words, 17, (900, 24)) == [words]
    assert pages_of(words, 17, (330, 24)) == [
        "Well spotted! Nico missed the Ace of hearts.",
        "The turn is yours.",
    ]
    assert pages_of(words, 17, (330, 48)) == [words]


def test_a_line_of_chat_without_a_space_is_divided(window):
    pages = pages_of("W" * 200, 24, (800, 30))
    assert len(pages) > 1 and "".join(pages).replace(" ", "") == "W" * 200


def test_a_reason_comes_before_news_and_chat_waits_for_both():
    messages = Messages()
    messages.quote("Bob: Hello")
    messages.tell("This is the news of the day, at some length.")
    messages.explain("No.", Rect())
    seen = []
    while messages.shown:
        seen.append(messages.shown.words[:3])
        messages.update(0.1)
    assert list(dict.fromkeys(seen)) == ["No.", "Thi", "Bob"]
    assert seen.count("Bob") > 40


def test_pages_that_are_still_unread_when_the_turn_passes_are_dropped(window):
    window.sit(build(**HOUSES), players=TWO_PEOPLE)
    first = "This sentence is so long that " + "it goes on and " * 8 + "ends."
    window.table.reporter.tell(
        f"{first} The turn goes to Ann, and " + "so on, " * 12 + "to the end."
    )
    window.play("turn", "end")
    assert " ".join(window.table.reporter.messages.news.pages) == first


def cards_on_screen(window):
    board, screen = window.table.board, window.app.window.get_surface()
    areas = [board.pile_area(each).inflate(-8, -8) for each in board.piles()]
    return [screen.subsurface(area).copy().get_buffer().raw for area in areas]


@pytest.mark.parametrize("size", [(1024, 600), (1080, 1920)])
def test_a_touch_changes_no_pixel_of_a_crowded_table(open_window, size):
    window = open_window(size, language="fr", text_size=140, large_index=True)
    window.sit(build("french", **LONG_HOUSES, H4="AD"), players=TWO_PEOPLE)
    window.play("turn")
    window.key("p")
    window.settle()
    assert "crie « Crapette ! »" in window.text
    with_words = cards_on_screen(window)
    window.until(lambda: not window.table.reporter.messages.busy)
    assert window.hand.state.proof
    assert cards_on_screen(window) == with_words


def test_a_reason_rings_the_card_that_it_is_about(window):
    window.sit(build(**HOUSES), players=TWO_PEOPLE)
    window.drag("H1", "H5")
    messages, card = window.table.reporter.messages, window.table.board.card_area(pile("H5"))
    assert "A house needs" in window.text
    ring = window.app.window.get_surface().get_at((card.right + 3, card.centery))
    assert ring[:3] == messages.reason.kind.value.fill
