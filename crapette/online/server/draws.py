"""What a drawn table asks of its players before a card can turn up."""

from crapette.engine import Action, Agree, Move, Touch, parse_action
from crapette.engine.drawing import earlier_link
from crapette.online.errors import Code, OnlineError
from crapette.online.messages import Message
from crapette.online.server.table import ServerTable


def awaited_seats(table: ServerTable) -> list[int]:
    """The people whose link the draw under way still needs."""
    return [place for place in table.people if place not in table.links]


def draw_message(table: ServerTable) -> Message:
    message: Message = {"type": "draw", "number": table.draw_due, "deal": table.seal}
    if table.referee:
        message |= {"seat": table.referee.hand.position.mover + 1, "action": table.drawing}
    else:
        message["contributions"] = table.contributions
    return message | {"awaited": [place + 1 for place in awaited_seats(table)]}


def check_link(table: ServerTable, place: int, number: int, link: str) -> None:
    if earlier_link(link, number) != table.seats[place].contribution:
        raise OnlineError(Code.NOT_ALLOWED, f"that is not link {number} of your chain")


def check_can_follow(table: ServerTable, place: int, action: Action) -> None:
    """An action that arrives during a draw is made after it, unless the draw makes it stale."""
    assert table.referee
    state, drawing = table.referee.hand.state, parse_action(table.drawing)
    if isinstance(action, Touch):
        follows = state.callable_turn(place) is state.turn
    else:
        follows = isinstance(action, Agree) and not isinstance(drawing, Move)
    if not follows or place == state.position.mover:
        raise OnlineError(Code.STALE, "a card is being drawn")
