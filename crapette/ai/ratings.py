"""How strong each regular is, on the Elo scale."""

from crapette.ai import Level

# Measured under `home` by tests/benchmarks/regulars.py, with Easy fixed at 1200.
_RATINGS = {
    Level.BEGINNER: 980,
    Level.CASUAL: 1110,
    Level.EASY: 1200,
    Level.KEEN: 1295,
    Level.MEDIUM: 1365,
    Level.STRONG: 1445,
    Level.HARD: 1520,
    Level.MASTER: 1585,
}


def rating(level: Level) -> int:
    return _RATINGS[level]


def expected(lead: float) -> float:
    """The share of hands won by a player whose rating is higher by `lead`."""
    return 1 / (1 + 10 ** (-lead / 400))


def nearest(own: float) -> Level:
    """The regular who gives a player of this rating the most even game."""
    return min(Level, key=lambda level: abs(rating(level) - own))
