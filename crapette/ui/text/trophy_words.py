"""What each trophy is called, and the deed that earns it."""

from collections.abc import Mapping, Sequence

from crapette.ai import Level
from crapette.coach.trophies import in_a_hand
from crapette.coach.trophies.career import MILESTONES
from crapette.coach.trophies.names import Trophy
from crapette.play.setup import Setup
from crapette.ui.text import characters, naming
from crapette.ui.text.i18n import _, ngettext, pgettext

_MOST_NAMED = 2
_FIGURES = {
    **{trophy: milestone.needed for trophy, milestone in MILESTONES.items()},
    Trophy.EMPTY_HOUSES: in_a_hand.HOUSES,
    Trophy.HEAVY_LOAD: in_a_hand.LOADS,
    Trophy.CASCADE: in_a_hand.TO_FOUNDATIONS,
    Trophy.GRAND_FINALE: in_a_hand.FINALE,
    Trophy.BY_A_WHISKER: in_a_hand.WHISKER,
}


def name(trophy: Trophy) -> str:
    return {
        Trophy.FIRST_WIN: pgettext("a trophy", "First win"),
        Trophy.RESERVE_GONE: pgettext("a trophy", "All gone"),
        Trophy.CROWNED: pgettext("a trophy", "Crowned"),
        Trophy.PROVED_TOUCH: pgettext("a trophy", "Sharp eyes"),
        Trophy.ON_THE_COUNT: pgettext("a trophy", "In the balance"),
        Trophy.GOOD_COMPANY: pgettext("a trophy", "Good company"),
        Trophy.EMPTY_HOUSES: pgettext("a trophy", "Open house"),
        Trophy.MATCH_WON: pgettext("a trophy", "Staying power"),
        Trophy.HEAVY_LOAD: pgettext("a trophy", "Heavy load"),
        Trophy.CASCADE: pgettext("a trophy", "Cascade"),
        Trophy.FAULTLESS: pgettext("a trophy", "Faultless"),
        Trophy.GRAND_FINALE: pgettext("a trophy", "Grand finale"),
        Trophy.WINNING_RUN: pgettext("a trophy", "Winning run"),
        Trophy.BEAT_HARD: pgettext("a trophy", "Hats off"),
        Trophy.CLEAN_SWEEP: pgettext("a trophy", "Clean sweep"),
        Trophy.COMEBACK: pgettext("a trophy", "Comeback"),
        Trophy.BY_A_WHISKER: pgettext("a trophy", "By a whisker"),
        Trophy.TRAVELLER: pgettext("a trophy", "Well travelled"),
        Trophy.BEAT_MASTER: pgettext("a trophy", "Masterpiece"),
        Trophy.WHOLE_CLUB: pgettext("a trophy", "Round the club"),
        Trophy.CENTURY: pgettext("a trophy", "A hundred wins"),
    }[trophy]


def deed(trophy: Trophy) -> str:
    said = {
        Trophy.FIRST_WIN: _("Win a hand."),
        Trophy.RESERVE_GONE: _("Play the last card of your reserve."),
        Trophy.CROWNED: _("Play a King to a foundation."),
        Trophy.PROVED_TOUCH: _("Call Touch, and prove it."),
        Trophy.ON_THE_COUNT: _("Win a blocked hand on the count."),
        Trophy.GOOD_COMPANY: _("Play a hand to its end with another person."),
        Trophy.EMPTY_HOUSES: _("Empty {number} houses in one turn."),
        Trophy.MATCH_WON: _("Win a match of several hands."),
        Trophy.HEAVY_LOAD: _("Load {number} cards in one turn."),
        Trophy.CASCADE: _("Play {number} cards to the foundations in one turn."),
        Trophy.FAULTLESS: _("Win without missing a compulsory play, and with no aid to show you."),
        Trophy.GRAND_FINALE: _("Go out by playing {number} cards or more in your last turn."),
        Trophy.WINNING_RUN: _("Win {number} hands in a row."),
        Trophy.BEAT_HARD: _("Win a hand against {name}."),
        Trophy.CLEAN_SWEEP: _("Play your whole reserve in one turn."),
        Trophy.COMEBACK: _("Win a hand in which your chance fell to {chance}."),
        Trophy.BY_A_WHISKER: _("Go out when an opponent has only {number} cards left, or fewer."),
        Trophy.TRAVELLER: _("Win under each of the {number} rule sets that come with the game."),
        Trophy.BEAT_MASTER: _("Win a hand against {name}."),
        Trophy.WHOLE_CLUB: _("Win a hand against each of the club’s regulars."),
        Trophy.CENTURY: _("Win {number} hands."),
    }[trophy]
    return said.format(
        number=_FIGURES.get(trophy),
        name=characters.name(Level.HARD if trophy is Trophy.BEAT_HARD else Level.MASTER),
        chance=naming.percent(in_a_hand.LOST_CHANCE),
    )


def news(new: Mapping[int, Sequence[Trophy]], setup: Setup) -> str:
    """The result's line on the trophies that its hand earned, which are given by seat."""
    said = []
    for seat, trophies in new.items():
        named = ", ".join(map(name, trophies))
        if len(trophies) > _MOST_NAMED or len(new) > 1:
            named = ngettext("{count} trophy", "{count} trophies", len(trophies))
        line = _("New on your shelf: {trophies}.")
        if len(setup.here) > 1:
            line = _("New for {name}: {trophies}.")
        trophies_named = named.format(count=len(trophies))
        said.append(line.format(name=naming.player_name(setup, seat), trophies=trophies_named))
    return " ".join(said)
