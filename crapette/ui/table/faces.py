"""The portrait of whoever has a seat."""

from pygame import Surface

from crapette.play.setup import Player, Setup
from crapette.ui.app import App
from crapette.ui.art import portraits
from crapette.ui.art.portraits import Mood
from crapette.ui.text.legible import is_blank


def portrait_of(app: App, player: Player, side: int, mood: Mood = Mood.CALM) -> Surface:
    """Only a computer's portrait shows a mood."""
    if player.level:
        return portraits.character(player.level, side, mood)
    return portraits.person(app.store.picture_of(player.name), side)


def face_of(app: App, setup: Setup, seat: int, side: int, mood: Mood = Mood.CALM) -> Surface:
    player = setup.players[seat]
    if player.level or not is_blank(player.name):
        return portrait_of(app, player, side, mood)
    # The first person here without a name is whoever is playing, and the others differ from them.
    return portraits.person(app.profile.picture + seat - min(setup.here, default=0), side)
