"""The pages on the score and on stalemates."""

from crapette.engine.scoring import Holding
from crapette.play.setup import Setup
from crapette.ui.rulebook.page import BookPage, Heap, face_down, fan, page, panel, pile, reserve
from crapette.ui.text import naming, rule_words
from crapette.ui.text.i18n import _

_HAND, _WASTE, _RESERVE = 8, 3, 5
_STUCK = (8, 16, 11)


def scoring(setup: Setup) -> list[BookPage]:
    return [_going_out(setup), _stalemate(setup), _match(setup)]


def _going_out(setup: Setup) -> BookPage:
    rules, said = setup.rules, rule_words.scoring(setup)
    left, each = min(_RESERVE, rules.reserve_for(len(setup.players))), rules.reserve_points
    count = Holding.of((_HAND, _WASTE, left), each).points
    panels = [
        panel(_("Hand: {points} points").format(points=_HAND), face_down(_HAND, _HAND, "b")),
        panel(
            _("Waste: {points} points").format(points=_WASTE),
            Heap(pile("7Hb").cards * _WASTE, tag=str(_WASTE)),
        ),
    ]
    if left:
        caption = _("Reserve: {sum}").format(sum=f"{each} × {left} = {each * left}")
        panels.insert(0, panel(caption, reserve(rules, "KSb", left, left)))
    worked = (
        _("These piles count {count}. With the bonus, that makes {total}.")
        if rules.bonus
        else _("These piles count {count}.")
    )
    total = worked.format(count=count, total=count + rules.bonus)
    return page(_("Counting the score"), panels, said.winner, said.counting, total)


def _stalemate(setup: Setup) -> BookPage:
    counts = _STUCK[: len(setup.players)]
    won = sum(count - min(counts) for count in counts)
    return page(
        _("Stalemate"),
        [
            panel(
                _("Count {count}: scores {points}").format(
                    count=count, points=won if count == min(counts) else 0
                ),
                face_down(count, count, pack),
            )
            for count, pack in zip(counts, "abc", strict=False)
        ],
        rule_words.scoring(setup).stalemate,
        _("There is no bonus. If the lowest count is shared, nobody scores."),
        _(
            "It is a stalemate when nobody can move, when play has gone round and round with no"
            " progress, or when everyone agrees."
        ),
    )


def _match(setup: Setup) -> BookPage:
    said = rule_words.scoring(setup)
    return page(
        _("Winning the game"),
        [panel(naming.length_name(setup.target, setup.hands), fan("9H TH JH QH KH"))],
        said.length,
        said.starts,
        _("If you resign, the opponent with the lowest count wins the hand.")
        if len(setup.players) == 3
        else _("If you resign, your opponent wins the hand and scores as usual."),
    )
