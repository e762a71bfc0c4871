"""Checks that each habit pays at its lesson's own tables, whatever lies face down.

`python -m tests.benchmarks.habits.lessons`
"""

from crapette.coach.habits.examples import examples
from crapette.coach.habits.habit import habits_for
from crapette.coach.lines import ends_line
from crapette.engine import RULE_SETS, parse_action
from tests.benchmarks.habits.__main__ import RULES, Mean
from tests.benchmarks.habits.playing_on import gain

TRIALS = 60


def first_line(position, text):
    """As the review would cut it: up to the next card that turns up, or the end of the turn."""
    plays = tuple(map(parse_action, text.split()))
    for length, play in enumerate(plays, start=1):
        if ends_line(position, play):
            return plays[:length]
        position = position.after(play)
    return plays


def points_gained(example, seeds):
    lines = [first_line(example.position, text) for text in (example.keeping, example.breaking)]
    return Mean.of([100 * gain(example.position, *lines, str(seed)) for seed in seeds])


def main():
    for rules in map(RULE_SETS.get, RULES):
        for habit in habits_for(rules):
            gains = (points_gained(one, range(TRIALS)) for one in examples(habit, rules))
            print(f"{rules.name:7} {habit:22}", *gains, flush=True)


if __name__ == "__main__":
    main()
