"""Opens a puzzle at the table, and the one after it."""

from collections.abc import Callable, Sequence
from functools import partial

from crapette.coach.puzzles.collection import collection
from crapette.coach.puzzles.order import Series, next_unsolved, of_the_day
from crapette.coach.puzzles.own import missed_goal, puzzle_from
from crapette.coach.puzzles.puzzle import Puzzle
from crapette.engine import RULE_SETS
from crapette.play import daily
from crapette.play.setup import Player, Setup
from crapette.storage.hands import UNREADABLE
from crapette.storage.reviews import OwnMistake
from crapette.ui.app import App
from crapette.ui.puzzles import puzzle_words
from crapette.ui.puzzles.panel import PuzzlePanel
from crapette.ui.puzzles.source import PuzzleSource
from crapette.ui.table.scene import TableScene
from crapette.ui.text import dates, naming
from crapette.ui.text.i18n import _

_LATEST_MISTAKES = 60


def open_next(app: App, puzzles: Sequence[Puzzle], after: int = -1) -> None:
    place = next_unsolved([one.id for one in puzzles], app.store.puzzles.progress().stars, after)
    puzzle = puzzles[place]
    app.store.puzzles.choose_series(*Series.of(puzzle))
    source = PuzzleSource(app, puzzle, _setup(app, puzzle), _heading(puzzle, puzzles))
    _open(source, partial(open_next, app, puzzles, place))


def todays_puzzle(app: App) -> Puzzle:
    shared = app.store.setups.usual().rules.take_from_every_house
    return of_the_day(daily.today(), collection(), shared_houses=shared)


def open_daily(app: App, then: Callable[[], None]) -> None:
    puzzle = todays_puzzle(app)
    rules = naming.rules_name(RULE_SETS[puzzle.position.rules.name])
    grade = puzzle_words.grade_name(Series.of(puzzle).grade)
    heading = "  ·  ".join((rules, _("Daily puzzle"), grade))
    _open(PuzzleSource(app, puzzle, _setup(app, puzzle), heading, of_the_day=True), then)


def own_mistakes(app: App) -> list[OwnMistake]:
    """The player's own mistakes that make a puzzle, the latest first."""
    latest = app.store.reviews.mistakes_of(app.profile.id, _LATEST_MISTAKES)
    return [one for one in latest if missed_goal(one.kept.better, one.kept.played)]


def open_own(app: App, mistakes: Sequence[OwnMistake], after: int = -1) -> None:
    place = next_unsolved([one.id for one in mistakes], app.store.puzzles.progress().stars, after)
    hand, onward = mistakes[place].hand, partial(open_own, app, mistakes, place)
    try:
        puzzle = puzzle_from(mistakes[place].restored(), mistakes[place].id)
    except UNREADABLE:
        # Its hand is damaged, which the history says.
        if others := [one for one in mistakes if one.hand is not hand]:
            open_own(app, others)
        return
    rules, day = naming.rules_name(hand.setup.rules), dates.day_of(hand.finished_at)
    heading = "  ·  ".join((rules, _("Your own mistakes"), day, _place(place, mistakes)))
    _open(PuzzleSource(app, puzzle, hand.setup, heading), onward)


def _open(source: PuzzleSource, then: Callable[[], None]) -> None:
    app = source.app

    def onward() -> None:
        app.close()
        then()

    app.open(TableScene(app, source, PuzzlePanel(source, onward)))


def _setup(app: App, puzzle: Puzzle) -> Setup:
    opponent = Player(level=puzzle_words.opponent(Series.of(puzzle).grade))
    players = tuple(Player() if seat == puzzle.seat else opponent for seat in range(2))
    return app.store.setups.under_my_name(Setup(rules=puzzle.position.rules, players=players))


def _place(index: int, among: Sequence[object]) -> str:
    return _("{number} of {total}").format(number=index + 1, total=len(among))


def _heading(puzzle: Puzzle, puzzles: Sequence[Puzzle]) -> str:
    alike = [one for one in puzzles if one.goal is puzzle.goal]
    alike = [one for one in alike if Series.of(one) == Series.of(puzzle)]
    place = _place(alike.index(puzzle), alike)
    rules = naming.rules_name(RULE_SETS[puzzle.position.rules.name])
    grade = puzzle_words.grade_name(Series.of(puzzle).grade)
    return "  ·  ".join((rules, puzzle_words.title(puzzle.goal), grade, place))
