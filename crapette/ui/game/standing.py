"""What a result says beyond its hand: the rivalry, the rating and any new trophy."""

from crapette.storage.hands import FinishedHand
from crapette.storage.rivalries import Rivalry
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.text import naming, rivalry_words, trophy_words
from crapette.ui.widgets.pen import Paragraph


class WhereWeStand:
    """It is told from the side of the first person at this screen."""

    def __init__(self, app: App, hand: FinishedHand) -> None:
        self._app, self._hand, setup = app, hand, hand.setup
        self._person, self._memory = "", ""
        self._scores: list[str] = []
        people = app.store.games.people_in(hand.game_id)
        if not (setup.here and people and (person := people[me := setup.here[0]])):
            return
        self._person = person
        app.rater.look(person)
        for seat, player in enumerate(setup.players):
            is_twin = player.level and player in setup.players[:seat]
            if seat != me and not is_twin:
                self._add(me, seat, app.store.rivalries.between(person, player, people[seat]))

    def paragraphs(self) -> list[Paragraph]:
        """The last is the first to go where there is no room for all."""
        hand = self._hand
        new = trophy_words.news(self._app.store.trophies.new_in(hand), hand.setup)
        score = rivalry_words.hands_won(*self._scores) if self._scores else ""
        said = [(line, Type.LABEL, theme.GOLD_LIT) for line in (score, self._rating(), new)]
        return [one for one in (*said, (self._memory, Type.BODY, theme.IVORY)) if one[0]]

    def _add(self, me: int, seat: int, rivalry: Rivalry) -> None:
        setup = self._hand.setup
        if rivalry.wins:
            names = naming.player_name(setup, me), naming.player_name(setup, seat)
            self._scores.append(rivalry_words.score(rivalry, *names))
        level, decided = setup.players[seat].level, self._hand.result.winner in (me, seat)
        if level and decided and len(setup.people) == 1:
            self._memory = self._memory or rivalry_words.memory(level, rivalry)

    def _rating(self) -> str:
        ratings, hand = self._app.store.ratings, self._hand
        rated = ratings.hands(self._person)
        if not rated or (rated[-1].game_id, rated[-1].number) != (hand.game_id, hand.hand_number):
            return ""
        before, after = ratings.course(rated)[-2:]
        if not after.is_known:
            return ""
        if rated[-1].awaits_luck:
            # The line is there from the start, so that no button moves when the figure comes.
            return rivalry_words.own_rating("…")
        if not before.is_known:
            return rivalry_words.own_rating(after.points)
        return rivalry_words.new_rating(before.points, after.points)
