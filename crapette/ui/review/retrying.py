"""The table as a source on which a mistake can be tried again. Otherwise it shows stills."""

from crapette.coach.review.retry import Retry
from crapette.engine import END, TURN, UNDO, Move
from crapette.engine.actions import Play
from crapette.engine.legality import refuse_play
from crapette.engine.runs import Run, last_gesture
from crapette.play.stills import Still
from crapette.ui.replay.still_table import StillSource
from crapette.ui.table.carrying import moves_of
from crapette.ui.table.source import Request, RequestRefused, TableView
from crapette.ui.text import refusal_words


class RetrySource(StillSource):
    retry: Retry | None = None

    @property
    def trying(self) -> bool:
        return self.retry is not None and not self.retry.finished

    def set_up(self, retry: Retry, *, glide: bool = True) -> None:
        self.retry = retry
        self.show(Still.of(retry.table), glide=glide)

    def view(self) -> TableView:
        return super().view()._replace(seated=self.trying, my_move=self.trying)

    def request(self, request: Request) -> None:
        if not (self.retry and self.trying):
            super().request(request)
        elif isinstance(request, Run):
            moves = moves_of(request, self.retry.table, self._news)
            self.set_up(self.retry._replace(plays=(*self.retry.plays, *moves)))
        elif isinstance(request, Move) or request is TURN or request is END:
            self._play(self.retry, request)
        elif request is UNDO:
            start, plays = self.retry.mistake.decision.position, self.retry.plays
            self.set_up(self.retry._replace(plays=plays[: -last_gesture(start, plays)]))
        else:
            super().request(request)

    def _play(self, retry: Retry, play: Play) -> None:
        if refusal := refuse_play(retry.table, play):
            why = refusal_words.why_not_here(refusal, retry.table, False, play)
            self._news.append(RequestRefused(why, play))
        else:
            self.set_up(retry.after(play))
