"""The lessons in the habits, and the screen that offers them."""

import pytest

from crapette.coach.habits.habit import Habit, habits_for, taught_under
from crapette.engine import END, RULE_SETS, parse_action
from crapette.play.setup import Setup
from crapette.ui.app import routes
from crapette.ui.table.scene import TableScene
from crapette.ui.text import habits, i18n
from crapette.ui.tutorial.habit_words import habit_words
from crapette.ui.tutorial.habits import habit_course
from crapette.ui.tutorial.screen import LearnScreen
from tests.ui.driver import QUICK
from tests.ui.test_keyboard import enter, make

pytestmark = pytest.mark.usefixtures("unpainted")


@pytest.fixture
def window(open_window):
    return open_window(**QUICK)


def obey(window, by_keys=False):
    """Do what the step on screen asks, and wait for the next."""
    table = window.scene
    source, step = table.source, table.source.step
    now = source.number, source.place
    if step.is_read:
        window.key("return") if by_keys else window.push(source.onward_label)
    elif step.action:
        make(window, parse_action(step.action)) if by_keys else window.play(step.action)
    window.until(
        lambda: window.scene is not table or (source.number, source.place) != now, 20, frame=0.25
    )
    window.step()


def obey_until(window, words, by_keys=False):
    while words not in window.text:
        obey(window, by_keys)


def reach_question(window, habit):
    window.app.go(routes.HabitLesson(habit))
    window.step()
    obey_until(window, "Now you choose")


@pytest.mark.parametrize(("number", "habit"), list(enumerate(Habit)))
def test_a_lesson_shows_both_ways_and_is_ticked(window, number, habit):
    rules = taught_under(habit, RULE_SETS["modern"])
    by_keys, title, words = number % 2, habits.title(habit), habit_words(habit, rules)
    for label in ("Learn to play", title):
        enter(window, label) if by_keys else window.push(label)
    assert ("unlike in your own games" in window.text) == (rules.name != "modern")
    obey_until(window, habits.advice(habit), by_keys)
    assert title in window.text
    start = window.hand.position
    obey_until(window, words.harm, by_keys)
    obey(window, by_keys)
    assert window.hand.position == start
    for said in (words.gain, words.question):
        obey_until(window, said, by_keys)
    assert window.store.lessons.finished() == set()
    obey_until(window, "times in ten hands", by_keys)
    assert window.widget("Done")
    obey(window, by_keys)
    assert isinstance(window.scene, LearnScreen)
    assert window.store.lessons.finished() == {habit}
    assert window.widget(title).describe() == f"{title}, finished"
    assert window.store.history.latest(9) == window.store.games.unfinished() == []


def test_a_wrong_answer_is_played_out_and_the_question_comes_again(window):
    reach_question(window, Habit.BLOCK_THEIR_RESERVE)
    start = window.hand.position
    assert window.table.view.pointed is None
    window.play("H1-W2")
    obey_until(window, "played its 7 there")
    assert window.top("H1") == "7C"
    assert window.store.lessons.finished() == set()
    assert window.widget("Try again")
    assert window.widget("Touch!").tone == "plain"
    obey(window)
    assert window.hand.position == start
    assert window.table.view.pointed is None
    window.play("H2-W2")
    assert "Well chosen" in window.text


def test_another_play_is_refused_and_a_hint_marks_the_answer(window):
    reach_question(window, Habit.BLOCK_THEIR_RESERVE)
    window.perform(END)
    assert "take a hint" in window.text
    assert window.log == []
    window.key("down")
    assert "9 of spades" not in window.text + window.scene.spoken()
    window.push("Hint")
    assert str(window.table.view.pointed) == "H2-W2"
    assert "Drag the 9 of spades" in window.text


def test_a_listener_hears_the_piles_and_then_the_outcome(window, monkeypatch):
    heard = []
    monkeypatch.setattr(window.app, "speak", lambda words, **_how: heard.append(words))
    window.app.go(routes.HabitLesson(Habit.LOAD_WITH_CARE))
    window.step()
    obey_until(window, "came straight back")
    window.step()
    said = " ".join(heard)
    order = ["Try the reserve", "from House 1 (You) to Reserve", "from Reserve", "straight back"]
    places = [said.index(words) for words in order]
    assert places == sorted(places)
    assert said.count("Try the reserve") == 1


def test_the_route_comes_back_to_the_screen_that_asked(window):
    window.push("Statistics")
    asked = window.scene
    reach_question(window, Habit.PLAY_ON)
    window.key("escape")
    window.push("Leave")
    assert window.scene is asked


@pytest.mark.parametrize("name", ["modern", "french"])
def test_the_next_lesson_is_the_first_unfinished_one_for_my_rules(window, name):
    window.store.setups.remember_usual(Setup(rules=RULE_SETS[name]))
    window.push("Learn to play")
    assert "Next lesson: The basics" in window.text
    window.key("escape")
    first, second, *_rest = habits_for(RULE_SETS[name])
    window.store.lessons.finish(first)
    window.push("Learn to play")
    window.key("return")
    assert isinstance(window.scene, TableScene)
    assert habits.advice(second) in window.text


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_no_step_shrinks_at_the_largest_text(open_window, language):
    window = open_window(language=language, text_size=140, **QUICK)
    window.app.go(routes.HabitLesson(Habit.PLAY_ON))
    table = window.scene
    courses = [
        habit_course(habit, RULE_SETS[name]) for habit in Habit for name in ("modern", "home")
    ]
    lessons = [lesson for course in courses for lesson in course.lessons]
    for step in {step for lesson in lessons for step in (*lesson.steps, *lesson.wrong_steps)}:
        table.source.lessons[0].steps[0] = step._replace(action=step.action and "end")
        table.follow()
        table.draw(window.app.pen)
        assert dict(window.app.pen.written)[step.says].size == 24, step.says
        assert all(fitted.whole for _words, fitted in window.app.pen.written), step
