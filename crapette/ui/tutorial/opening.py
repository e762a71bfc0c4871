"""Opens a course at the table."""

from crapette.coach.habits.habit import Habit
from crapette.ui.app import App
from crapette.ui.table.scene import TableScene
from crapette.ui.tutorial.contents import first_course
from crapette.ui.tutorial.habits import habit_course
from crapette.ui.tutorial.lesson import LessonSource
from crapette.ui.tutorial.panel import Coach
from crapette.ui.tutorial.steps import Course


def start_tutorial(app: App, number: int = 0) -> None:
    """Open a lesson in the usual rules of whoever is playing."""
    app.go_home(then=_table(app, first_course(app.store.setups.usual()), number))


def start_habit(app: App, habit: Habit) -> None:
    app.open(_table(app, habit_course(habit, app.store.setups.usual().rules), 0))


def _table(app: App, course: Course, number: int) -> TableScene:
    source = LessonSource(
        app, course, number, lambda other: app.replace(_table(app, course, other))
    )
    return TableScene(app, source, Coach(source))
