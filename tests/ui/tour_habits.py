"""The leg of the tour that visits the lessons in the habits."""

from crapette.coach.habits.habit import Habit
from crapette.ui.app import routes
from crapette.ui.text.i18n import _


def habits(window):
    window.push(_("Learn to play"))
    for widget in window.scene.widgets:
        window.scene.move_focus(widget)
        yield widget.label
    # The words of the other lessons are fitted in test_habits.py, without playing them.
    window.app.go(routes.HabitLesson(Habit.RESERVE_FIRST))
    yield "the habit"
    window.push(_("Next"))
    yield "the next step"
