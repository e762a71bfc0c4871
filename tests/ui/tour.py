"""Visits every screen, in whatever language the window speaks.

`for stop in tour(window)` gives a name for each stop while it is on screen. To add a screen,
write a leg that starts at the menu and yields at each thing to look at, and list it in `LEGS`.
"""

import re
from dataclasses import replace
from pathlib import Path

import pygame

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS, Card, Ending, Reason, Refusal, Resign, Suit, Touch, WasteTop
from crapette.play import finder
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.records.rule_text import write_rules
from crapette.storage.notices import Notice, Trouble
from crapette.storage.online_tables import OnlineTable
from crapette.ui.app import routes
from crapette.ui.app.notices import notice_words
from crapette.ui.forms.form import Form
from crapette.ui.game import questions
from crapette.ui.game.counting import Counting
from crapette.ui.game.result import ResultScreen
from crapette.ui.home.crash import CrashScreen
from crapette.ui.home.first_run import welcome
from crapette.ui.rulebook.screen import RulesScreen
from crapette.ui.table.source import Command
from crapette.ui.text.i18n import _
from crapette.ui.text.refusal_words import why_not
from crapette.ui.widgets.choices import Choice, Stepper
from tests.positions import build
from tests.ui import (
    tour_club,
    tour_codes,
    tour_habits,
    tour_online,
    tour_puzzles,
    tour_regulars,
    tour_review,
    tour_shelf,
)
from tests.ui.driver import HARD, MEDIUM, pile
from tests.ui.test_blocked import STUCK

PEOPLE = tuple(map(Player, ["Marie-Madeleine Roux", "Wolfgang Maximilian", "João da Conceição"]))
ALONE = (Player(), MEDIUM, HARD)
PATH = Path("/home/marie-madeleine/.local/share/crapette/games-damaged-2030-12-31.sqlite")
JARGON = re.compile(
    r"\b(seeds?|commitments?|hash(es)?|sha-256|graines?|empreintes?|prüfsummen?|sementes?)\b"
    r"|([0-9a-f]{4} ?){3}",
    re.IGNORECASE,
)
"""What only the details of a deal's seal may show."""


def tour(window):
    for leg in LEGS:
        window.app.go_home()
        window.step()
        for stop in leg(window):
            window.step()
            yield f"{leg.__name__}: {stop}"


def every_row(window, name):
    """The screen with each of its hints, and with each value that a choice offers."""
    scene = window.scene
    yield name
    if isinstance(scene, Form):
        yield from every_line(window, name)
        return
    for widget in scene.widgets:
        if widget.hint:
            scene.hovered = widget
            yield f"{name}, hint for {widget.label}"
    scene.hovered = None
    # Shown and not chosen, so that the settings stay as they are.
    chosen = {widget: widget.chosen for widget in scene.widgets if isinstance(widget, Choice)}
    for number in range(max((len(choice.options) for choice in chosen), default=0)):
        for choice in chosen:
            choice.chosen = number % len(choice.options)
        yield f"{name}, values {number}"
    for choice, number in chosen.items():
        choice.chosen = number


def every_line(window, name):
    """A form from top to bottom, with its rare options, and the longest value of each stepper."""
    if any(widget.label == _("More options") for widget in window.scene.widgets):
        window.push(_("More options"))
    window.post(pygame.MOUSEWHEEL, y=99)
    for page in range(20):
        steppers = {one: one.chosen for one in window.scene.widgets if isinstance(one, Stepper)}
        for one in steppers:
            one.chosen = max(range(len(one.options)), key=lambda n, o=one.options: len(o[n][1]))
        yield f"{name}, page {page}"
        for one, number in steppers.items():
            one.chosen = number
        if not window.scene.widgets[-1].enabled:
            return
        window.key("page down")


def menu(window):
    yield from every_row(window, "menu")
    for label in (_("Settings"), _("More"), _("Keys")):
        window.push(label)
        yield from every_row(window, label)
        window.key("escape")
    window.app.go_home()
    for label in (_("Settings"), _("About")):
        window.push(label)
    yield from every_row(window, "about")
    window.key("escape")
    window.push(_("A copy of everything"))
    yield from every_row(window, "a copy")


def first_run(window):
    window.store.change_settings(tutorial_offered=False)
    welcome(window.app)
    for question in ("reading", "name"):
        yield from every_row(window, question)
        window.push(_("Next"))
    for _rules, name in window.widget(_("Rules")).options:
        window.pick(_("Rules"), name)
        yield from every_row(window, name)
    window.push(_("Skip the questions"))


def people(window):
    window.push(window.app.profile.name or _("Who is playing?"))
    yield from every_row(window, "nobody yet")
    for person in PEOPLE[1:]:
        window.push(_("Add a person") if window.app.profile.name else _("Add your name"))
        window.push(_("Save"))
        yield from every_row(window, "no name")
        window.type(person.name)
        window.push(_("Save"))
    yield from every_row(window, "two people")
    window.push(_("Remove"))
    yield "remove"
    window.app.go_home()
    yield "menu"
    seat = OnlineTable(person=window.app.profile.id, code="table", server="here", clocked=True)
    window.store.online_tables.save(seat)
    window.app.go_home()
    yield "menu, with a seat online"
    window.store.online_tables.forget(seat)


def styles(window):
    window.push(_("Settings"))
    window.push(_("Style of play"))
    yield from every_row(window, "aids")
    window.sit(build("home", R1="QD", H1="KS"), players=(Player(), HARD), target=1000)
    for _style in range(2):
        window.key("t")
        yield "switched"
    window.app.open(questions.slips(window.app, print))
    yield "slips"
    window.sit(build("home"), players=PEOPLE[:2])
    window.play("turn", "end")
    window.key("u")
    yield "taking back"


def set_up(window):
    window.push(_("Play the computer"))
    yield from every_row(window, "against the computer")
    for _level in range(3):
        window.push(_("Opponent"))
        yield "an opponent"
    window.key("escape")
    window.push(_("Play with a friend"))
    window.pick(_("Players"), _("Three"))
    window.pick(_("Third player"), _("Somebody else"))
    window.pick(_("Rules"), _("Home rules"))
    window.pick(_("Length"), _("Several hands"))
    yield from every_row(window, "three people")
    for number in range(len(RULE_SETS)):
        window.push(_("Rules"))
        window.move((0, 0))
        yield f"rules {number}"


def family_rules(window):
    def edit():
        window.push(_("All rule sets"))
        window.push(_("Our Family’s Rules"))

    window.push(_("Play the computer"))
    edit()
    yield from every_row(window, "editor")
    window.pick(_("Houses each"), "8")
    yield "many houses"
    window.push(_("Save"))
    yield "saved"
    edit()
    window.push(_("Delete"))
    yield "delete"
    window.key("escape")
    window.key("escape")
    yield from every_row(window, "all rules")
    for label in (_("Our rules"), _("Send to a cousin")):
        window.push(label)
        yield label
    window.app.go_home()
    window.push(_("Play the computer"))
    window.pick(_("Rules"), _("Home rules"))
    edit()
    window.push(_("Save"))
    yield "replace"
    window.app.go(routes.Pasted(write_rules(replace(RULE_SETS["streit"], name="Opa", houses=5))))
    yield from every_row(window, "pasted")


def find_rules(window):
    window.push(_("Play the computer"))
    window.push(_("Find my rules"))
    for question in finder.QUESTIONS:
        yield question
        # Answers near the modern rules lead to every question.
        window.push(window.scene.widgets[question in ("waste", "taking", "packs", "load")].label)
    yield from every_row(window, "found")


EVERY_OPTION = replace(
    RULE_SETS["french"],
    name="Mamie",
    open_reserve=True,
    empty_house_needs_reserve=True,
    reserve_becomes_hand=True,
    waste_top=WasteTop.AFTER_RESERVE,
    dig=2,
    must_load=True,
    must_play_reserve=True,
    bonus=10,
    reserve_points=3,
)


def book(window):
    boussac = replace(RULE_SETS["boussac"], name="Mamie", waste_top=WasteTop.ANYWHERE)
    seen = set()
    for setup in (
        Setup(),
        Setup(rules=RULE_SETS["home"], players=ALONE, target=1000, slips=True, lose_next_turn=True),
        Setup(rules=boussac, strict=True),
        Setup(rules=RULE_SETS["streit"], hands=4, alternate=True),
        Setup(rules=EVERY_OPTION),
    ):
        screen = RulesScreen(window.app, setup, browse=not seen)
        window.app.go_home(then=screen)
        for number, sheet in enumerate(screen.sheets):
            captions = [panel.caption for panel in sheet.page.panels]
            words = (*captions, *(block.words for block in sheet.blocks))
            if words not in seen:
                seen.add(words)
                screen._go(number)
                yield f"{setup.rules.name} {number} {sheet.page.title}"


def tutorial(window):
    usual = window.store.setups.usual()
    window.store.setups.remember_usual(Setup(rules=EVERY_OPTION))
    window.app.go(routes.Place.LESSON)
    window.key("escape")
    yield "leave"
    window.key("escape")
    while not isinstance(window.scene, ResultScreen):
        table, coach = window.scene, window.scene.source
        window.until(lambda: not window.showing_proof, frame=0.5)
        lesson, place, action = coach.number, coach.place, coach.step.action
        yield f"lesson {lesson}, step {place}"
        if action.startswith("touch"):
            window.push(_("Touch!"))
        elif action:
            window.play(action)
        else:
            window.until(lambda: window.scene.panel.onward.enabled, frame=0.5)
            window.push(_("Next"))
        window.until(
            lambda t=table, p=place: window.scene is not t or t.source.place != p, frame=0.5
        )
    yield "result"
    window.store.setups.remember_usual(usual)


def refusals(window):
    window.sit(build("modern"))
    wanted = {"ranks": (11, 13), "suits": (Suit.DIAMONDS,), "card": Card.parse("AHb")}
    for reason in Reason:
        window.table.reporter.explain(
            why_not(Refusal(reason, **wanted)), window.table.board.card_area(pile("R1"))
        )
        window.step(0.25)
        yield reason.name


def touch(window):
    for players in (PEOPLE, PEOPLE[:2], (Player(), HARD)):
        position = build("home", players=len(players), R1="QD", F="JD")
        window.sit(position, players=players, target=1000, lose_next_turn=True, proof_seconds=120)
        yield f"{len(players)} seats, before"
        window.play("turn")
        if players[1].level:
            window.until(lambda: window.table.reporter.messages.news, frame=0.25)
            yield "called by the computer"
            window.until(lambda: window.showing_proof, frame=0.25)
            yield "proved by the computer"
            continue
        yield f"{len(players)} seats, turned"
        window.key("p")
        window.step(0.25)
        yield f"{len(players)} seats, proof"
        if len(players) == 3:
            window.play("R1-F")
        else:
            window.push(_("Give up"))
        yield f"{len(players)} seats, judged"


def blocked_and_resigning(window):
    for rules, players in (("boussac", PEOPLE[:2]), ("home", PEOPLE), ("modern", ALONE)):
        window.sit(build(rules, players=len(players)), players=players, target=1000)
        state, table = window.hand.state, window.table
        window.hand.state = state._replace(progress=state.progress._replace(idle_turns=12))
        window.move((0, 0))
        yield f"{rules}, blocked"
        for name, question in (
            ("count", questions.count(window.app, table.source.game, print)),
            ("run on", questions.run_on(window.app, print)),
            ("undo", questions.assisted_undo(window.app, print)),
        ):
            window.app.open(question)
            yield f"{rules}, {name}"
            window.key("escape")
        window.key("f1")
        yield f"{rules}, keys"
        window.key("escape")
        window.key("escape")
        yield f"{rules}, pause"
        for label in (_("Restart"), _("Sealed deal")):
            window.push(label)
            yield f"{rules}, {label}"
            window.key("escape")
        named = _("{name} resigns").format(name=players[0].name)
        window.push(named if players[0].name else _("Resign"))
        yield f"{rules}, resign"
        window.push(_("Resign"))
        window.until(lambda: isinstance(window.scene, ResultScreen), frame=0.5)
        yield f"{rules}, result"
        window.push(_("See the table"))
        yield f"{rules}, the table under the result"


def results(window):
    """Each ending, late in a long match and as its last hand."""
    for players, target in ((PEOPLE, 1000), (PEOPLE, 700), (PEOPLE[:2], 400), (ALONE[:2], 0)):
        game = Game(Setup(rules=RULE_SETS["home"], players=players, target=target))
        for number in range(8 if target else 0):
            game.push(Resign(number % 2))
            game.next_hand("tour")
        for _play in range(12):
            game.push(game.hand.legal[-1])
        window.app.go(routes.Table(game))
        window.key("escape")
        yield f"{target}, pause"
        window.push(_("Restart"))
        yield f"{target}, restart"
        window.push(_("Back to the table"))
        window.table.request(Resign(1))
        window.until(lambda: isinstance(window.scene, ResultScreen), frame=0.5)
        outcome = window.scene.outcome
        for ending in Ending:
            outcome.result = replace(outcome.result, ending=ending)
            outcome.counting = Counting(game.setup, outcome.result)
            outcome.counting.finish()
            window.scene.arrange(window.app.pen)
            yield f"{target}, {ending.name}"
        window.push(_("More"))
        yield from every_row(window, f"{target}, more")


def computers_turn(window):
    for slips in (False, True):
        window.sit(build(players=3, to_move=2), players=ALONE, slips=slips)
        yield f"slips {slips}"
    window.app.go(routes.Table(Game(Setup(players=(Player(), HARD), starter=1), "tour")))
    yield "waiting to start"
    speed = window.app.settings.speed
    for _speed in range(5):
        window.key("v")
        yield window.app.settings.speed
    window.app.change_settings(speed="step")
    window.sit(build(to_move=2, H1="KC 2H AH 7C", H2="8H", H3="KD AS"), players=ALONE[:2])
    window.until(lambda: Command.GO_ON in window.table.view.offers)
    yield "a step"
    window.app.change_settings(speed=speed)


def running_on(window):
    window.sit(build(**STUCK))
    state = window.hand.state
    window.hand.state = state._replace(progress=state.progress._replace(idle_turns=12))
    window.step()
    window.key("return")
    yield "running"
    window.key("x")
    yield "stopped"


def looking_back(window):
    for rules, players in (("home", PEOPLE), ("modern", ALONE[:2])):
        game = Game(Setup(rules=RULE_SETS[rules], players=players, lose_next_turn=True), "x")
        for _play in range(150):
            game.push(choose(game.hand.view(), Level.EASY))
        while game.actor or not game.between_turns:
            game.push(choose(game.hand.view(), Level.EASY))
        window.app.go(routes.Table(game))
        window.key("z")
        for _pile in range(len(players) + 1):
            yield f"{rules}, a pile"
            window.key("right")
        window.key("escape")
        window.key("a")
        for step in range(4):
            yield f"{rules}, again {step}"
            window.key("right")
        window.key("escape")
        game.push(Touch(0))
        window.key("l")
        while window.scene.rows.top.turn:
            yield f"{rules}, moves from {window.scene.rows.top}"
            window.push(_("Earlier moves"))
            window.push(_("Earlier moves"))


def saved_games(window):
    for players in (ALONE, PEOPLE):
        window.sit(players=players, target=1000)
    window.app.go_home()
    yield from every_row(window, "menu")
    window.push(_("Other games"))
    yield from every_row(window, "list")
    window.push(_("Discard"))
    yield "discard"


def hint(window):
    window.sit(build("home", R1="QD", H1="KS"), players=(Player(), HARD))
    window.push(_("Hint"))
    yield "asked"
    window.push(_("Hint"))
    yield "nudged"
    window.push(_("Hint"))
    yield "shown"


def seed_and_daily(window):
    window.push(_("Play a given deal"))
    yield from every_row(window, "seed")
    window.push(_("Deal"))
    yield "no seed"
    window.key("escape")
    window.push(_("Daily challenge"))
    yield from every_row(window, "daily")
    window.click(window.scene.play.area.center)
    window.table.request(Resign(0))
    window.until(lambda: isinstance(window.scene, ResultScreen), frame=0.5)
    yield "daily result"
    window.key("escape")
    window.push(_("Daily challenge"))
    yield from every_row(window, "daily played")
    window.push(_("Earlier"))
    yield "an earlier month"


def past_hands(window):
    game = Game(Setup(rules=RULE_SETS["home"], players=PEOPLE, target=1000), "tour")
    for _play in range(12):
        game.push(game.hand.legal[-1])
    game.push(Resign(0))
    window.store.games.save(game)
    window.push(_("History"))
    yield from every_row(window, "history")
    window.key("return")
    yield from every_row(window, "a past hand")
    for label in (_("Fair deal"), _("Export match")):
        window.push(label)
        yield from every_row(window, label)
        window.key("escape")
    window.push(_("Review"))
    yield "reviewing"
    window.until(lambda: window.scene.finished)
    yield from every_row(window, "review")
    for tile in window.scene.tiles:
        tile.press()
        yield f"a moment, {tile.number}"
        window.key("escape")
    window.key("escape")
    window.push(_("Replay"))
    yield from every_row(window, "replay")
    window.push(_("Take over"))
    yield from every_row(window, "take over")
    window.key("escape")
    for key in ("right", "end"):
        window.key(key)
        yield f"replay, {key}"


def figures(window):
    store = window.store
    for place in (routes.Place.HISTORY, routes.Place.STATISTICS):
        window.app.go(place)
        yield f"{place.name}, as it is"
        window.key("escape")
    for players in (ALONE, ALONE[:2]):
        game = Game(store.setups.under_my_name(Setup(players=players, target=150)))
        game.on_change = store.games.save
        game.push(Resign(0))
        while not game.over:
            game.next_hand()
            game.push(Resign(1))
    window.app.go(routes.Place.STATISTICS)
    for label in (_("Overview"), _("Opponents"), _("Matches"), _("Coach"), _("Change")):
        window.push(label)
        yield from every_row(window, label)
    window.app.go_home()
    window.app.go(routes.Place.HISTORY)
    window.key("return")
    yield from every_row(window, "a match")


def online_by_code(window):
    yield from tour_codes.by_code(window, every_row)


def online_lobby(window):
    yield from tour_online.lobby(window, every_row)


def troubles(window):
    for trouble in Trouble:
        notice = Notice(trouble, PATH, "No space left on device")
        window.app.notices.waiting[:] = [notice_words(notice)]
        yield trouble.name
    window.app.notices.waiting.clear()
    window.app.open(CrashScreen(window.app, PATH))
    yield "crash"


LEGS = (
    menu,
    first_run,
    styles,
    set_up,
    family_rules,
    find_rules,
    book,
    tutorial,
    tour_habits.habits,
    refusals,
    touch,
    blocked_and_resigning,
    results,
    computers_turn,
    running_on,
    looking_back,
    saved_games,
    hint,
    seed_and_daily,
    figures,
    past_hands,
    tour_review.review,
    online_lobby,
    online_by_code,
    tour_online.waiting,
    tour_online.table,
    tour_puzzles.puzzles,
    tour_shelf.shelf,
    troubles,
    people,
    tour_club.club,
    tour_regulars.regulars,
)
