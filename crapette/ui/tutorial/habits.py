"""The course in one habit: break it, keep it at the same table, and choose alone at another."""

from collections.abc import Iterator
from itertools import groupby

from crapette.coach.habits.examples import Example, examples
from crapette.coach.habits.habit import Habit, habits_for, taught_under
from crapette.engine import END, TURN, Move, Position, RuleSet, parse_action
from crapette.engine.actions import Word
from crapette.play.setup import Setup
from crapette.ui.text import habits, naming
from crapette.ui.text.i18n import _
from crapette.ui.tutorial.habit_words import HabitWords, habit_words
from crapette.ui.tutorial.steps import Course, Lesson, LessonStep


def habit_course(habit: Habit, usual: RuleSet) -> Course:
    rules = taught_under(habit, usual)
    (shown, asked), words = examples(habit, rules), habit_words(habit, rules)
    table = shown.position
    breaking = [
        *([] if habit in habits_for(usual) else [_other_rules(rules)]),
        LessonStep(_("The habit"), f"{habits.advice(habit)} {_('See what happens otherwise.')}"),
        *_steps(table, shown.breaking, _("The tempting way"), words.temptation, words.harm),
    ]
    keeping = _steps(table, shown.keeping, _("The better way"), words.better, words.gain)
    lessons = [Lesson(table, breaking), Lesson(table, keeping), _question(habit, asked, words)]
    heading = naming.DOT.join((naming.rules_name(rules), habits.title(habit)))
    return Course(habit, Setup(rules=rules), lessons, heading)


def _other_rules(rules: RuleSet) -> LessonStep:
    if rules.take_from_every_house:
        says = _("In this lesson, unlike in your own games, you both take cards from every house.")
    else:
        says = _("In this lesson, unlike in your own games, each takes from their own houses only.")
    return LessonStep(_("Different rules"), says)


def _question(habit: Habit, example: Example, words: HabitWords) -> Lesson:
    table, on = example.position, _("Play on, and see what comes of it.")
    first, *right = _steps(table, example.keeping, _("Well chosen"), on, words.right)
    wrong = _steps(table, example.breaking, _("Not quite"), on, words.wrong)
    asking = first._replace(topic=_("Now you choose"), says=words.question)
    return Lesson(
        table, [asking, *right, LessonStep(_("What it is worth"), _worth(habit, table))], wrong
    )


def _worth(habit: Habit, table: Position) -> str:
    times, cost = habits_for(table.rules)[habit]
    return _(
        "This choice comes up about {times} times in ten hands. On average, each wrong one takes"
        " {percent} off your chance to win."
    ).format(times=round(10 * times), percent=naming.percent(cost))


def _steps(table: Position, line: str, topic: str, says: str, outcome: str) -> list[LessonStep]:
    """A step for each play of the learner's, one for the computer's turn, and one to read."""
    steps = []
    for mover, plays in groupby(_plays(table, line), key=lambda pair: pair[0].mover):
        if mover == table.mover:
            steps += [LessonStep(topic, says, _task(*pair), str(pair[1])) for pair in plays]
        else:
            watched = tuple(str(play) for _before, play in plays)
            steps.append(LessonStep(topic, _("Watch what the computer does."), watched=watched))
    return [*steps, LessonStep(topic, outcome)]


def _plays(table: Position, line: str) -> Iterator[tuple[Position, Move | Word]]:
    for play in map(parse_action, line.split()):
        assert isinstance(play, Move | Word)
        yield table, play
        table = table.after(play)


def _task(table: Position, play: Move | Word) -> str:
    if isinstance(play, Move):
        card = naming.card_name(table.cards(play.source)[-1])
        return _("Drag {card} to the ticked place.").format(card=card)
    return {TURN: _("Click your hand, the face-down pile."), END: _("Click End turn.")}[play]
