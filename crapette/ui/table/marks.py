"""The marks on the cards: what has just moved, what must move, and where a card may go."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect, Surface, Vector2

from crapette.engine import TURN, Action, Card, Kind, Move, Pile, Position
from crapette.engine.actions import Play
from crapette.engine.cards import Cards
from crapette.engine.events import CardMoved
from crapette.engine.turns import moved_event
from crapette.ui import art
from crapette.ui.art import theme
from crapette.ui.art.theme import Colour
from crapette.ui.table import symbols
from crapette.ui.table.badge_places import badge_places, corners
from crapette.ui.table.board import Board
from crapette.ui.table.drag import Drag
from crapette.ui.table.trail import Arrival, arrivals, in_order
from crapette.ui.widgets.pen import Pen

_GLOW = (*theme.GOLD_LIT, 80)
_CURSOR_BADGE, _ARROWHEAD, _ARROWHEAD_SPACING = 22, 19, 21
_CURSOR_REACH = 7
_MOST_CHEVRONS = 3


class Marks:
    """Outlines are drawn at once, to lie under the cards, where they can hide no index.

    Whatever lies on the cards waits for `draw_badges`.
    """

    def __init__(self, pen: Pen, board: Board, keep_clear: Sequence[Rect] = ()) -> None:
        """`keep_clear` are the places on the cloth where something is written."""
        self.pen, self.board, self._keep_clear = pen, board, keep_clear
        self.badges: list[tuple[Surface, Rect]] = []

    def draw_badges(self) -> None:
        for picture, area in self.badges:
            self.pen.canvas.add(picture, area.topleft)

    def trail(self, moves: Sequence[CardMoved], here: Sequence[int], over: bool = False) -> None:
        """Mark the moves of a turn: with arrows while it goes on, and in order once it is `over`.

        `here` are the seats of the people who are looking.
        """
        found = arrivals(moves, self.board.position)
        marked = in_order(found, symbols.MOST_ORDINALS) if over else [(0, each) for each in found]
        for number, arrival in marked:
            if all(self.board.sprites[card].resting for card in arrival.cards):
                last, on_me = arrival is marked[-1][1], arrival.loaded_on in here
                self._arrival(arrival, number * (len(marked) > 1), last=last, on_me=on_me)

    def flags(self, cards: Cards) -> None:
        position = self.board.position
        for pile in self.board.piles() if cards else ():
            for card in position.cards(pile):
                shown = card in cards and self._in_sight(card, pile)
                if shown and self.board.sprites[card].resting:
                    self._outline(self._area_of(card), theme.GOLD_LIT, 4)
                    self._sign(pile, card, "alert", theme.CRIMSON, theme.IVORY)

    def pointer(self, action: Action | None, flagged: Cards) -> None:
        """Point out an advised action. Its sign differs from the flag on a required card."""
        position = self.board.position
        if isinstance(action, Move):
            self._target(moved_event(position, action).target)
            if position.top(action.source) not in flagged:
                self._point_at(action.source)
        elif action is TURN:
            self._point_at(Pile(Kind.HAND, position.mover))

    def hint(self, plays: Sequence[Play]) -> None:
        """Draw a hint's next move, and mark the cards that follow with two or three chevrons."""
        board, position = self.board, self.board.position
        if not plays or board.held or board.moving:
            return
        if isinstance(plays[0], Move):
            moved = moved_event(position, plays[0])
            start, end = board.card_area(moved.source), board.card_area(moved.target)
            self._draw_way(start, end, theme.GOLD_LIT)
            # Across a crowded table, little of the way is left.
            degrees = symbols.bearing(start.center, end.center)
            arrow = partial(symbols.arrow, degrees=degrees, fill=theme.GOLD_LIT, ink=theme.NIGHT)
            self._badge(moved.source, moved.card, arrow)
        for card, pile, step in later_cards(position, plays):
            if self._in_sight(card, pile):
                self._badge(pile, card, partial(symbols.chevrons, count=step))

    def picked(self, drag: Drag, targets: Sequence[Pile], show_targets: bool) -> None:
        board, picked = self.board, drag.picked
        for pile in targets if show_targets else ():
            self._target(pile)
        if drag.aim and drag.aim in targets:
            self._outline(board.card_area(drag.aim), theme.GOLD_LIT, 4.5)
        if picked and not board.held:
            lifted = board.card_area(picked.pile, len(picked.cards))
            self._outline(lifted.union(board.card_area(picked.pile)), theme.ICE, 4)

    def cursor(self, area: Rect) -> None:
        """Draw the cursor's ring over the cards, open on the side where a house runs on."""
        pen, under = self.pen, self.board.under(area.center)
        spot = self.board.spot(under[0]) if under else None
        open_side = -spot.direction if spot and not area.contains(spot.first) else 0
        reach, width = pen.px(_CURSOR_REACH), self.board.layout.card[0]
        size = area.inflate(2 * reach, 2 * reach).size
        ring = symbols.cursor_ring(size, reach, round(width * art.CORNER), open_side)
        self.badges.append((ring, ring.get_rect(center=area.center)))
        place = corners(area.move_to(w=width), pen.px(_CURSOR_BADGE))[0]
        place.top -= (area.h * 3 // 8 - place.h) * 3 // 4
        self.badges.append((symbols.sign_badge(place.w, "next", theme.IVORY, theme.NIGHT), place))

    def _arrival(self, arrival: Arrival, number: int, *, last: bool, on_me: bool) -> None:
        """Mark a card that has moved with its number, or for 0 with the way that it came."""
        pen, card = self.pen, arrival.cards[-1]
        top, origin = self._area_of(card), self._origin(arrival.source)
        area = top.union(self._area_of(arrival.cards[0]))
        if last:
            gone = pen.inset(origin, -3, -3)
            outline = symbols.dashed(gone.size, round(gone.w * art.CORNER), pen.px(2))
            pen.canvas.add(outline, gone.topleft)
            self._draw_way(origin, area, theme.ICE)
        fill, ink = (theme.NIGHT, theme.ICE) if last else (theme.ICE, theme.NIGHT)
        if on_me:
            fill, ink = theme.CRIMSON, theme.IVORY
            self._outline(area, theme.ROSE, 4)
        elif last or len(arrival.cards) > 1:
            self._outline(area, theme.ICE, 3 if last else 1.5)
        if number:
            picture = partial(symbols.order_tag, words=symbols.ordinal(number))
        else:
            picture = partial(symbols.arrow, degrees=symbols.bearing(origin.center, top.center))
        self._badge(arrival.target, card, partial(picture, fill=fill, ink=ink))

    def _origin(self, pile: Pile) -> Rect:
        """Where a card that has left this pile would lie if it came back."""
        length = len(self.board.position.cards(pile))
        return self.board.spot(pile).card(length, length + 1)

    def _draw_way(self, start: Rect, end: Rect, colour: Colour) -> None:
        """Draw arrowheads from one card to another, clear of the words on the cloth."""
        pen = self.pen
        first, last = _edge(start, end), _edge(end, start)
        head = symbols.arrowhead(pen.px(_ARROWHEAD), symbols.bearing(first, last), colour)
        count = round(math.dist(first, last) / pen.px(_ARROWHEAD_SPACING))
        inked = head.get_bounding_rect(128)
        for number in range(count):
            place = head.get_rect(center=Vector2(first).lerp(last, (number + 0.5) / count))
            if inked.move(place.topleft).collidelist(self._keep_clear) < 0:
                pen.canvas.add(head, place.topleft)

    def _point_at(self, pile: Pile) -> None:
        self._outline(self.board.card_area(pile), theme.GOLD_LIT, 4)
        self._sign(pile, None, "down", theme.GOLD_LIT, theme.NIGHT)

    def _target(self, pile: Pile) -> None:
        pen, area = self.pen, self.board.card_area(pile)
        if not self.board.position.cards(pile):
            # One more outline is lost among the outlines of the empty places.
            pen.plate(area, _GLOW, radius=area.w * art.CORNER / pen.unit)
        self._outline(area, theme.GOLD, 3)
        self._sign(pile, None, "tick", theme.GOLD, theme.NIGHT)

    def _area_of(self, card: Card) -> Rect:
        return Rect(self.board.sprites[card].at, self.board.layout.card)

    def _in_sight(self, card: Card, pile: Pile) -> bool:
        return pile.kind is Kind.HOUSE or self.board.position.top(pile) == card

    def _outline(self, area: Rect, colour: Colour, line: float) -> None:
        radius = self.board.layout.card[0] * art.CORNER / self.pen.unit
        # The dark line keeps a light one apart from neighbouring cards.
        self.pen.ring(area, theme.NIGHT, radius=radius, line=line + 1.5)
        self.pen.ring(area, colour, radius=radius, line=line)

    def _sign(self, pile: Pile, card: Card | None, name: str, fill: Colour, ink: Colour) -> None:
        self._badge(pile, card, partial(symbols.sign_badge, name=name, fill=fill, ink=ink))

    def _badge(self, pile: Pile, card: Card | None, picture: Callable[[int], Surface]) -> None:
        """Put a badge on the freest place of this card, or for None of the pile's top card."""
        cards = self.board.position.cards(pile)
        from_top = 1 if card is None else len(cards) - cards.index(card)

        def taken(place: Rect) -> int:
            return sum(math.prod(place.clip(other).size) for _picture, other in self.badges)

        place = min(badge_places(self.board, pile, from_top), key=taken)
        self.badges.append((picture(place.w), place))


def later_cards(position: Position, plays: Sequence[Play]) -> list[tuple[Card, Pile, int]]:
    """The cards that a line moves after its first, where each lies, and its chevrons or 0.

    Chevrons count moves, so they stop where a card moves again, and leave no gap.
    """
    found: dict[Card, tuple[Card, Pile, int]] = {}
    for step, move in enumerate(plays, start=1):
        if not isinstance(move, Move):
            break
        card, counted = position.cards(move.source)[-1], len(found) + 1 == step
        found.setdefault(card, (card, move.source, step * (counted and step <= _MOST_CHEVRONS)))
        position = position.after(move)
    return list(found.values())[1:]


def _edge(card: Rect, towards: Rect) -> tuple[float, float]:
    """Where the line between two cards' middles leaves the first."""
    x, y = towards.centerx - card.centerx, towards.centery - card.centery
    part = min(card.w / 2 / abs(x) if x else math.inf, card.h / 2 / abs(y) if y else math.inf, 0.5)
    return card.centerx + x * part, card.centery + y * part
