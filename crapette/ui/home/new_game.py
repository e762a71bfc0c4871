"""Setting up a game: who plays, the rules, its length and Touch."""

from dataclasses import replace
from functools import partial

from pygame import Surface

from crapette.ai import Level
from crapette.play.game import Game
from crapette.play.setup import MAX_NAME, Player, Setup
from crapette.storage.people import name_key
from crapette.ui.app import App, routes
from crapette.ui.art import portraits
from crapette.ui.forms.form import Line
from crapette.ui.forms.setup_form import SetupForm
from crapette.ui.table.faces import portrait_of
from crapette.ui.text import characters, naming, rivalry_words
from crapette.ui.text.i18n import _
from crapette.ui.text.legible import is_blank
from crapette.ui.widgets.choices import PictureChoice, Switch
from crapette.ui.widgets.field import Field
from crapette.ui.widgets.widgets import Button, Widget

AGAINST_COMPUTER, WITH_FRIEND = "computer", "friend"
_COMPUTERS = [Player(level=level) for level in Level]
_SOMEBODY = Player()
_MOST_PEOPLE = 6
"""The most people whose pictures are offered. Any other name can be typed."""


class NewGameScreen(SetupForm):
    """The first seat is for whoever is playing."""

    def __init__(self, app: App, mode: str) -> None:
        usual = app.store.setups.usual()
        if mode == WITH_FRIEND:
            usual = app.store.setups.last(mode) or replace(
                usual, players=(_SOMEBODY, _SOMEBODY)
            ).changed_from(usual)
        super().__init__(app, usual)
        self.mode = mode
        self._household = [Player(one.name) for one in app.store.people.present() if one.name]
        self._take_first_seat()
        self.unfolded = len(self.setup.players) == 3
        self._typed = {
            seat for seat in self.setup.people if self.setup.players[seat] not in self._household
        }
        """The seats whose name is typed, not chosen."""
        self._shown, self._slips_chosen = self.setup, False

    def title(self) -> str:
        return _("Play the computer") if self.mode == AGAINST_COMPUTER else _("Play with a friend")

    def rows(self) -> list[Line]:
        setup = self.setup
        three = len(setup.players) == 3
        count = self._players_rows(Player(level=Level.MEDIUM), _("Three players use three packs."))
        rows: list[Line] = [*self._seat_rows(1), self._rules_row(), *self._length_rows()]
        rare: list[Line] = [*count, *(self._seat_rows(2) if three else ())]
        if setup.computers:
            rows.append(self._slips_row())
        return [*rows, *self.folded([*rare, *self._alternation_rows(), *self._touch_rows()])]

    def footer(self) -> list[Widget]:
        return [
            Button(_("Find my rules"), self._find_rules),
            Button(_("Deal"), self._deal, "primary"),
        ]

    def escape(self) -> None:
        self._remember()
        super().escape()

    def _take_first_seat(self) -> None:
        me, (first, *others) = Player(self.app.profile.name), self.setup.players
        if me.name:
            others = [first if _same(other, me) else other for other in others]
            self.setup = replace(self.setup, players=(me, *others))

    def _seat_rows(self, seat: int) -> list[Line]:
        players = self.setup.players
        others = [*players[:seat], *players[seat + 1 :]]
        people = [one for one in self._household if not any(_same(one, o) for o in others)]
        del people[_MOST_PEOPLE:]
        if seat == 2:
            offered, label = [*_COMPUTERS, *people, _SOMEBODY], _("Third player")
        elif self.mode == WITH_FRIEND:
            offered, label = [*people, _SOMEBODY], _("Opponent")
        else:
            offered, label = _COMPUTERS, _("Opponent")
        player = players[seat]
        typed = not player.level and (seat in self._typed or player not in offered)
        chosen = _SOMEBODY if typed else player
        options = [(one, _title(one)) for one in dict.fromkeys([*offered, chosen])]
        hint = characters.manner(player.level) if player.level else ""
        if player.level and (even := self.app.store.ratings.even_opponent(self.app.profile.id)):
            hint += f" {rivalry_words.even_game(even)}"
        change = partial(self._seat, seat)
        rows: list[Line] = []
        if len(options) > 1:
            rows.append(PictureChoice(label, options, chosen, change, self._face, hint, 68))
        if typed:
            unnamed = [0] if seat == 1 and not self.app.profile.name else []
            rows.append([self._name_row(each) for each in (*unnamed, seat)])
        return rows

    def _face(self, player: Player, side: int) -> Surface:
        if player == _SOMEBODY:
            return portraits.stranger(side)
        return portrait_of(self.app, player, side)

    def _name_row(self, seat: int) -> Field:
        label = _("Name of player {number}").format(number=seat + 1)
        name, nameless = self.setup.players[seat].name, naming.person_name("", seat + 1)
        return Field(label, name, lambda name: self._put(seat, Player(name)), MAX_NAME, nameless)

    def _slips_row(self) -> Widget:
        hint = _("It overlooks a card now and then, so that you can call Touch.")
        if self.setup.slips and self.setup.lose_next_turn:
            hint += f" {_('A failed call costs you a turn.')}"
        row = Switch(_("Computer slips"), self.setup.slips, self._set_slips, hint)
        row.enabled = not self.setup.strict
        return row

    def _set_slips(self, slips: bool) -> None:
        self.setup, self._slips_chosen = self.setup.with_slips(slips), True
        self.refresh()

    def refresh(self) -> None:
        if not self._slips_chosen:
            self.setup = self.setup.changed_from(self._shown)
        self._shown = self.setup
        super().refresh()

    def _put(self, seat: int, player: Player) -> None:
        players = self.setup.players
        self.setup = replace(self.setup, players=(*players[:seat], player, *players[seat + 1 :]))

    def _seat(self, seat: int, player: Player) -> None:
        self._typed = self._typed | {seat} if player == _SOMEBODY else self._typed - {seat}
        self._put(seat, player)
        self.refresh()

    def _remember(self) -> None:
        if self.mode == WITH_FRIEND:
            self.app.store.setups.remember(self.mode, self.setup)
        if self.mode == AGAINST_COMPUTER or len(self.setup.players) == 2:
            self.app.store.setups.remember_usual(self._as_usual())

    def _as_usual(self) -> Setup:
        """A game among people leaves the last opponents as they were, and their slips too."""
        if self.setup.computers:
            return self.setup
        usual, rules = self.app.store.setups.usual(), self.setup.rules
        kept = replace(self.setup, players=usual.players[: rules.max_players], slips=usual.slips)
        if usual.slips:
            kept = replace(kept, lose_next_turn=usual.lose_next_turn)
        return kept.changed_from(usual)

    def _deal(self) -> None:
        store = self.app.store
        # New names become people, so that next time they can be picked by their picture.
        for player in self.setup.players:
            if not is_blank(player.name) and not store.people.named(player.name):
                store.people.add(player.name)
        self._remember()
        self.app.go(routes.Table(Game(self.setup)))


def _same(one: Player, other: Player) -> bool:
    return bool(one.name) and name_key(one.name) == name_key(other.name)


def _title(player: Player) -> str:
    if player.level:
        return f"{characters.name(player.level)}\n{naming.level_name(player.level)}"
    return player.name or _("Somebody else")
