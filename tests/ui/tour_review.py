"""The leg of the tour that visits a review with a checked mistake, and its longest sentences."""

from crapette.coach.reasons import Aim, Explanation
from crapette.coach.review.consequence import Measure, When
from crapette.engine import Card, Resign, parse_action
from crapette.play.setup import Setup
from crapette.records import Record, RecordedHand
from crapette.ui.replay.opening import open_replay
from crapette.ui.review import review_words
from crapette.ui.review.figures import FiguresScreen
from crapette.ui.text.i18n import _

TOO_EAGER = "H2-F R1-H8 R1-H2 H1-H8 R1-H1 R1-H5 turn end"


def too_eager():
    """The King of clubs makes room for the reserve's card, and the opponent gains by it."""
    log = (*map(parse_action, TOO_EAGER.split()), Resign(0))
    return Record(Setup(), (RecordedHand("coach-fit-0", log),))


def _longest_answer(mistake):
    reasons = (Explanation(aim, Card.parse("QDa"), 12) for aim in Aim)
    measures = [Measure(when, loads) for when in When for loads in (True, False)]
    found = mistake.consequence._replace(guessed=True)
    mistakes = (
        mistake._replace(reason=reason, consequence=found._replace(measure=measure))
        for reason in reasons
        for measure in measures
    )
    return max(map(review_words.both_lines, mistakes), key=lambda both: len(both[1][1]))


def review(window):
    open_replay(window.app, too_eager(), review=True)
    screen = window.scene
    window.until(lambda: screen.finished)
    yield "a story and its lesson"
    window.push(_("Learn from the mistakes"))
    yield "a mistake"
    for play in window.scene.panel.mistake.decision.played:
        window.scene.request(play)
    window.wait(0.2)
    yield "a try"
    window.push(_("Show the answer"))
    yield "a consequence"
    panel = window.scene.panel
    words = _longest_answer(panel.mistake)
    (panel.played.label, panel.played.detail), (panel.better.label, panel.better.detail) = words
    yield "the longest answer"
    window.key("escape")
    yield "a tile with its answer"
    for tile in screen.tiles:
        if not tile.moment.mistake:
            tile.press()
            yield tile.label
            window.key("escape")
    scores = ([0.8] * 40, [0.9] * 40)
    window.app.open(FiguresScreen(window.app, screen.setup, screen.review._replace(scores=scores)))
    yield "figures"
