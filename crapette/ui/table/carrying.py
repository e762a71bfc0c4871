"""A run that a player has dropped, at any kind of table."""

from crapette.engine import Move, Position, Refusal
from crapette.engine.runs import Run, carry
from crapette.ui.table.source import NewsQueue, RequestRefused, Told
from crapette.ui.text import refusal_words
from crapette.ui.text.duties import duty_words


def moves_of(run: Run, position: Position, news: NewsQueue, *, proving: bool = False) -> list[Move]:
    """The single moves of a run, as far as it may go. `news` is told why it goes no further."""
    found = carry(position, run, proving=proving)
    if isinstance(found, Refusal):
        news.append(RequestRefused(refusal_words.why_not(found, position.players), run))
        return []
    if found.stopped_by:
        news.append(Told(duty_words(found.stopped_by).stops_run))
    return found.moves
