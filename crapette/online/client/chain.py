"""The player's own chain of links for one drawn hand, and what is checked before one is given.

A chain serves one history and no other. Its note says how far that has come, so whatever a server
shows later, at this table or another, must go on from there.
"""

import hashlib
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from crapette.engine import TIMEOUT, Action, Resign
from crapette.engine.actions import BySeat
from crapette.engine.drawing import LAST_LINK, Draws, earlier_link, opening_draws, seal_of
from crapette.online.client.guest_key import GuestKey
from crapette.online.client.memory import ChainNote, Memory, read_note, write_note
from crapette.online.client.updates import Seated
from crapette.online.messages import Step

GONE_BACK = "the server has gone back to an earlier point of the hand"


class OwnChain:
    """It comes from the player's key, the pledge and a salt, which the server keeps for us."""

    def __init__(self, key: GuestKey, memory: Memory, table: Seated, salt: str) -> None:
        self._memory, self._table = memory, table
        self._last = key.last_link(table.pledge or "", salt)
        self.contribution = self._link(0)
        self._name = f"chain {self.contribution}"
        self._drawn = opening_draws(table.rules, len(table.seats))
        self._steps, self._digest = 0, ""
        """The history that this client has followed, which may still be behind the note."""
        self._played_elsewhere = False
        """Whether the latest news held a link of ours that was not given from this folder."""

    @property
    def behind(self) -> bool:
        """Whether the note has steps that this client has yet to be shown again."""
        return not self.covered_by(())

    def covered_by(self, steps: Sequence[Step]) -> bool:
        """Whether these next steps reach as far as the note."""
        return self._steps + len(steps) >= self._note.steps

    def shows_play_elsewhere(self, steps: Sequence[Step]) -> bool:
        """Whether they hold a link of ours that this folder never gave. No server can forge one."""
        return self._drawn + sum(bool(step.links) for step in steps) > self._note.links

    def first_link(self, number: int, contributions: list[str]) -> str:
        """Given only once every chain is fixed, since it tells much about the opening."""
        self._check_opening(number, contributions)
        return self._give(number, seal=seal_of(contributions), terms=self._terms)

    def opening(self, links: tuple[str, ...], place: str) -> Draws:
        """`place` says which hand of which match this is."""
        draws = Draws(self._drawn, links)
        self._check_opening(draws.number, draws.links_of(0))
        self._digest = _hashed(place)
        return draws

    def check(self, steps: Sequence[Step], *, live: bool = False) -> bool:
        """Raise unless these steps may come next. False if the player's own cannot be vouched for.

        A folder that is older than the hand has no note of the player's latest moves. A link of
        ours that it never gave shows that this is so. Without one, there is no telling.
        """
        note, digest = self._note, self._digest
        noted = max(0, note.steps - self._steps)
        known, new = steps[:noted], steps[noted:]
        for step in known:
            digest = _after(digest, step)
        if not self.covered_by(steps):
            return True
        if note.digest not in ("", digest):
            raise ValueError("the server has changed the actions that it had confirmed")
        if new and note.drawing not in ("", str(new[0].action)) and not _resigns(new[0]):
            raise ValueError(f"a card was drawn for {note.drawing}, not for {new[0].action}")
        if self.shows_play_elsewhere(steps):
            return True
        own = [step for step in new if step.seat == self._table.seat and not _is_forfeit(step)]
        unasked = own[1:] if own and str(own[0].action) in (note.asked, note.drawing) else own
        # A call or an offer can be held at the server while the app starts again.
        if any(step.links or (live and not isinstance(step.action, BySeat)) for step in unasked):
            raise ValueError("the server has made a move in our name")
        return not unasked

    def follow(self, steps: Sequence[Step], seal: str) -> None:
        """Note steps that have passed `check`, and the rules."""
        note = self._note
        new = steps[max(0, note.steps - self._steps) :]
        for step in steps:
            self._digest = _after(self._digest, step)
        self._steps += len(steps)
        self._drawn += sum(bool(step.links) for step in steps)
        if steps or self._drawn > note.links:
            self._played_elsewhere = self._drawn > note.links
        if self._steps >= note.steps:
            self._change(
                seal=seal,
                terms=self._terms,
                links=max(note.links, self._drawn),
                steps=self._steps,
                digest=self._digest,
                asked="" if any(step.seat == self._table.seat for step in new) else note.asked,
                drawing="" if new else note.drawing,
            )

    def ask(self, action: Action) -> None:
        """The player's own action is being sent."""
        self._change(asked=str(action))

    def is_ours(self, action: Action) -> bool:
        """Whether the player chose this action, here or in a folder that had got further."""
        return self._played_elsewhere or str(action) in (self._note.asked, self._note.drawing)

    def next_link(self, drawing: Action | None = None) -> str:
        """With `drawing`, the server has begun the draw, and is held to that action."""
        note = self._note
        if (self._steps, self._digest) != (note.steps, note.digest):
            raise ValueError(GONE_BACK)
        if drawing and note.drawing not in ("", str(drawing)):
            raise ValueError(f"a card was drawn for {note.drawing}, not for {drawing}")
        return self._give(self._drawn + 1, drawing=str(drawing) if drawing else note.drawing)

    @property
    def _note(self) -> ChainNote:
        """It is read each time, as another session may have used the chain since."""
        return read_note(self._memory, self._name, ChainNote)

    def _change(self, **changes: Any) -> None:
        write_note(self._memory, self._name, replace(self._note, **changes))

    def _give(self, number: int, **changes: Any) -> str:
        self._change(links=max(self._note.links, number), **changes)
        return self._link(number)

    def _check_opening(self, number: int, contributions: list[str]) -> None:
        table = self._table
        people = [place for place, one in enumerate(table.seats) if one and not one.level]
        due = opening_draws(table.rules, len(table.seats))
        if (number, len(contributions)) != (due, len(people)):
            raise ValueError("that is not the draw of this table's opening")
        if contributions[people.index(table.seat)] != self.contribution:
            raise ValueError("our contribution is not among the hand's")
        note = self._note
        if note.seal not in ("", seal_of(contributions)):
            raise ValueError("a contribution was changed after our first link")
        if note.terms not in ("", self._terms):
            raise ValueError("the table was changed after our first link")

    @property
    def _terms(self) -> str:
        table = self._table
        return f"{table.code} {table.seat} {opening_draws(table.rules, len(table.seats))}"

    def _link(self, number: int) -> str:
        return earlier_link(self._last, LAST_LINK - number)


def _resigns(step: Step) -> bool:
    return isinstance(step.action, Resign)


def _is_forfeit(step: Step) -> bool:
    """The server takes these steps for a player, when a clock runs out or they leave."""
    return _resigns(step) or step.action is TIMEOUT


def _after(digest: str, step: Step) -> str:
    return _hashed(f"{digest} {step.seat} {step.action} {step.card}")


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
