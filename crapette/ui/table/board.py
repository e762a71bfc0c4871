"""The cards as they lie on screen: a position, a layout and the sprites between them."""

from pygame import Rect

from crapette.engine import UNSEEN, Card, Kind, Pile, Position
from crapette.engine.cards import PACK_SIZE, Cards
from crapette.engine.position import foundation_suit
from crapette.play import pace
from crapette.ui.table.arrangements import lay_out
from crapette.ui.table.layout import Spot
from crapette.ui.table.sprites import Point, Sprite, fly_together, sprite_keys
from crapette.ui.widgets import timing


class Board:
    def __init__(
        self,
        position: Position,
        size: tuple[int, int],
        strip: int = 0,
        left_seat: int = 0,
        text_scale: float = 1,
    ) -> None:
        self.position = position
        self._strip, self._left_seat = strip, left_seat
        self.held: Cards = ()
        """The cards that follow the pointer instead of their pile."""
        self.sprites: dict[Card, Sprite] = {}
        """The sprites by their `sprite_keys`. A card that has been seen is its own key."""
        self.turning = False
        self._swapped: dict[Pile, Pile] = {}
        self.resize(size, text_scale)

    @property
    def moving(self) -> list[Sprite]:
        return [s for s in self.sprites.values() if not s.resting and s.card not in self.held]

    @property
    def turned_ahead(self) -> Sprite | None:
        """The card that `turn_ahead` has sent to the waste."""
        hand = sprite_keys(self.position, Pile(Kind.HAND, self.position.mover))
        return self.sprites[hand[-1]] if self.turning and hand else None

    def piles(self) -> list[Pile]:
        """The piles that have a place on the table."""
        return self._piles

    def spot(self, pile: Pile) -> Spot:
        return self.layout.spots[self._swapped.get(pile, pile)]

    def card_area(self, pile: Pile, from_top: int = 1) -> Rect:
        """Where a card of this pile rests; the empty place if there is none."""
        length = len(self.position.cards(pile))
        return self.spot(pile).card(max(0, length - from_top), length)

    def pile_area(self, pile: Pile) -> Rect:
        return self.card_area(pile).union(self.spot(pile).first)

    def under(self, point: tuple[int, int]) -> tuple[Pile, int] | None:
        """The pile at this point, and how many of its cards, from the top, the point picks."""
        for pile in self.piles():
            if self.spot(pile).lane.collidepoint(point):
                depths = range(1, len(self.position.cards(pile)) + 1)
                hits = (n for n in depths if self.card_area(pile, n).collidepoint(point))
                return pile, next(hits, 0)
        return None

    def resize(self, size: tuple[int, int], text_scale: float = 1) -> None:
        self.size, self.text_scale = size, text_scale
        rules, players = self.position.rules, self.position.players
        self.layout = lay_out(size, rules, players, self._strip, self._left_seat, text_scale)
        self._piles = [pile for pile in self.position.piles() if pile in self.layout.spots]
        self.held = ()
        self.show(self.position)
        self.settle()

    def show(self, position: Position, dropped: Cards = ()) -> None:
        before, self.position = self.position, position
        self._match_sprites()
        ahead = self.turned_ahead
        was_in = {card: house for house, cards in enumerate(before.houses) for card in cards}
        runs: dict[tuple[int, Pile], list[Sprite]] = {}
        for pile in self.piles():
            cards, hidden = sprite_keys(position, pile), position.hidden(pile)
            spot = self.spot(pile)
            for index, card in enumerate(cards):
                sprite = self.sprites[card]
                sprite.face_up, sprite.depth = index >= hidden, index
                goal = spot.card(index, len(cards))
                if sprite is ahead:
                    goal = self.card_area(Pile(Kind.WASTE, position.mover))
                    sprite.depth = PACK_SIZE
                sprite.head_for(goal.topleft, goal.w, dropped=card in dropped)
                if pile.kind is Kind.HOUSE and was_in.get(card, pile.place) != pile.place:
                    runs.setdefault((was_in[card], pile), []).append(sprite)
        for run in runs.values():
            fly_together(run)

    def turn_ahead(self, turning: bool) -> None:
        """Send the mover's next card to the waste face down, while it is not yet known."""
        if turning != self.turning:
            self.turning = turning
            self.show(self.position)

    def _match_sprites(self) -> None:
        """A card that has just become known takes over the sprite that it had while unseen."""
        position = self.position
        piles = {key: pile for pile in position.piles() for key in sprite_keys(position, pile)}
        spare = [self.sprites.pop(key) for key in sorted(self.sprites.keys() - piles.keys())]
        for key, pile in piles.items():
            if key not in self.sprites:
                sprite = self.sprites[key] = spare.pop() if spare else Sprite(key, (0, 0))
                sprite.card, sprite.pack = key, pile.place if key > UNSEEN else key.pack

    def deal(self) -> None:
        """Gather each seat's cards on its hand, and send them out one by one."""
        position = self.position
        for seat in range(position.players):
            houses = (position.houses[house] for house in position.houses_of(seat))
            reserve = sprite_keys(position, Pile(Kind.RESERVE, seat))
            dealt = (*reserve, *(card for house in houses for card in house))
            step = min(timing.DEAL_STEP, (pace.DEAL - timing.LONG_MOVE) / len(dealt))
            for order, card in enumerate(dealt):
                sprite = self.sprites[card]
                sprite.at = self.spot(Pile(Kind.HAND, seat)).first.topleft
                sprite.side, sprite.delay = 0.0, step * (order + 1)
                sprite.head_for(sprite.goal, self.layout.card[0], dropped=True)

    def hold(self, cards: Cards, at: Point) -> None:
        """Carry cards, keeping their fan, with the lowest of them at this point."""
        self.held = cards
        base = self.sprites[cards[0]].goal
        for card in cards:
            sprite = self.sprites[card]
            sprite.settle()
            sprite.at = (at[0] + sprite.goal[0] - base[0], at[1])

    def let_go(self) -> None:
        dropped, self.held = self.held, ()
        self.show(self.position, dropped)

    def prefer(self, foundation: Pile, card: Card) -> None:
        """Let the card land on this foundation if it is the twin of the one the engine picks.

        Twins look alike, so they can trade places unnoticed.
        """
        position = self.position
        place = position.foundation_for(card)
        if place is None or position.rules.foundation_own_pack:
            return
        picked = Pile(Kind.FOUNDATION, place)
        same_height = len(position.cards(picked)) == len(position.cards(foundation))
        if same_height and foundation_suit(place) == foundation_suit(foundation.place):
            spots = [self._swapped.get(pile, pile) for pile in (picked, foundation)]
            self._swapped[foundation], self._swapped[picked] = spots
            self.show(position)
            for twin in (*position.cards(picked), *position.cards(foundation)):
                self.sprites[twin].settle()

    def settle(self) -> None:
        for sprite in self.moving:
            sprite.settle()

    def update(self, seconds: float) -> None:
        for sprite in self.moving:
            sprite.update(seconds)
