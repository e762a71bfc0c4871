"""What the table tells a player to do next."""

from crapette.engine import Ending, RuleSet, scoring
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
    may_skip = not setup.strict and (setup.slips or not game.level(seat))
    if may_skip and setup.rules.has_further_duties:
        return _("{name} is playing. Call Touch if a required play is missed.").format(name=name)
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
    if must_fill_house(position):
        return _("Foundations first. Then fill the empty house.")
    return usual_advice(position.rules)


def addressed(setup: Setup, seat: int, advice: str) -> str:
    """With the player's name, where it could be meant for somebody else."""
    if naming.is_you(setup, seat):
        return advice
    return _("{name}: {advice}").format(name=naming.player_name(setup, seat), advice=advice)


def usual_advice(rules: RuleSet) -> str:
    if rules.has_further_duties:
        return _("Required plays first. Then play what you can, or turn a card.")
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


def stalemate_outcome(game: Game) -> str:
    result = scoring.stalemate(game.hand.position, Ending.AGREED)
    if result.winner is None:
        return _("The lowest count is shared, so nobody would score.")
    if naming.is_you(game.setup, result.winner):
        return _("You would win, and score {points}.").format(points=result.points)
    name = naming.player_name(game.setup, result.winner)
    return _("{name} would win, and score {points}.").format(name=name, points=result.points)


def stalemate_near(game: Game) -> str:
    winner = scoring.stalemate(game.hand.position, Ending.AGREED).winner
    if winner is None:
        return _("Stalemate is near: all square")
    if naming.is_you(game.setup, winner):
        return _("Stalemate is near: you would win")
    return _("Stalemate is near: {name} would win").format(
        name=naming.player_name(game.setup, winner)
    )


def hurrying(always: bool) -> str:
    return _("The computer hurries from now on.") if always else _("The computer takes its time.")
