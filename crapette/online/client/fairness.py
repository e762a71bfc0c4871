"""Checks a finished hand against its deal code, which a dealer gives up only then."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from crapette.engine import IllegalActionError, InvalidInputError, Position
from crapette.engine.cards import Cards
from crapette.engine.shuffle import check_seed
from crapette.online.client.game import OnlineGame
from crapette.online.rules import COMPUTER_CONTRIBUTION, step_of
from crapette.play.game import Game
from crapette.play.seeds import Origin, commitment


class Flaw(StrEnum):
    NO_SEED = "no_seed"
    """The server never gave a seed of the agreed form."""
    SECRET = "secret"
    """The seed does not begin with the secret that was pledged."""
    CONTRIBUTION = "contribution"
    """The player's own contribution is not in the seed."""
    COMPUTER = "computer"
    """A computer's contribution is not the fixed one, so the server could have picked the deal."""
    COMMITMENT = "commitment"
    """The seed is not the one whose hash was shown during the hand."""
    REUSED = "reused"
    """The server pledged this secret for an earlier hand too."""
    CARDS = "cards"
    """The seed deals other cards than those that were shown."""
    ENDING = "ending"
    """With the real cards, the hand ends at another point or in another way."""


class DealVerdict(NamedTuple):
    flaw: Flaw | None
    """None if the deal was fair."""
    game: Game | None = None
    """The hand with its set-up, seed and log, for history and replay, if the seed replays it."""
    action: int | None = None
    """With `CARDS` and `ENDING`, the number of the first action that differs; 0 for the deal."""


def verify(seen: OnlineGame, seed: str, ours: Callable[[str], bool]) -> DealVerdict:
    """`ours` says whether a text is the contribution that this player made to this hand."""
    try:
        check_seed(seed)
    except InvalidInputError:
        return DealVerdict(Flaw.NO_SEED)
    secret, *contributions = seed.split(":")
    if len(contributions) != len(seen.known.setup.players):
        return DealVerdict(Flaw.NO_SEED)
    replayed = _replayed(seen, seed)
    checks = {
        Flaw.SECRET: commitment(secret) == seen.pledge,
        Flaw.CONTRIBUTION: ours(contributions[seen.seat]),
        Flaw.COMPUTER: all(
            contributions[s] == COMPUTER_CONTRIBUTION for s in seen.known.setup.computers
        ),
        Flaw.COMMITMENT: commitment(seed) == seen.known.commitment,
    }
    flaw = next((flaw for flaw, passed in checks.items() if not passed), None)
    return DealVerdict(flaw, replayed.game) if flaw else replayed


def verify_drawn(seen: OnlineGame) -> DealVerdict:
    """Each card was checked as it was drawn, so this only fills in the rest of the deal."""
    return _replayed(seen, str(seen.draws))


def _replayed(seen: OnlineGame, seed: str) -> DealVerdict:
    game = Game(
        seen.known.setup,
        seed,
        game_id=seen.known.id,
        earlier=seen.known.earlier,
        origin=Origin.FRESH,
    )
    game.commitment = seen.known.commitment
    if _face_up(game.hand.start) != _face_up(seen.hand.start):
        return DealVerdict(Flaw.CARDS, action=0)
    for number, step in enumerate(seen.steps, start=1):
        try:
            real = step_of(step.seat, game.hand, game.push(step.action), step.links)
        except IllegalActionError:
            return DealVerdict(Flaw.CARDS, action=number)
        if real != step:
            return DealVerdict(Flaw.CARDS if real.card != step.card else Flaw.ENDING, action=number)
    return DealVerdict(None, game)


def _face_up(start: Position) -> tuple[int, list[Cards]]:
    return start.mover, [start.cards(pile)[start.hidden(pile) :] for pile in start.piles()]
