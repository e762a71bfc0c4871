"""Checks that each drawn hand at a seat follows from the last, so that none can be dealt again."""

from msgspec.structs import replace

from crapette.online.client.memory import Memory, SeatNote, read_note, write_note
from crapette.online.client.updates import Seated
from crapette.play.game import Game


class HandOrder:
    """What cannot be true raises. False means that some play is missing from the note."""

    def __init__(self, memory: Memory, table: Seated) -> None:
        self._memory, self._name = memory, f"seat {table.seat + 1} {table.code}"

    def may_open(self, seal: str) -> bool:
        note = self._note
        unfinished = note.seal and note.totals is None
        return seal == note.seal or (note.opening in ("", seal) and not unfinished)

    def open(self, seal: str) -> None:
        if seal != self._note.seal:
            write_note(self._memory, self._name, replace(self._note, opening=seal))

    def may_deal(self, game: str, known: Game) -> bool:
        """`game` is the server's name for the match."""
        note, number = self._note, known.hand_number
        if note.seal in ("", known.commitment):
            return True
        if game != note.game:
            return note.over and number == 1
        if number <= note.hand:
            raise ValueError("the server has dealt again in the middle of a hand")
        if number > note.hand + 1 or note.totals is None:
            return False
        if known.setup.match(known.earlier).totals != note.totals:
            raise ValueError("the server has changed the score")
        return True

    def deal(self, game: str, known: Game) -> None:
        if known.commitment != self._note.seal:
            write_note(
                self._memory, self._name, SeatNote(1, game, known.hand_number, known.commitment)
            )
        self.follow(known)

    def follow(self, known: Game) -> None:
        if known.hand.result and (note := self._note).seal == known.commitment:
            ended = replace(note, totals=known.match.totals, over=known.over)
            write_note(self._memory, self._name, ended)

    @property
    def _note(self) -> SeatNote:
        return read_note(self._memory, self._name, SeatNote)
