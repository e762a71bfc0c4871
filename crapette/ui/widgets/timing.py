"""Every duration, in seconds at normal speed, but those that the server shares: see play/pace."""

from crapette.play import pace

SPEEDS = {"step": 0.8, "slow": 0.65, "normal": 1.0, "fast": 1.7, "fastest": 3.0}
RUN_ON_SPEED = 9.0
RUN_ON_RATE = 150
"""The most plays that Run on makes in a second."""

MOVE = 0.23
LONG_MOVE = 0.42
FLIP = 0.24
DEAL_STEP = 0.04

# These say how long each kind of play stays on show before the next is made.
OWN_CARD = 0.6
LOADED_TEMPO = 0.45
REPLAY_STEP = 0.85
BEFORE_CATCH = pace.BEFORE_CATCH
REWIND = pace.REWIND
SHOW_MISSED = pace.SHOW_MISSED
SHOW_PROOF = pace.SHOW_PROOF
AGAIN_STEP = 1.3
PUZZLE_STEP = 1.8
AFTER_RUN_ON = 2.2
BEFORE_RESULT = 1.1

# The speed setting leaves the rest alone: the rules or a reader's eyes set them.
CHANCE_TO_CALL = pace.CHANCE_TO_CALL
DOUBLE_CLICK = 0.8  # Or the system's, if that is slower.
LONG_PRESS = 1.0
REST = 0.45
SECOND_CALL = 1.0
LATE_CLICK = 0.6
TICKING = 5
SHORT_OF_TIME = 15
FADE = 0.2
BANNER = 1.5
NOTICING = 2.0
REACTION = 3.0
COUNT_TERM = 0.6
WIN_FLOURISH = 2.8
BETWEEN_BURSTS = 0.8
RESIZE_SETTLES = 0.15
PLACE_SETTLES = 0.3
FRAME = 1 / 60
IDLE_NAP = 0.05
STAY_AWAKE = 0.5


def reading(sentence: str) -> float:
    return 2.0 + 0.05 * len(sentence)


def ease_out(part: float) -> float:
    return 1 - (1 - part) ** 3


def ease_in_out(part: float) -> float:
    return part * part * (3 - 2 * part)
