"""The leg of the tour that visits the puzzles."""

from crapette.coach.puzzles.collection import collection
from crapette.coach.puzzles.puzzle import Goal, Grade, Puzzle
from crapette.engine import parse_action
from crapette.ui.puzzles.opening import open_next
from crapette.ui.text.i18n import _
from tests.positions import build


def puzzles(window):
    window.push(_("Puzzles"))
    for widget in window.scene.widgets:
        window.scene.move_focus(widget)
        yield widget.label
    window.push(_("Daily puzzle"))
    yield "the daily puzzle"
    window.app.close()
    for puzzle in {(one.goal, one.position.rules): one for one in collection()}.values():
        open_next(window.app, [puzzle])
        yield from _stages(window, puzzle, f"{puzzle.goal}, {puzzle.position.rules.name}")
        window.app.close()
    position = build("modern", W2="6D", H1="7D", H5="8S")
    open_next(window.app, [Puzzle(Goal.LOAD, position, (parse_action("H1-W2"),), Grade.EASY)])
    window.play("H1-H5")
    yield "a dead end"
    window.app.close()
    position = build("home", R1="9C", H1="KS", H2="QH", H3="KC")
    answer = tuple(map(parse_action, ("H2-H1", "R1-H2")))
    open_next(window.app, [Puzzle(Goal.RESERVE, position, answer, Grade.EASY, id="made")])
    window.play("H2-H3", "H3-H1", "R1-H2")
    yield "two stars"


def _stages(window, puzzle, name):
    source = window.scene.source
    yield name
    if puzzle.goal is Goal.TOUCH:
        source.watch()
        source.update(9)
        yield f"{name}, watching"
        for _play in puzzle.turn:
            source.update(9)
        window.key("q")
    for hint in range(2):
        window.key("h")
        yield f"{name}, hint {hint}"
    for move in puzzle.answer:
        source.request(move)
    yield f"{name}, solved"
    source.show_answer()
    yield f"{name}, answer"
    for _move in puzzle.answer:
        source.next_of_answer()
    yield f"{name}, answered"
