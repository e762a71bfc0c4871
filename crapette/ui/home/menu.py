"""The main menu: the game to go on with or to begin, and the other ways to play."""

from functools import partial

from pygame import Event, Rect, Surface

from crapette.ai import Level
from crapette.play import daily
from crapette.play.game import Game
from crapette.play.setup import Setup
from crapette.ui.app import App, routes
from crapette.ui.app.routes import Place
from crapette.ui.app.window import TITLE
from crapette.ui.art import portraits, theme
from crapette.ui.art.cup import cup
from crapette.ui.art.theme import Type
from crapette.ui.forms.dialog import draw_panel
from crapette.ui.forms.usual import make_usual_opponent
from crapette.ui.home import unfinished_games
from crapette.ui.home.face_off import draw_face_off
from crapette.ui.home.more import paste
from crapette.ui.table.miniature import SHAPE, Miniature
from crapette.ui.text import characters, naming, rivalry_words
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.widgets import emblems
from crapette.ui.widgets.copying import asks_paste
from crapette.ui.widgets.pen import Pen, split
from crapette.ui.widgets.scene import Scene
from crapette.ui.widgets.tile import Badge, Picture, Tile
from crapette.ui.widgets.widgets import Button, Widget

_WIDTH, _BAR, _GAP = 984, 58, 12
_STAGE, _TILES = 270, 166
_ON_THE_TILE = (Level.BEGINNER, Level.EASY, Level.MEDIUM, Level.HARD)


def quick_setup(app: App) -> Setup:
    return app.store.setups.usual().single_hand()


def quick_play(app: App) -> None:
    app.go(routes.Table(Game(quick_setup(app))))


class Menu(Scene):
    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app
        self.table: Miniature | None = None
        self._today, self._person = daily.today(), app.profile.id

    @property
    def busy(self) -> bool:
        return bool(self.table and self.table.due) or self._today != daily.today()

    def arrange(self, pen: Pen) -> None:
        app, games = self.app, unfinished_games.unfinished(self.app)
        self._today = daily.today()
        self._quick, self._news = quick_setup(app), app.rater.news
        if self._person != app.profile.id:
            self._person = app.profile.id
            app.rater.look(self._person)
        self._even = app.store.ratings.even_opponent(app.profile.id)
        mine = (game for game in games if game.setup.online or app.store.games.is_mine(game))
        self._saved = next(mine, None)
        # Where a server deals, the cards of a hand in play are not stored.
        if not self._saved or (self._saved.setup.online and not self._saved.setup.drawn):
            self.table = None
        elif not self.table or self.table.saved != self._saved:
            self.table = Miniature(app, self._saved)
        actions, tiles = self._actions(len(games)), self._tiles()
        strip, corner = self._strip(), self._corner()
        self._picture = _Picture(self, actions[0])
        self.widgets = [*actions, *tiles, *strip, *corner, self._picture]
        label = self.focus.label if self.focus else None
        self.focus = next((w for w in self.widgets if w.label == label), actions[0])
        self.hovered = None
        column = pen.window.move_to(w=pen.px(_WIDTH)).move_to(centerx=pen.window.centerx)
        self._place_bars(pen, column, strip, corner)
        # A window that is taller than the smallest gives its room to the tiles and the gaps.
        spare = min(pen.window.h - pen.px(theme.MIN_SIZE[1]), pen.px(120))
        whole = pen.px(_STAGE + _GAP + _TILES) + spare // 2
        stage = column.move_to(top=pen.window.centery - whole // 2, h=pen.px(_STAGE))
        self._place_stage(pen, stage, actions)
        row = column.move_to(h=pen.px(_TILES) + spare // 4).move_to(bottom=stage.top + whole)
        for tile, area in zip(tiles, split(row, len(tiles), pen.px(_GAP)), strict=True):
            tile.place(pen, area)
        self._picture_width = tiles[0].area.w - 2 * pen.px(Tile.margin) - 1
        tallest = max(sum(tile.text_heights(pen, tile.area.w)) for tile in tiles)
        for tile in tiles:
            tile.words_height = tallest

    def update(self, seconds: float) -> None:
        if self._today != daily.today() or self._news != self.app.rater.news:
            self.arrange(self.app.pen)
        if self.table and self.table.due:
            self.table.finish()
            if self.table.unreadable:
                self.arrange(self.app.pen)

    def handle(self, event: Event) -> None:
        if asks_paste(event):
            paste(self.app)
        else:
            super().handle(event)

    def draw(self, pen: Pen) -> None:
        pen.canvas.add(self.app.felt, (0, 0))
        for bar in self._bars:
            pen.canvas.shade(bar, theme.BAR_SHADE)
        title = pen.write(TITLE, self._title, Type.TITLE, theme.GOLD, "left")
        line = self._title.clip(self._title.move_to(left=title.right + pen.px(16)))
        about = _("Russian Bank, the patience for two")
        if pen.measure(about, Type.BODY)[0] <= line.w:
            pen.write(about, line.move(0, pen.px(3)), Type.BODY, theme.MUTED, "left")
        draw_panel(pen, self._panel)
        pen.write(self._terms(), self._heading, Type.LABEL, theme.MUTED)
        if game := self._saved:
            totals = game.totals if game.setup.is_match else ()
            draw_face_off(pen, self.app, self._players, game.setup, totals)
        else:
            draw_face_off(pen, self.app, self._players, self._quick)
        super().draw(pen)

    def spoken(self) -> str:
        return f"{TITLE}. {self.app.profile.name}".strip()

    def _terms(self) -> str:
        if self._saved:
            return unfinished_games.terms(self._saved)
        return f"{naming.rules_name(self._quick.rules)}  ·  {_('One hand')}"

    def _place_bars(
        self, pen: Pen, column: Rect, strip: list[Button], corner: list[Button]
    ) -> None:
        top = pen.window.move_to(h=pen.px(_BAR))
        self._bars = top, top.move_to(bottom=pen.window.bottom)
        head, foot = (pen.inset(bar.clip(column), 0, 7) for bar in self._bars)
        right = head.right
        for button in reversed(corner):
            wide = min(button.width(pen, 90), head.w // 2)
            button.area = head.move_to(w=wide).move_to(right=right)
            right = button.area.left - pen.px(8)
        self._title = top.move_to(left=head.left, w=right - head.left)
        _spread(pen, foot, strip)

    def _place_stage(self, pen: Pen, stage: Rect, actions: list[Button]) -> None:
        self._picture.area = stage.move_to(w=round(stage.h * SHAPE))
        left = self._picture.area.right + pen.px(_GAP)
        self._panel = stage.move_to(left=left, w=stage.right - left)
        inside = pen.inset(self._panel, 16, 14)
        tall = pen.measure(self._terms(), Type.LABEL, inside.w)[1]
        self._heading = inside.move_to(top=inside.top - pen.px(4), h=tall)
        row = inside.move_to(h=pen.px(56)).move_to(bottom=inside.bottom)
        top = self._heading.bottom + pen.px(4)
        self._players = inside.move_to(top=top, h=row.top - pen.px(8) - top)
        main, *others = actions
        main.area = row
        for other in others:
            other.area = row.move_to(w=other.width(pen)).move_to(right=row.right)
            main.area = row.move_to(w=other.area.left - pen.px(10) - row.left)

    def _actions(self, games: int) -> list[Button]:
        app, gold = self.app, partial(Button, tone="primary", style=Type.HEADING)
        others = Button(_("Other games"), partial(app.go, Place.SAVED_GAMES))
        if not self._saved:
            quick = gold(_("Quick Play"), partial(quick_play, app), hint=self._quick_hint())
            return [quick, *self._suggestion()]
        go_on = gold(_("Continue"), partial(unfinished_games.resume, app, self._saved))
        go_on.hint = unfinished_games.summary(self._saved)
        return [go_on, others] if games > 1 else [go_on]

    def _suggestion(self) -> list[Button]:
        """A button that seats the even opponent for Quick Play, unless they sit there already."""
        level, players = self._even, self._quick.players
        if not level or len(players) > 2 or players[1].level is level:
            return []

        def seat() -> None:
            make_usual_opponent(self.app, level)
            self.arrange(self.app.pen)

        label = _("Try {name}").format(name=characters.name(level))
        return [Button(label, seat, hint=rivalry_words.even_game(level))]

    def _tiles(self) -> list[Tile]:
        app, today = self.app, self._today
        days = app.store.challenges.streak(today).current
        streak = ngettext("Streak: {count} day", "Streak: {count} days", days).format(count=days)
        rating = app.store.ratings.of(app.profile.id)
        tiles = [
            Tile(
                _("Play the computer"),
                partial(app.go, Place.PLAY_COMPUTER),
                self._narrow(3, self._characters),
                rivalry_words.short_even_game(self._even) if self._even else "",
                _("Choose the rules, your opponents and the length of the match."),
            ),
            Tile(
                _("Play with a friend"),
                partial(app.go, Place.PLAY_FRIEND),
                self._narrow(1.8, self._friends),
                _("at this computer"),
                _("Two or three people at this screen."),
            ),
            Tile(
                _("Play online"),
                partial(app.go, routes.Online()),
                self._narrow(1.5, emblems.globe),
                hint=_("Play with somebody at another computer."),
            ),
            Tile(
                _("Daily challenge"),
                partial(app.go, Place.DAILY),
                partial(emblems.calendar_leaf, today.day),
                streak if days else "",
                _("The same cards for everyone today. Your first attempt counts."),
            ),
            Tile(
                _("The club"),
                partial(app.go, Place.CLUB),
                cup,
                _("Rating {rating}").format(rating=rating.points) if rating.is_known else "",
                _("Club evenings, the regulars, your rating and your trophies."),
            ),
        ]
        if self._saved:
            levels = [player.level for player in self._quick.players if player.level]
            against = _("against {name}").format(name=", ".join(map(characters.name, levels)))
            fan = self._narrow(1.8, partial(emblems.fan, look=app.deck.look))
            deal = partial(quick_play, app)
            tiles.insert(0, Tile(_("Quick Play"), deal, fan, against, self._quick_hint()))
        return tiles

    def _strip(self) -> list[Button]:
        """The buttons along the foot, for everything that is not a way to play."""
        places: list[tuple[str, routes.Route]] = [
            (_("Learn to play"), Place.LEARN),
            (_("Rules"), routes.Rules(self.app.store.setups.usual(), browse=True)),
            (_("Puzzles"), Place.PUZZLES),
            (_("History"), Place.HISTORY),
            (_("Settings"), Place.SETTINGS),
            (_("More"), Place.MORE),
        ]
        return [Button(label, partial(self.app.go, route), "quiet") for label, route in places]

    def _corner(self) -> list[Button]:
        app, me = self.app, self.app.profile
        person = Badge(
            me.name or _("Who is playing?"),
            partial(app.go, Place.PEOPLE),
            partial(portraits.person, me.picture),
            _("Change who is playing, or your name and picture."),
        )
        return [person, Button(_("Quit"), app.quit, "quiet")]

    def _quick_hint(self) -> str:
        setup = self._quick
        names = ", ".join(naming.player_title(setup, seat) for seat in setup.computers)
        hand = _("One hand against {name}.").format(name=names)
        return f"{hand} {naming.rules_name(setup.rules)}"

    def _narrow(self, shape: float, picture: Picture) -> Picture:
        """`shape` is its width over its height. A picture that is too wide gets drawn twice."""
        return lambda height: picture(min(height, int(self._picture_width / shape)))

    def _characters(self, side: int) -> Surface:
        faces = tuple(portraits.character(level, side) for level in _ON_THE_TILE)
        return emblems.group(faces, side * 2 // 3)

    def _friends(self, height: int) -> Surface:
        store = self.app.store
        mine = store.profile.picture
        other = next((p.picture for p in store.people.present() if p.picture != mine), mine + 1)
        side = min(height, self.app.pen.px(84))
        faces = portraits.person(mine, side), portraits.person(other, side)
        return emblems.group(faces, side * 4 // 5)


class _Picture(Widget):
    """The table as it was left, or else some cards. A click on it takes the main action."""

    def __init__(self, menu: Menu, main: Button) -> None:
        super().__init__("")
        self._menu, self._main, self.focusable = menu, main, False

    def click(self, at: tuple[int, int]) -> None:
        self._main.press()

    def draw(self, pen: Pen, lit: bool) -> None:
        if table := self._menu.table:
            table.draw(pen, self.area, lit)
        else:
            pen.centred(emblems.fan(self.area.h, self._menu.app.deck.look), self.area.center)


def _spread(pen: Pen, row: Rect, buttons: list[Button]) -> None:
    """Each button takes the width that its label needs, and an equal share of the rest."""
    gap, widths = pen.px(8), [button.width(pen) for button in buttons]
    extra, left = (row.w + gap - sum(widths)) // len(buttons) - gap, row.left
    for button, width in zip(buttons, widths, strict=True):
        button.area = row.move_to(left=left, w=width + extra)
        left = button.area.right + gap
