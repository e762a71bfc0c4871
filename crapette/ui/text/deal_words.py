"""A deal's commitment and origin, and a daily challenge's result, in words."""

from datetime import date

from crapette.engine import Ending, Result
from crapette.play import daily
from crapette.play.game import Game
from crapette.play.seeds import Origin
from crapette.play.setup import printable
from crapette.play.verdict import Verdict
from crapette.storage.challenges import DailyAttempt
from crapette.storage.hands import FinishedHand
from crapette.ui.text import dates, evening_words, naming
from crapette.ui.text.i18n import _, ngettext

_LONGEST_SHOWN = 72


def heading(game: Game) -> str:
    """The rules and the hand's place in its match, for the table's top bar."""
    parts = [evening_words.deal_title(game.id) or naming.rules_name(game.setup.rules)]
    if game.setup.hands:
        counted = _("hand {number} of {hands}")
        parts.append(counted.format(number=game.hand_number, hands=game.setup.hands))
    elif game.setup.target:
        parts.append(_("hand {number}").format(number=game.hand_number))
        parts.append(_("to {points}").format(points=game.setup.target))
    if game.origin in (Origin.DAILY, Origin.PAST_DAILY):
        parts.append(_("daily"))
    if game.hand.assisted:
        parts.append(_("assisted"))
    elif game.origin is Origin.KNOWN:
        parts.append(_("practice"))
    return "  ·  ".join(parts)


def grouped(digits: str, size: int = 4) -> str:
    return " ".join(digits[start : start + size] for start in range(0, len(digits), size))


def shown_seed(seed: str, most: int = _LONGEST_SHOWN) -> str:
    return printable(seed if len(seed) <= most else f"{seed[: most - 1]}…")


def daily_title(day: date) -> str:
    return _("Daily challenge, {date}").format(date=dates.full(day))


def standing_note(hand: FinishedHand) -> str:
    """Why the hand is not an ordinary one, if it is not."""
    day = daily.day_of(hand.game_id)
    title = daily_title(day) if day else evening_words.deal_title(hand.game_id)
    notes = [f"{title}."] if title else []
    if hand.origin is Origin.KNOWN and not hand.assisted:
        repeat = not day and daily.day_of(hand.seed)
        notes.append(
            _("A repeat of a daily challenge, so it counts as practice.")
            if repeat
            else _("The deal was typed in or seen before, so it counts as practice.")
        )
    return " ".join(notes)


def outcome(attempt: DailyAttempt) -> str:
    return result_line(attempt.hand.result) if attempt.hand else _("Unfinished")


def result_line(result: Result) -> str:
    """A daily challenge's result, told from the person's seat."""
    points = ngettext("{count} point", "{count} points", result.points).format(count=result.points)
    verdict = Verdict.of(result.winner, 0)
    if verdict is Verdict.DRAWN:
        return _("Drawn")
    if result.ending is Ending.RESIGNED:
        return _("Resigned")
    said = _("Won by {points}") if verdict is Verdict.WON else _("Lost by {points}")
    return said.format(points=points)


def qualifiers(attempt: DailyAttempt) -> list[str]:
    marks = [_("assisted")] if attempt.assisted else []
    marks += [_("with aids")] if attempt.aided else []
    origins = {Origin.PAST_DAILY: [_("played later")], Origin.KNOWN: [_("seen before")]}
    return marks + origins.get(attempt.origin, [])


def against_par(attempt: DailyAttempt, par: Result | None) -> str:
    """How an attempt compares with the par. It is empty until both are played out."""
    if not (par and attempt.hand) or attempt.hand.result.ending is Ending.RESIGNED:
        return ""
    lead = daily.margin(attempt.hand.result) - daily.margin(par)
    points = ngettext("{count} point", "{count} points", abs(lead)).format(count=abs(lead))
    said = _("{points} better than par") if lead > 0 else _("{points} short of par")
    return said.format(points=points) if lead else _("Level with par")


def share_line(attempt: DailyAttempt, par: Result | None, streak: int) -> str:
    """A daily result to paste to friends. It gives away no card."""
    parts = [outcome(attempt), against_par(attempt, par), *qualifiers(attempt)]
    parts += [naming.rules_name(attempt.rules)] * (attempt.rules != daily.STANDARD)
    parts += [_("{count}-day streak").format(count=streak)] * (streak > 1)
    line = _("Crapette daily, {date}: {result}")
    return line.format(date=dates.full(attempt.day), result=" · ".join(filter(None, parts)))
