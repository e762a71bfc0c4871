"""What a course is made of: lessons, each with a prepared position and steps."""

from collections.abc import Sequence
from typing import NamedTuple

from crapette.engine import Position
from crapette.play.setup import Setup


class LessonStep(NamedTuple):
    topic: str
    says: str
    task: str = ""
    action: str = ""
    """What the learner must do, in the engine's notation; empty for a step that is only read."""
    computer: str = ""
    """What the computer does as the step begins."""
    watched: Sequence[str] = ()
    """The computer's plays, which are made slowly. The step ends by itself after the last."""

    @property
    def is_read(self) -> bool:
        """Whether it waits for Next."""
        return not (self.action or self.watched)

    @property
    def spoken(self) -> str:
        return f"{self.topic}. {self.says} {self.task}"


class Lesson(NamedTuple):
    position: Position
    steps: list[LessonStep]
    wrong_steps: Sequence[LessonStep] = ()
    """With these, the first step is a question, and its answer is not marked.

    They are followed if the learner takes their first action. Then the question is asked again.
    """


class Course(NamedTuple):
    name: str
    """It is stored under this once it is finished."""
    setup: Setup
    lessons: list[Lesson]
    heading: str = ""
