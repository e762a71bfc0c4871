"""The table without memory, by which Easy and Medium play and the coach judges."""

from crapette.engine import UNSEEN, Position


def face_up(position: Position) -> Position:
    """The table with every face-down card unseen, even one that was face up before."""
    reserves = zip(position.reserves, position.face_down, strict=True)
    return position._replace(
        reserves=tuple((UNSEEN,) * down + cards[down:] for cards, down in reserves),
        hands=tuple((UNSEEN,) * len(cards) for cards in position.hands),
    )
