"""The rules screen, read as a player would."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crapette.ai import Level
from crapette.engine import RULE_SETS, TURN, Building, FirstTurn, Hand, Options, WasteTop
from crapette.engine.duties import owed
from crapette.engine.moves import card_moves
from crapette.engine.rules import RULE_OPTIONS
from crapette.play.setup import Player, Setup
from crapette.ui.art.theme import Type
from crapette.ui.rulebook.contents import topics
from crapette.ui.rulebook.page import Mark
from crapette.ui.rulebook.screen import RulesScreen
from crapette.ui.text import i18n, rule_words
from tests.strategies import RULES, quick

HOME = RULE_SETS["home"]
THREE = (Player(), Player(level=Level.EASY), Player(level=Level.HARD))
# Every option at its last value that is not the default. The target is the set-up's to choose.
CHANGES = {
    field: [value for value in option.values if value != getattr(HOME, field)][-1]
    for field, option in RULE_OPTIONS.items()
    if field != "target"
} | {"reserve_size": 1}
FAMILY = replace(HOME, name="Grandmother’s Sunday afternoons", **(CHANGES | {"max_players": 3}))
EVERY_KIND = [*RULE_SETS.values(), *(replace(HOME, **{k: v}) for k, v in CHANGES.items()), FAMILY]


def open_book(window, browse=False, **setup):
    window.said = []
    window.app.speak = lambda words, *_args, **_kwargs: window.said.append(words)
    window.app.open(RulesScreen(window.app, Setup(**setup), browse=browse))
    window.step()
    return window.scene


def pages(**setup):
    return [page for topic in topics(Setup(**setup)) for page in topic.pages]


def prose(**setup):
    return " ".join(words for page in pages(**setup) for words in page.paragraphs)


def test_an_option_that_no_page_explains_gets_a_page_of_its_own(monkeypatch):
    before = len(pages(rules=HOME))
    monkeypatch.setitem(RULE_OPTIONS["houses"].help, 4, "Four houses are plenty.")
    added = [page for page in pages(rules=HOME) if page.title == "Houses each"]
    assert [page.paragraphs for page in added] == [("Four houses are plenty.",)]
    assert len(pages(rules=HOME)) == before + 1


@pytest.mark.parametrize("field", CHANGES)
def test_each_rule_changes_what_the_book_says(field):
    assert prose(rules=replace(HOME, **{field: CHANGES[field]})) != prose(rules=HOME)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"strict": True}, "the table refuses"),
        ({"lose_next_turn": True}, "you lose your next turn"),
        ({"proof_seconds": 25}, "25 seconds"),
        ({"target": 150}, "150 points"),
        ({"slips": True}, "now and then"),
        ({"players": THREE}, "12 houses and 12 foundations"),
        ({"players": THREE}, "The other 33 cards"),
    ],
)
def test_each_option_is_explained_only_when_chosen(change, words):
    assert words in prose(rules=HOME, **change)
    assert words not in prose(rules=HOME)


@pytest.mark.parametrize("rules", EVERY_KIND)
def test_each_rule_is_taught_truly(rules):
    check_book(rules)


@quick(60)
@given(RULES, st.booleans())
def test_any_mixture_is_taught_truly(rules, strict):
    check_book(rules, strict=strict)


def check_book(rules, **options):
    setup = Setup(rules=rules, players=THREE[: rules.max_players], **options)
    book = [page for topic in topics(setup) for page in topic.pages]
    panels = [panel for page in book for panel in page.panels]
    paragraphs = {words for page in book for words in page.paragraphs}
    assert {words for part in rule_words.summary(setup) for words in part.sentences} <= paragraphs
    everything = [*paragraphs, *(page.title for page in book), *(one.caption for one in panels)]
    assert ("reserve" in " ".join(everything).lower()) == bool(rules.reserve_size)
    assert not {page.title for page in book} & {"The reserve lies", "Tie for first turn"}
    check_ticks_and_crosses(rules, panels)


def check_ticks_and_crosses(dealt, panels):
    rules = rule_words.in_effect(dealt)
    same_suit = rules.building is Building.SAME_SUIT
    expected = {
        "Another suit": False,
        "From another pack": False,
        "Red on black": not same_suit,
        "Spade on spade": same_suit,
        "A higher card": False,
        "From an opponent’s house": rules.take_from_every_house,
        "From another house": not rules.empty_house_needs_reserve,
        "On their reserve": rules.load_reserve,
        "On an empty pile": False,
        "Old card to a foundation": rules.waste_top in (WasteTop.FOUNDATION, WasteTop.ANYWHERE),
        "Old card to a house": rules.waste_top is WasteTop.ANYWHERE,
        "A house’s Ace before it": not rules.reserve_first,
        "On a house instead": False,
        "While you have a reserve": False,
        "Turn a card instead": False,
    }
    judged = [panel for panel in panels if {Mark.ALLOWED, Mark.REFUSED} & set(panel.items)]
    assert len(judged) > 20
    for panel in judged:
        position, move = panel.trial
        source, mark, _target = panel.items
        assert position.rules == dealt
        assert rules.reserve_size or not any(position.reserves)
        assert move is TURN or source.cards[-1] == position.top(move.source)
        allowed = mark is Mark.ALLOWED
        assert allowed == (move in Hand(position, Options(strict=True)).legal), panel.caption
        assert allowed == expected.get(panel.caption, True), panel.caption
        if panel.caption == "On a house instead":
            assert move in card_moves(position), "only the waiting foundation play is against it"


@pytest.mark.parametrize("building", Building)
@pytest.mark.parametrize(
    ("field", "duty", "proof"),
    [
        ("dig", "dig", "uncover the card"),
        ("must_load", "load", "load the card"),
        ("must_play_reserve", "reserve", "top card of their reserve"),
        ("must_fill", "fill", "into that house"),
    ],
)
def test_a_duty_has_an_example_in_which_it_alone_is_owed(building, field, duty, proof):
    rules = replace(HOME, **{field: CHANGES[field]}, building=building)
    (page,) = (one for one in pages(rules=rules) if one.title == RULE_OPTIONS[field].label)
    position, play = page.panels[-1].trial
    assert Hand(position).refusal(play) is None
    assert owed(position).duties == (duty,)
    assert page.panels[0].trial == (position, owed(position).ways[0][0])
    assert proof in page.paragraphs[-1]
    assert proof not in prose(rules=rules, strict=True)


def heaps(title, rules):
    (page,) = (one for one in pages(rules=rules) if one.title == title)
    return [panel.items[0] for panel in page.panels]


@pytest.mark.parametrize(("name", "lengths"), [("home", [1, 2, 1]), ("french", [1, 2, 2])])
def test_the_picture_shows_what_a_proved_touch_leaves(name, lengths):
    assert [len(heap.cards) for heap in heaps("After a proved Touch", RULE_SETS[name])] == lengths


@pytest.mark.parametrize(("first_turn", "best"), [(FirstTurn.LOWER, min), (FirstTurn.HIGHER, max)])
def test_the_pictured_starter_has_the_right_card(first_turn, best):
    ranks = [h.cards[-1].rank for h in heaps("Who starts", replace(HOME, first_turn=first_turn))]
    assert ranks[0] == best(ranks) != ranks[1]


@pytest.mark.parametrize("title", ["The aim of the game", "Who starts", "Counting the score"])
def test_an_open_reserve_is_pictured_open(title):
    assert heaps(title, HOME)[0].hidden
    assert not heaps(title, replace(HOME, open_reserve=True))[0].hidden


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({}, "count 21. With the bonus, that makes 51."),
        ({"bonus": 10, "reserve_points": 3}, "count 26. With the bonus, that makes 36."),
        ({"reserve_size": 0}, "count 11. With the bonus, that makes 41."),
        ({"bonus": 0}, "count 21. In a stalemate"),
    ],
)
def test_the_worked_sum(change, words):
    assert words in prose(rules=replace(HOME, **change))


def test_from_home_it_opens_on_the_usual_rules_and_length(window):
    window.app.store.setups.remember_usual(Setup(rules=RULE_SETS["streit"], hands=4))
    window.app.go_home()
    window.step()
    window.push("Rules")
    assert "Streit-Patience" in window.text
    assert "reserve" not in window.text.lower()
    window.push("Strategy")
    window.push("Previous")
    assert "You play 4 hands" in window.text
    window.pick("Rules", "Home rules")
    assert "300 points" in window.text


def test_keys_turn_pages_which_are_spoken_and_escape_closes(window):
    book = open_book(window)
    window.key("page up")
    assert "The aim of the game" in window.text
    window.key("page down")
    assert "The middle of the table" in window.text
    assert book.spoken() in window.said
    assert "8 foundations" in book.spoken()
    window.key("left")
    assert "The aim of the game" in window.text
    window.key("end")
    assert "Tunj" in window.text
    assert book.focus.enabled
    window.key("escape")
    assert book not in window.app.scenes


def test_topics_open_by_mouse_and_by_keyboard(window):
    book = open_book(window)
    window.push("Houses")
    assert "Spade on spade: not allowed." in book.spoken()
    window.key("down")
    window.key("return")
    assert "Giving cards away" in window.text
    reached = set()
    for _ in book.widgets:
        window.key("tab")
        reached.add(book.focus)
    assert reached == set(book.widgets)


def test_browsing_switches_rules_and_keeps_the_place(window):
    window.store.family_rules.save(FAMILY)
    open_book(window, browse=True, players=THREE)
    window.push("Houses")
    assert "in the other colour" in window.text
    window.pick("Rules", "Zank-Patience")
    assert "in the same suit" in window.text
    assert "in the same suit" in window.said[-1]
    window.pick("Rules", FAMILY.name)
    window.push("Aim and table")
    window.push("Next")
    assert "24 houses" in window.text


def test_a_game_in_play_shows_only_its_own_rules(window):
    book = open_book(window, rules=HOME)
    assert "Home rules" in window.text
    assert "Rules" not in [widget.label for widget in book.widgets]


def test_a_resize_keeps_the_page_and_a_still_page_paints_nothing(window):
    book = open_book(window)
    window.push("History")
    window.resize((1280, 800))
    window.wait(2)
    assert "Breslau" in window.text
    book.draw(window.app.pen)
    assert window.app.pen.canvas.paint(window.app.window.get_surface()) == []


class Wordy:
    """A language 35% longer than English."""

    def gettext(self, message):
        return message + (" encore un peu" * 9)[: round(len(message) * 0.35)].rstrip()

    def ngettext(self, singular, plural, number):
        return self.gettext(singular if number == 1 else plural)

    def pgettext(self, _context, message):
        return self.gettext(message)


@pytest.mark.parametrize("setup", [{"rules": FAMILY, "players": THREE}, {"rules": HOME}])
def test_long_translations_flow_on_and_nothing_is_cut_short(open_window, monkeypatch, setup):
    window = open_window(text_size=140)
    monkeypatch.setattr(i18n, "_catalog", Wordy())
    book = open_book(window, browse=True, **setup)
    pen, read = window.app.pen, []
    assert len(book.sheets) > len(pages(**setup))
    for _ in book.sheets:
        _place, page, blocks = book.sheet
        styles = {page.title: Type.TITLE} | {block.words: block.style for block in blocks}
        for words, fitted in pen.written:
            assert fitted.whole, words
            assert fitted.size >= 0.85 * pen.type_size(styles.get(words, Type.BODY)) - 1, words
        assert blocks[-1].area.bottom <= book.foot.top
        assert book.pictures.card.cache_info().currsize <= 48
        read += [words for words, _fitted in pen.written if words in [b.words for b in blocks]]
        window.key("page down")
    assert " ".join(read) == prose(**setup)
