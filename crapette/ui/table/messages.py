"""Words that come and go over the table. None of them takes a click."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pygame import Rect

from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.table.board import Board
from crapette.ui.widgets import timing
from crapette.ui.widgets.flourish import Flourish
from crapette.ui.widgets.pen import Pen

_NARROW = 190
_MOST_QUOTES = 3


@dataclass
class Message:
    words: str
    lasts: float
    about: Rect | None = None
    alarm: bool = False
    age: float = 0.0
    box: Rect | None = None
    """Chosen once, so that the words hold still while cards move."""

    @property
    def alpha(self) -> int:
        return round(
            255 * max(0, min(1, 2 * self.age / timing.FADE, (self.lasts - self.age) / timing.FADE))
        )


class Messages:
    def __init__(self) -> None:
        self.reason: Message | None = None
        """Why not, beside the pile it is about."""
        self.news: Message | None = None
        """A sentence on whichever part of the cloth hides least."""
        self.banner: Message | None = None
        """A word or two across the middle."""
        self.quotes: list[Message] = []
        """Lines of chat, shown one at a time where they hide least."""
        self._flourish: Flourish | None = None

    @property
    def busy(self) -> bool:
        return bool(self.reason or self.news or self.banner or self.quotes)

    def explain(self, words: str, beside: Rect) -> None:
        self.reason = Message(words, timing.reading(words), beside)

    def tell(self, words: str, adds: bool = False) -> None:
        lasts, last = timing.reading(words), self.news
        if adds and last:
            self.news = Message(f"{last.words} {words}", last.lasts + lasts, age=last.age)
        else:
            self.news = Message(words, lasts)

    def withdraw(self, words: str) -> None:
        if self.news and self.news.words == words:
            self.news = None

    def quote(self, words: str) -> None:
        self.quotes.append(Message(words, timing.NOTICING + timing.reading(words)))
        del self.quotes[:-_MOST_QUOTES]

    def announce(self, words: str) -> None:
        self.banner = Message(words, timing.BANNER)

    def sound_alarm(self, words: str, flourish: bool) -> None:
        self.banner = Message(words, timing.BANNER, alarm=True)
        self._flourish = Flourish(28, 400, timing.BANNER * 0.8) if flourish else None

    def update(self, seconds: float) -> None:
        if self._flourish:
            self._flourish.update(seconds)
        self.reason, self.news, self.banner = (
            _aged(message, seconds) for message in (self.reason, self.news, self.banner)
        )
        if self.quotes and not _aged(self.quotes[0], seconds):
            del self.quotes[0]

    def rearrange(self) -> None:
        self.reason = None
        for message in filter(None, (self.news, *self.quotes)):
            message.box = None

    def draw(self, pen: Pen, board: Board, said: Rect | None = None) -> None:
        """`said` is where a character is speaking."""
        area = board.layout.area
        if banner := self.banner:
            if self._flourish:
                self._flourish.draw(pen, area.center)
            style = Type.DISPLAY if banner.alarm else Type.TITLE
            box = _box(pen, banner, style, 800, 40, 12).move_to(center=area.center)
            fill, ink = (theme.CRIMSON, theme.IVORY) if banner.alarm else (theme.NIGHT, theme.GOLD)
            _draw(pen, banner, box, style, fill, ink)
        if news := self.news:
            news.box = news.box or _hiding_least(_places_for_news(pen, news, board), board, said)
            _draw(pen, news, news.box, Type.LABEL, theme.NIGHT, theme.IVORY)
        for quote in self.quotes[:1]:
            taken = (self.news and self.news.box) or Rect()
            if not quote.box or quote.box.colliderect(taken):
                places = _places_for_news(pen, quote, board)
                free = [box for box in places if not box.colliderect(taken)]
                quote.box = _hiding_least(free or places, board, said)
            _draw(pen, quote, quote.box, Type.LABEL, theme.IVORY, theme.NIGHT)
        if (reason := self.reason) and reason.about:
            reason.box = reason.box or _hiding_least(
                _places_beside(pen, reason, reason.about, area), board, said
            )
            _draw(pen, reason, reason.box, Type.LABEL, theme.NIGHT, theme.GOLD_LIT)


def _places_for_news(pen: Pen, news: Message, board: Board) -> list[Rect]:
    """Along the foot or the head of the table, or at the far end of a house's lane."""
    area = pen.inset(board.layout.area, 2, 2)
    narrow = _box(pen, news, Type.LABEL, _NARROW, 14, 8)
    ends = [
        narrow.move_to(midright=spot.lane.midright)
        if spot.direction > 0
        else narrow.move_to(midleft=spot.lane.midleft)
        for spot in board.layout.spots.values()
        if spot.direction
    ]
    ends.sort(key=lambda box: abs(box.centery - area.centery))
    foot = _box(pen, news, Type.LABEL, 760, 18, 7).move_to(midbottom=area.midbottom)
    return [foot, *(box.clamp(area) for box in ends), foot.move_to(top=area.top)]


def _places_beside(pen: Pen, reason: Message, about: Rect, area: Rect) -> list[Rect]:
    about = pen.inset(about, -6, -6)
    wide, narrow = (_box(pen, reason, Type.LABEL, width, 14, 8) for width in (320, _NARROW))
    places = [
        wide.move_to(midbottom=about.midtop),
        wide.move_to(midtop=about.midbottom),
        narrow.move_to(midleft=about.midright),
        narrow.move_to(midright=about.midleft),
        wide.move_to(bottomleft=about.topright),
        wide.move_to(bottomright=about.topleft),
    ]
    return [box.clamp(pen.inset(area, 2, 2)) for box in places]


def _hiding_least(places: Sequence[Rect], board: Board, said: Rect | None) -> Rect:
    cards = [board.pile_area(pile) for pile in board.piles() if board.position.cards(pile)]
    cards += board.layout.reserve_rows.values()
    captions = [
        *board.layout.captions.values(),
        said or Rect(),
    ]
    return min(places, key=lambda box: (_hidden(box, cards), _hidden(box, captions)))


def _hidden(box: Rect, things: Iterable[Rect]) -> int:
    return sum(part.w * part.h for part in map(box.clip, things))


def _aged(message: Message | None, seconds: float) -> Message | None:
    if message:
        message.age += seconds
    return message if message and message.age < message.lasts else None


def _box(pen: Pen, message: Message, style: Type, widest: int, across: int, down: int) -> Rect:
    return pen.inset(
        Rect((0, 0), pen.measure(message.words, style, pen.px(widest))), -across, -down
    )


def _draw(
    pen: Pen, message: Message, box: Rect, style: Type, fill: theme.Colour, ink: theme.Colour
) -> None:
    pen.plate(box, fill, theme.GOLD, radius=12, line=1.5, alpha=message.alpha)
    pen.write(message.words, pen.inset(box, 13), style, ink, alpha=message.alpha)
