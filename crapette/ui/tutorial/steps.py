"""What a lesson is made of: a prepared position, and steps."""

from typing import NamedTuple

from crapette.engine import Position


class LessonStep(NamedTuple):
    topic: str
    says: str
    task: str = ""
    action: str = ""
    """What the learner must do, in the engine's notation; empty for a step that is only read."""
    computer: str = ""
    """What the computer does as the step begins."""

    @property
    def spoken(self) -> str:
        return f"{self.topic}. {self.says} {self.task}"


class Lesson(NamedTuple):
    position: Position
    steps: list[LessonStep]
