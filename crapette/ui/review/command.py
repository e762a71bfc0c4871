"""`crapette review`: what the window would show to one seat, as JSON. It opens no window."""

from dataclasses import replace
from typing import Any

from crapette.coach.review.decisions import Mistake
from crapette.coach.review.report import review
from crapette.engine import InvalidInputError
from crapette.play.setup import Setup
from crapette.records import Record
from crapette.ui.review import review_words, story_words
from crapette.ui.text import advice

_PLACES = 4


def review_as_json(record: Record, seat: int) -> dict[str, Any]:
    """The review of the record's last hand. Seats count from 0 here."""
    players, hand = record.setup.players, record.hands[-1]
    if not 0 <= seat < len(players):
        raise InvalidInputError(
            f"there is no seat {seat + 1}: this record has {len(players)} seats"
        )
    whole, setup = review(hand.deal(record.setup), hand.log, [seat]), _seen_from(record.setup, seat)
    story, points = whole.story, whole.timeline.points
    chances = {done: [round(chance, _PLACES) for chance in each] for done, each in points}
    chances.setdefault(len(hand.log), chances[points[-1].done])
    return {
        "story": story_words.sentences(setup, story, whole),
        "chances": [[done, *each] for done, each in chances.items()],
        "moments": [
            {
                "from": moment.start,
                "to": moment.end,
                "title": story_words.title(setup, moment),
                "text": story_words.sentence(setup, moment, story.timeline),
            }
            for moment in story.moments
        ],
        "mistakes": [
            _mistake(moment.mistake)
            for moment in story.moments
            if moment.mistake and moment.seat == seat
        ],
    }


def _seen_from(setup: Setup, seat: int) -> Setup:
    """The set-up in which this seat is the one person at the screen, and so is called "you"."""
    players = (
        replace(one, level=None) if n == seat else one for n, one in enumerate(setup.players)
    )
    return replace(setup, players=tuple(players), online_seat=seat)


def _mistake(mistake: Mistake) -> dict[str, Any]:
    (_, played), (_, better) = review_words.both_lines(mistake)
    return {
        "at": mistake.decision.done,
        "cost": round(mistake.cost, _PLACES),
        "played": [str(play) for play in mistake.decision.played],
        "better": [str(play) for play in mistake.better],
        "skip": mistake.is_skip,
        "nudge": advice.nudge(mistake.reason),
        "after_played": played,
        "answer": better,
    }
