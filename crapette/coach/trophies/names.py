"""Every trophy, in its order on the shelf."""

from enum import StrEnum, auto

ON_A_SHELF = 7


class Trophy(StrEnum):
    """The values are stored in the database, so they must not change."""

    FIRST_WIN = auto()
    RESERVE_GONE = auto()
    CROWNED = auto()
    PROVED_TOUCH = auto()
    ON_THE_COUNT = auto()
    GOOD_COMPANY = auto()
    EMPTY_HOUSES = auto()

    MATCH_WON = auto()
    HEAVY_LOAD = auto()
    CASCADE = auto()
    FAULTLESS = auto()
    GRAND_FINALE = auto()
    WINNING_RUN = auto()
    BEAT_HARD = auto()

    CLEAN_SWEEP = auto()
    COMEBACK = auto()
    BY_A_WHISKER = auto()
    TRAVELLER = auto()
    BEAT_MASTER = auto()
    WHOLE_CLUB = auto()
    CENTURY = auto()

    @property
    def shelf(self) -> int:
        """0 for the bronze trophies, 1 for the silver and 2 for the gold."""
        return list(Trophy).index(self) // ON_A_SHELF
