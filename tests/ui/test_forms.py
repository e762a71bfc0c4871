"""The frame and the controls that every screen shares."""

import pygame
import pytest

from crapette.ui.art.theme import Type

pytestmark = pytest.mark.usefixtures("unpainted")


def shown(window):
    return [widget.label for widget in window.scene.widgets if widget.area and widget.label]


def click_arrow(window):
    window.click(window.scene.widgets[-1].area.center)


def drag_bar(window):
    up, down = (arrow.area for arrow in window.scene.widgets[-2:])
    window.drag(up.move(0, up.h).center, down.center)


@pytest.mark.parametrize(
    "scroll",
    [
        lambda window: window.post(pygame.MOUSEWHEEL, y=-1),
        lambda window: window.key("page down"),
        lambda window: window.key("tab"),
        click_arrow,
        drag_bar,
    ],
    ids=["wheel", "page", "tab", "arrow", "bar"],
)
def test_every_way_of_scrolling_reaches_the_last_row(window, scroll):
    window.push("Settings")
    assert "Speech" not in shown(window)
    for _ in range(12):
        scroll(window)
    assert "Speech" in shown(window) and "Text size" not in shown(window)


def test_a_key_brings_the_row_that_it_changes_back_into_sight(window):
    window.push("Settings")
    window.key("page down")
    window.key("right")
    assert window.app.settings.text_size == 120 and "Text size" in shown(window)


def test_large_text_is_large_in_every_row(open_window):
    window = open_window(text_size=140, language="de")
    window.push("Einstellungen")
    full = {window.app.pen.type_size(style) for style in Type}
    for _ in range(8):
        assert [words for words, fit in window.app.pen.written if fit.size not in full] == []
        window.key("page down")


def test_a_switch_is_thrown_from_anywhere_on_its_row(window):
    window.push("Settings")
    row = window.reach("Mute").area
    window.click((row.left + 20, row.centery))
    assert window.app.settings.mute


def test_a_form_never_ends_in_bare_cloth_while_rows_are_hidden(open_window):
    window = open_window(language="de", text_size=140)
    window.push("Gegen den Computer")
    assert not window.widget("Regeln").area
    window.click(window.widget("Weiter unten").area.center)
    assert window.widget("Regeln").area


def test_a_click_outlasts_the_rebuilding_of_its_screen(window):
    window.push("Settings")
    settings = window.scene
    window.press(window.widget("Style of play").area.center)
    settings.refresh()
    window.release()
    assert window.scene is not settings
