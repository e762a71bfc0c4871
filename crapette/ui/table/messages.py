"""What the table says. It is all written in the message row, where no card ever lies."""

import re
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from pygame import Rect

from crapette.ui.art import theme
from crapette.ui.art.theme import Colour, Type
from crapette.ui.table.layout import Layout
from crapette.ui.table.speech_bubble import draw_bubble
from crapette.ui.widgets import text, timing
from crapette.ui.widgets.pen import Pen

_MOST_QUOTES = 3
_PADDING, _GAP = 14, 8
_MORE = "\xa0…"
_SMALLEST = 0.88
"""How far the type may shrink to keep a sentence in one piece."""
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=\w)")


class MessageColours(NamedTuple):
    fill: Colour
    edge: Colour
    ink: Colour


class MessageKind(Enum):
    NEWS = MessageColours(theme.NIGHT, theme.GOLD, theme.IVORY)
    WARNING = MessageColours(theme.NIGHT, theme.GOLD, theme.GOLD_LIT)
    ALARM = MessageColours(theme.CRIMSON, theme.IVORY, theme.IVORY)
    REASON = MessageColours(theme.ROSE, theme.NIGHT, theme.NIGHT)
    CHAT = MessageColours(theme.IVORY, theme.GOLD, theme.NIGHT)


@dataclass
class Message:
    words: str
    kind: MessageKind
    age: float = 0.0
    """How long the page has been shown. Chat starts below zero, to be noticed first."""
    footnote: str = ""
    """An explanation that was added to the words, and stays true when the turn passes."""
    pages: list[str] = field(init=False)
    """What is still to be read. A page that proves too long for the row is divided."""
    box: Rect = field(default_factory=Rect)
    """Where the message was last drawn."""

    def __post_init__(self) -> None:
        self.pages = [self.words]

    @property
    def seconds_left(self) -> float:
        return timing.reading(self.pages[0]) - self.age

    def aged(self, seconds: float) -> "Message | None":
        self.age += seconds
        if self.seconds_left <= 0:
            self.pages, self.age = self.pages[1:], 0.0
        return self if self.pages else None


class Messages:
    """One message shows at a time: a reason before news, and news before chat."""

    def __init__(self) -> None:
        self.reason: Message | None = None
        """Why a request was refused."""
        self.refused_at = Rect()
        """The card or button that the reason is about."""
        self.news: Message | None = None
        self.quotes: list[Message] = []
        """Lines of chat, each waiting for the row to be free."""
        self._turn: tuple[int, str] | None = None
        self._turn_seconds = 0.0

    @property
    def busy(self) -> bool:
        return bool(self.shown or self._turn)

    @property
    def shown(self) -> Message | None:
        return self.reason or self.news or next(iter(self.quotes), None)

    def explain(self, words: str, about: Rect) -> None:
        self.reason, self.refused_at = Message(words, MessageKind.REASON), about

    def tell(self, words: str, adds: bool = False, alarm: bool = False) -> None:
        self.reason = None
        if adds and (news := self.news):
            news.words += f" {words}"
            news.pages[-1] += f" {words}"
            news.footnote = words
        else:
            self.news = Message(words, MessageKind.ALARM if alarm else MessageKind.NEWS)

    def withdraw(self, words: str) -> None:
        if self.news and self.news.words == words:
            self.news = None

    def quote(self, words: str) -> None:
        self.quotes.append(Message(words, MessageKind.CHAT, -timing.NOTICING))
        del self.quotes[:-_MOST_QUOTES]

    def announce_turn(self, seat: int, words: str) -> None:
        self._turn, self._turn_seconds = (seat, words), timing.BANNER

    def cut_news_short(self) -> None:
        """The sentence that is being read is finished, but those after it are out of date."""
        if news := self.news:
            ends = (n for n, page in enumerate(news.pages, start=1) if page.endswith((".", "!")))
            news.pages = news.pages[: next(ends, None)]
            if news.footnote not in " ".join(news.pages):
                news.pages.append(news.footnote)

    def forget_news(self) -> None:
        self.news = self._turn = None

    def update(self, seconds: float) -> None:
        if self.quotes and self.shown is self.quotes[0] and not self.quotes[0].aged(seconds):
            del self.quotes[0]
        self.reason = self.reason and self.reason.aged(seconds)
        self.news = self.news and self.news.aged(seconds)
        self._turn_seconds -= seconds
        if self._turn_seconds <= 0:
            self._turn = None

    def rearrange(self) -> None:
        self.refused_at = Rect()

    def draw_refused(self, pen: Pen) -> None:
        """Ring what was refused. This is drawn before the cards, to lie under them."""
        if self.reason and self.refused_at:
            pen.ring(self.refused_at, MessageKind.REASON.value.fill, line=4)

    def draw(self, pen: Pen, layout: Layout, remark: Rect | None = None, warning: str = "") -> None:
        """`remark` is where a character is speaking. A `warning` stands while the row is free."""
        turn = self._turn and draw_bubble(pen, layout, *self._turn, theme.GOLD)
        message = self.shown or (Message(warning, MessageKind.WARNING) if warning else None)
        if not message:
            return
        row = layout.message_row
        left, right = row.left, row.right
        for bubble in (remark, turn):
            if bubble and bubble.colliderect(row):
                if bubble.centerx < row.centerx:
                    left = bubble.right + pen.px(_GAP)
                else:
                    right = bubble.left - pen.px(_GAP)
        _draw(pen, message, row.move_to(left=left, w=right - left), row.centerx)


def pages_of(words: str, size: int, room: tuple[int, int]) -> list[str]:
    """Divide a message into pages of whole sentences. Only one that fits no page is broken."""

    def fits(page: str) -> bool:
        fitted = text.fit(page, Type.LABEL.weight, size, room)
        return fitted.whole and fitted.size >= _SMALLEST * size

    def packed(parts: list[str]) -> list[str]:
        pages = parts[:1]
        for part in parts[1:]:
            if fits(joined := f"{pages[-1]} {part}"):
                pages[-1] = joined
            else:
                pages.append(part)
        return pages

    def halved(sentence: str) -> list[str]:
        spaces = [space.start() for space in re.finditer(" ", sentence)]
        if fits(sentence) or len(sentence) < 2:
            return [sentence]
        middle = len(sentence) // 2
        cut = min(spaces, key=lambda at: abs(at - middle), default=middle)
        return [*halved(sentence[:cut]), *halved(sentence[cut:].removeprefix(" "))]

    if fits(words):
        return [words]
    return packed([part for sentence in _SENTENCE_END.split(words) for part in halved(sentence)])


def _draw(pen: Pen, message: Message, room: Rect, middle: int) -> None:
    padding, size = pen.px(_PADDING), pen.type_size(Type.LABEL)
    inside = room.w - 2 * padding
    for_words = inside - text.width(_MORE, Type.LABEL.weight, size), room.h
    message.pages[:1] = pages_of(message.pages[0], size, for_words)
    more = len(message.pages) > 1
    page = message.pages[0].removesuffix(".") + _MORE if more else message.pages[0]
    width, height = pen.measure(page, Type.LABEL, inside)
    if height > room.h:
        width = inside
    box = Rect(0, 0, width + 2 * padding, min(room.h, height + pen.px(10)))
    box = message.box = box.move_to(center=(middle, room.centery)).clamp(room)
    alpha = 255 if more else round(255 * max(0, min(1, message.seconds_left / timing.FADE)))
    fill, edge, ink = message.kind.value
    pen.plate(box, fill, edge, radius=12, line=1.2, alpha=alpha)
    pen.write(page, box.inflate(-2 * padding, 0), Type.LABEL, ink, alpha=alpha)
