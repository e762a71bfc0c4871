"""Every language is complete, is chosen as the player expects, and fits on every screen."""

from itertools import combinations, product

import pygame
import pytest

from build import translations
from crapette.coach import reasons
from crapette.coach.hints import Hint
from crapette.engine import TURN, Card, Reason, Refusal, Suit, parse_action
from crapette.play.setup import Player
from crapette.records import Cause, RecordError
from crapette.storage.settings import CHOICES
from crapette.ui.art import fonts
from crapette.ui.deals.fairness import CheckScreen
from crapette.ui.replay.opening import complain
from crapette.ui.replay.record_words import complaint
from crapette.ui.text import advice, i18n
from crapette.ui.text.refusal_words import why_not
from crapette.ui.widgets.pen import Pen
from tests.positions import build
from tests.ui.driver import HARD, QUICK
from tests.ui.tour import JARGON, tour

TRANSLATED = list(translations.PLURALS)
STALE = "run build/translations.py"


@pytest.fixture(scope="module")
def catalogs():
    source = translations.source_messages()
    return {language: translations.updated(language, source) for language in TRANSLATED}


@pytest.fixture
def system(monkeypatch):
    """Sets the environment, and the languages that SDL reports."""

    def set_(reported, **variables):
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
            monkeypatch.setenv(name, variables.get(name, ""))
        locales = [{"language": code, "country": None} for code in reported]
        monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: locales)

    return set_


def test_every_language_on_offer_has_a_catalog():
    assert set(CHOICES["language"]) - {"system"} == set(i18n.LANGUAGES) == {"en", *TRANSLATED}


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_catalog_is_complete_and_in_step_with_the_source(catalogs, language):
    catalog = catalogs[language]
    assert list(translations.faults(catalog)) == [], STALE
    po, mo = (translations.path_of(language, suffix) for suffix in (".po", ".mo"))
    # Read as text, because git may give the file other line endings.
    assert po.read_text(encoding="utf-8") == translations.po_bytes(catalog).decode(), STALE
    assert mo.read_bytes() == translations.mo_bytes(catalog), STALE
    assert b"X-Translation: machine-made" in mo.read_bytes()


def test_the_games_own_font_has_every_letter(catalogs):
    pygame.font.init()
    messages = [each for catalog in catalogs.values() for each in translations.entries(catalog)]
    letters = {char for each in messages for char in "".join(translations.forms(each.string))}
    ours = fonts.own_file("Regular")
    assert [letter for letter in letters - {"\n"} if not fonts._has(ours, letter)] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_an_empty_catalog_can_be_read_back(monkeypatch, tmp_path, language):
    monkeypatch.setattr(translations, "LOCALE", tmp_path)
    source = translations.Catalog()
    source.add(("{count} card", "{count} cards"))
    path = translations.path_of(language, ".po")
    path.parent.mkdir(parents=True)
    path.write_bytes(translations.po_bytes(translations.updated(language, source)))
    faults = translations.faults(translations.updated(language, source))
    assert list(faults) == ["untranslated: {count} card"]


@pytest.mark.parametrize(
    ("reported", "variables", "language"),
    [
        (["fr"], {}, "fr"),
        (["nl", "de", "en"], {}, "de"),
        (["en", "fr"], {}, "en"),
        (["ja"], {}, "en"),
        ([], {}, "en"),
        (["fr"], {"LC_MESSAGES": "pt_BR.UTF-8"}, "pt"),
        (["fr"], {"LC_ALL": "de_AT@euro", "LC_MESSAGES": "pt_PT"}, "de"),
        (["de"], {"LANGUAGE": "gl:pt_PT:en", "LC_ALL": "fr_CA"}, "pt"),
        (["fr"], {"LC_ALL": "C"}, "en"),
    ],
)
def test_the_systems_language(system, reported, variables, language):
    system(reported, **variables)
    assert i18n.system_language() == language


def test_the_window_follows_the_system_until_a_language_is_chosen(system, open_window):
    system(["fr"])
    window = open_window(language="system")
    window.push("Réglages")
    window.move(window.widget("Langue").control.center)
    assert "traductions automatiques" in window.text
    for number, settings in enumerate(("Settings", "Réglages", "Einstellungen"), start=1):
        window.click(window.scene.widgets[1].cells[number].center)
        assert settings in window.text
    window.key("escape")
    assert "Schnelles Spiel" in window.text
    assert window.app.deck.look.style.court_letters == "BDK"


@pytest.mark.parametrize(
    ("language", "letters", "refusal"),
    [
        ("en", "JQK", "To load this pile you need the Jack of hearts or the King of hearts."),
        ("fr", "VDR", "Pour charger cette pile, il faut le valet de cœur ou le roi de cœur."),
        ("de", "BDK", "Zum Aufladen passt hier nur der Herz-Bube oder der Herz-König."),
        ("pt", "VDR", "Para carregar esta pilha, só serve o valete de copas ou o rei de copas."),
    ],
    ids=["en", "fr", "de", "pt"],
)
def test_court_cards_have_the_languages_letters_and_names(open_window, language, letters, refusal):
    assert open_window(language=language).app.deck.look.style.court_letters == letters
    assert why_not(Refusal(Reason.LOAD_NEEDS, (11, 13), (Suit.HEARTS,))) == refusal


@pytest.fixture
def overflowing(monkeypatch):
    """Collects the words that were drawn past their box or off the window."""
    found, write = [], Pen.write

    def checked(pen, words, area, *args, **kwargs):
        placed = write(pen, words, area, *args, **kwargs)
        # A line's picture has empty rows above and below its letters.
        inked = placed.inflate(0, -pen.written[-1][1].size // 2)
        if words and not (area.contains(inked) and pen.window.contains(inked)):
            found.append(words)
        return placed

    monkeypatch.setattr(Pen, "write", checked)
    return found


def redraw(window):
    """An idle window draws nothing, and would leave an old frame to be checked."""
    pygame.event.post(pygame.Event(pygame.USEREVENT))
    assert window.step()


@pytest.mark.usefixtures("unpainted")
@pytest.mark.parametrize("text_size", [100, CHOICES["text_size"][-1]])
@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_word_fits_in_the_smallest_window(open_window, overflowing, language, text_size):
    window = open_window(language=language, text_size=text_size, **QUICK)
    for stop in tour(window):
        redraw(window)
        pen, widgets = window.app.pen, window.scene.widgets
        assert [words for words, fitted in pen.written if not fitted.whole] == [], stop
        assert overflowing == [], stop
        assert all(pen.window.contains(widget.area) for widget in widgets), stop
        for one, other in combinations(widgets, 2):
            assert not one.area.colliderect(other.area), (stop, one.label, other.label)
        said = [window.text, window.scene.spoken(), *(f"{w.describe()} {w.hint}" for w in widgets)]
        jargon = JARGON.search("\n".join(said))
        assert bool(jargon) == isinstance(window.scene, CheckScreen), (stop, jargon)


@pytest.mark.usefixtures("unpainted")
@pytest.mark.parametrize("text_size", [100, CHOICES["text_size"][-1]])
@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_hint_and_record_error_fits(open_window, overflowing, language, text_size):
    window = open_window(language=language, text_size=text_size, **QUICK)

    def shown_whole(words):
        redraw(window)
        return dict(window.app.pen.written)[words].whole

    window.sit(build("home"), players=(Player(), HARD))
    card, move = Card.parse("QDa"), parse_action("H1-H2")
    for aim, plays, duty in product(reasons.Aim, ((TURN,), (move,) * 13), ("", "dig")):
        hint = Hint(plays, reasons.Explanation(aim, card, 12, duty))
        for words in (advice.nudge(hint.reason), advice.hint(hint)):
            window.table.view = window.table.view._replace(prompt=words)
            window.app.pen.written.clear()
            window.table.draw(window.app.pen)
            assert dict(window.app.pen.written)[words].whole, words
    for cause in Cause:
        words = complaint(RecordError(cause, 1234, "word " * 20, "expected"))
        window.app.go_home()
        complain(window.app, words)
        assert shown_whole(words), words
    assert overflowing == []
