"""A record as text."""

import textwrap
from collections.abc import Iterator

from crapette.engine import TURN, Action, Position, RuleSet
from crapette.engine.events import TouchFailed, TouchProved, TurnPassed
from crapette.play.seeds import seal
from crapette.play.setup import Setup
from crapette.records.record import (
    VERSION,
    Record,
    RecordedHand,
    card_shown,
    result_text,
)
from crapette.records.spelling import grouped, spell_name, spell_seed

# Leaves room for a few levels of quoting before a mail program wraps it.
_WIDTH = 66
_GLUE = "\xa0"
_REMARKS: dict[type, str] = {TouchProved: "{proved}", TouchFailed: "{failed}"}


def write_record(record: Record) -> str:
    """Raises `IllegalActionError` if a log is not one that the engine accepts."""
    lines = [_tag("Crapette", VERSION if record.setup.drawn else 1)]
    if record.date:
        lines.append(_tag("Date", record.date.isoformat()))
    lines += _setup(record.setup)
    for number, hand in enumerate(record.hands, start=1):
        lines += ["", _tag("Hand", number), *_hand(record.setup, hand)]
    return "\n".join([*lines, "", "[End]", ""])


def _setup(setup: Setup) -> Iterator[str]:
    yield from _rules(setup.rules)
    for seat, player in enumerate(setup.players, start=1):
        yield _tag(f"Player{seat}", *spell_name(player.name))
        if player.level:
            yield _tag(f"Computer{seat}", player.level.value)
    yield _tag("Target", setup.target)
    if setup.hands:
        yield _tag("Hands", setup.hands)
    yield _tag("ProofSeconds", setup.proof_seconds)
    switches = {"Strict": setup.strict, "LoseNextTurn": setup.lose_next_turn, "Slips": setup.slips}
    switches |= {"Alternate": setup.alternate, "Drawn": setup.drawn}
    yield from (_tag(name, "yes") for name, on in switches.items() if on)


def _rules(rules: RuleSet) -> Iterator[str]:
    fields = rules.to_json()
    if isinstance(fields, str):
        yield _tag("Rules", fields)
        return
    yield _tag("Rules", *spell_name(fields.pop("name")))
    for field, value in fields.items():
        word = ("yes" if value else "no") if isinstance(value, bool) else value
        yield _tag("Rule", f"{field} {word}")


def _hand(setup: Setup, recorded: RecordedHand) -> Iterator[str]:
    yield _tag("Seed", *spell_seed(recorded.seed))
    yield _tag("Commitment", grouped(seal(recorded.seed, setup.drawn)))
    if recorded.starter is not None:
        yield _tag("Starter", recorded.starter + 1)
    hand = recorded.deal(setup)
    turns: list[tuple[int, list[str]]] = [(1, [])]
    for action in recorded.log:
        before = hand.position
        events = hand.push(action)
        words = _action(before, action)
        remarks = [_REMARKS[type(event)] for event in events if type(event) in _REMARKS]
        turns[-1][1].append(_GLUE.join([*words.split(), *remarks]))
        if any(isinstance(event, TurnPassed) for event in events):
            turns.append((hand.state.turn.number + 1, []))
    for number, actions in turns:
        if actions:
            yield _wrapped(f"{number}. {', '.join(actions)}").replace(_GLUE, " ")
    yield _tag("Result", result_text(hand.result))


def _action(position: Position, action: Action) -> str:
    card = card_shown(position, action)
    if card is None:
        return str(action)
    face = str(card)[:2]
    return f"{action} {face}" if action is TURN else f"{face} {action}"


def _tag(name: str, value: object, code: str = "") -> str:
    return _wrapped(f'[{name} "{value}" {code}'.rstrip() + "]")


def _wrapped(line: str) -> str:
    return textwrap.fill(
        line, _WIDTH, subsequent_indent="   ", break_long_words=False, break_on_hyphens=False
    )
