"""In the smallest window, the top bar holds its portraits, names, buttons and warning."""

from itertools import combinations

import pytest

from crapette.play.setup import Player
from crapette.ui.art.theme import Type
from crapette.ui.text import i18n
from tests.positions import build
from tests.ui.driver import HARD, MEDIUM

pytestmark = pytest.mark.usefixtures("unpainted")

MARIE, WOLFGANG = Player("Marie-Madeleine Roux"), Player("Wolfgang Maximilian")
SEATS = [(MARIE, MEDIUM), (MARIE, WOLFGANG), (MARIE, MEDIUM, HARD), (MARIE, HARD, WOLFGANG)]


def assert_nothing_overlaps(window):
    table = window.table
    things = [*table.board.layout.portraits.values(), *table.bars._pills.values()]
    things += [widget.area for widget in table.widgets]
    assert all(thing.w > 40 for thing in things)
    for one, other in combinations(things, 2):
        assert not one.colliderect(other)


def block(window):
    state = window.hand.state
    idle = state.progress.turns_left(state.position) - 3
    window.hand.state = state._replace(progress=state.progress._replace(idle_turns=idle))
    window.move((0, 0))
    window.until(lambda: not window.table.reporter.messages.busy, frame=1)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("text_size", [100, 140])
def test_nothing_overlaps_and_who_leads_is_written_at_full_size(open_window, language, text_size):
    window = open_window(language=language, text_size=text_size)
    try:
        for players in SEATS:
            position = build("home", players=len(players), hand1="KC", R1="2D")
            window.sit(position, players=players, target=300)
            assert_nothing_overlaps(window)
            block(window)
            assert_nothing_overlaps(window)
            pen, heading = window.app.pen, window.table.view.heading
            assert any(map(str.isdigit, heading)), "by how much somebody leads"
            fitted = dict(pen.written)[heading]
            assert fitted.whole and fitted.size >= pen.type_size(Type.CAPTION)
    finally:
        i18n.use("en")
