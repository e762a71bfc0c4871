"""What the table tells a player to do next."""

from crapette.engine import RuleSet
from crapette.engine.moves import must_fill_house
from crapette.play.game import Game
from crapette.play.setup import Setup
from crapette.ui.text import naming
from crapette.ui.text.duties import duty_words
from crapette.ui.text.i18n import _


def whose_turn(setup: Setup, seat: int) -> str:
    if naming.is_you(setup, seat):
        return _("Your turn")
    return _("{name} to play").format(name=naming.player_name(setup, seat))


def prompt(game: Game, selected: bool) -> str:
    if game.hand.result:
        return _("The hand is over.")
    setup, seat = game.setup, game.actor
    name = naming.player_name(setup, seat)
    if seat in setup.here:
        return addressed(setup, seat, _advice(game, selected))
    if game.proving and game.level(seat):
        return _("{name} shows the missed play.").format(name=name)
    if game.proving:
        return _("{name} is looking for the missed play.").format(name=name)
    may_skip = game.may_skip(seat)
    if may_skip and setup.rules.has_further_duties:
        return _("{name} is playing. Call Touch if a compulsory play is missed.").format(name=name)
    if may_skip:
        return _("{name} is playing. Call Touch if a foundation is missed.").format(name=name)
    return _("{name} is playing.").format(name=name)


def _advice(game: Game, selected: bool) -> str:
    position = game.hand.position
    if selected:
        return _("Now choose where it goes.")
    if game.proving:
        view = game.hand.view()
        if view.proof_cards:
            return _("Prove it: play the card that had to go first to a foundation.")
        first, *others = map(duty_words, view.proof_duties)
        if not others:
            return first.prove.format(offender=naming.player_name(game.setup, position.mover))
        plays = ", ".join(duty.play for duty in (first, *others[:-1]))
        return _("Prove it: {plays}, or {play}.").format(plays=plays, play=others[-1].play)
    if position.turned:
        return _("Play the turned card, or end your turn.")
    if not position.has_card_to_turn():
        return _("Play what you can, then end your turn.")
    if must_fill_house(position) and not position.rules.must_fill:
        return _("Play what you can, and fill the empty house.")
    if game.hand.state.turn.number < position.players:
        return opening_advice(position.rules)
    return _("Play what you can, or turn a card from your hand.")


def addressed(setup: Setup, seat: int, advice: str) -> str:
    """The advice, after the player's name where it could be meant for somebody else."""
    if naming.is_you(setup, seat):
        return advice
    return _("{name}: {advice}").format(name=naming.player_name(setup, seat), advice=advice)


def opening_advice(rules: RuleSet) -> str:
    """The advice on a first turn. A reminder that stood on every turn would not be read."""
    if rules.has_further_duties:
        return _("Compulsory plays first. Then play what you can, or turn a card.")
    return _("Foundations first. Then play what you can, or turn a card from your hand.")


def with_clock(prompt: str, seconds_left: float | None) -> str:
    if seconds_left is None:
        return prompt
    return f"{prompt} {_('Time left: {time}.').format(time=naming.clock(seconds_left))}".strip()


def plays_on(setup: Setup, seat: int) -> str:
    return _("{name} sees a way forward and plays on.").format(name=naming.player_name(setup, seat))


def no_room() -> str:
    return _("The table has no room for three players with so many houses.")


def proof_returns(rules: RuleSet) -> str:
    if not rules.touch_takes_back:
        return _("Under these rules nothing is taken back: the cards lie as they did at the call.")
    return _("A proof only shows the card, so it goes back.")


def offers_to_count(setup: Setup, seat: int) -> str:
    return _("{name} offers to count the cards.").format(name=naming.player_name(setup, seat))
