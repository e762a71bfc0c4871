"""Whether a player won, lost or drew. Everything that shows or counts wins asks here."""

from enum import IntEnum


class Verdict(IntEnum):
    """A player's outcome. Its numbers are stored in the database, so they must not change."""

    LOST = 0
    WON = 1
    DRAWN = 2

    @staticmethod
    def of(winner: int | None, seat: int) -> "Verdict":
        """A seat's verdict, from the winner of a hand or of a finished match.

        How the hand ended makes no difference: a stalemate is won on the count, and has no winner
        only when the lowest count is shared.
        """
        if winner is None:
            return Verdict.DRAWN
        return Verdict.WON if winner == seat else Verdict.LOST

    @property
    def word(self) -> str:
        """The name of its badge: "won", "lost" or "drawn"."""
        return self.name.lower()
