"""The hands that the coach's figures are measured on: played once, and kept in a folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from crapette.ai import Level, choose
from crapette.engine import Action, Hand, RuleSet, parse_action

EASY, MEDIUM, HARD = Level.EASY, Level.MEDIUM, Level.HARD
# The stronger a level, the longer its hands take, so the fewer it plays.
_TABLES = [(EASY, EASY), (EASY, MEDIUM), (MEDIUM, MEDIUM)] * 5
_TABLES += [(EASY, MEDIUM), (MEDIUM, MEDIUM), (EASY, HARD), (MEDIUM, HARD), (HARD, HARD)]


class Sample(NamedTuple):
    rules: str | RuleSet
    seed: str
    levels: tuple[Level, ...]
    log: tuple[Action, ...] = ()

    def deal(self) -> Hand:
        return Hand.deal(self.rules, self.seed, len(self.levels))

    def played(self) -> "Sample":
        hand = self.deal()
        while not hand.result:
            hand.push(choose(hand.view(), self.levels[hand.position.mover]))
        return self._replace(log=tuple(hand.log))


def samples(folder: Path, series: str, count: int, rules: Sequence[str]) -> Iterator[Sample]:
    """Each series has deals of its own."""
    (folder / series).mkdir(parents=True, exist_ok=True)
    for number in range(count):
        rounds, table = divmod(number // len(rules), len(_TABLES))
        levels = _TABLES[table][:: -1 if rounds % 2 else 1]
        sample = Sample(rules[number % len(rules)], f"coach-{series}-{number}", levels)
        kept = folder / series / "-".join([sample.rules, *levels, f"{number}.txt"])
        if not kept.exists():
            kept.write_text("\n".join(map(str, sample.played().log)))
        yield sample._replace(log=tuple(map(parse_action, kept.read_text().splitlines())))
