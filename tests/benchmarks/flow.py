"""Measures the work and the waiting in a hand: `python -m tests.benchmarks.flow [--brisk]`.

A new person makes Medium's choices with the mouse, against Medium, and presses the gold button of
whatever the table offers. The window runs on the test driver's clock, so a computer's thinking
takes no time. To measure an older commit, copy this file into its checkout.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS
from crapette.storage.settings import Settings
from tests.ui.driver import Driver

FRAME = 1 / 30
GESTURE = 1.5
"""Seconds that a person is taken to need for a click or a drag."""
OFFERS = ("Start", "Run on")
BRISK = {"auto_required": True, "auto_turn": True, "auto_end": True}


class Player(Driver):
    def __init__(self, home, **settings):
        self.gestures = 0
        super().__init__(home, **{"auto_end": Settings().auto_end} | settings)
        # Nothing here looks at the picture. Older commits draw it in `_draw`.
        self.app._compose = self.app._draw = lambda: None
        self.app.pen.canvas.paint = lambda surface: False
        self.app.reviewer.keep = lambda hand: None

    def start(self):
        """The person presses Start, like any other offer."""

    def press(self, where, button=1):
        self.gestures += 1
        super().press(where, button)

    def play_hand(self, rules, seed):
        self.sit(seed=seed, rules=RULE_SETS[rules])
        self.gestures = waited = 0
        while not self.hand.result:
            gold = [w.label for w in self.scene.widgets if getattr(w, "tone", "") == "primary"]
            if offered := [one for one in gold if one in OFFERS or self.scene is not self.table]:
                self.push(offered[0])
            elif self.table.view.my_move:
                # The pause before a gesture is counted with it.
                self.step(0.7)
                if self.table.view.my_move and self.scene is self.table:
                    self.perform(choose(self.hand.view(), Level.MEDIUM))
            else:
                self.step(FRAME)
                waited += FRAME
        return self.gestures, waited, waited + GESTURE * self.gestures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100)
    parser.add_argument("--rules", default="modern")
    parser.add_argument("--seed", default="flow")
    parser.add_argument("--brisk", action="store_true")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        player = Player(Path(home), **BRISK if chosen.brisk else {})
        hands = [player.play_hand(chosen.rules, f"{chosen.seed} {n}") for n in range(chosen.hands)]
        player.close()
    names = ("gestures", "seconds of waiting", "seconds in all")
    for name, figures in zip(names, zip(*hands, strict=True), strict=True):
        median, ninth = statistics.quantiles(figures, n=10)[4::4]
        print(f"{name}: median {median:.0f}, 90th percentile {ninth:.0f}, most {max(figures):.0f}")


if __name__ == "__main__":
    main()
