"""The arena's figures."""

import math
from collections.abc import Sequence
from statistics import fmean, variance

from crapette.arena.bouts import Bout, MatchBout, Terms

_Z = 1.96


def win_rate(deals: Sequence[Sequence[Bout | MatchBout]]) -> tuple[float, float, float]:
    """The first contestant's share, a tie counting as an even one, and its 95% interval.

    The hands of one deal are not independent, so Wilson's interval is taken over as many
    independent hands as would vary as much as these deals do.
    """
    seats = len(deals[0])
    shares = [
        fmean(1 / seats if b.winner is None else 1 - b.winner for b in deal) for deal in deals
    ]
    rate = fmean(shares)
    spread = variance(shares) if len(shares) > 1 else 0
    hands = len(deals) * (rate * (1 - rate) / spread if spread else 1)
    pull = _Z**2 / hands
    middle = (rate + pull / 2) / (1 + pull)
    reach = _Z * math.sqrt((rate * (1 - rate) + pull / 4) / hands) / (1 + pull)
    return rate, max(0, middle - reach), min(1, middle + reach)


def hands_of(deals: Sequence[Sequence[Bout | MatchBout]]) -> list[Bout]:
    bouts = (bout for deal in deals for bout in deal)
    return [hand for b in bouts for hand in (b.hands if isinstance(b, MatchBout) else [b])]


def report(terms: Terms, deals: Sequence[Sequence[Bout | MatchBout]]) -> str:
    bouts = hands_of(deals)
    rate, low, high = win_rate(deals)
    first, second = terms.names
    stalemates, ties = sum(b.stalemate for b in bouts), sum(b.winner is None for b in bouts)
    played = f"{len(bouts)} hands on {len(deals)} {'deal' if len(deals) == 1 else 'deals'}"
    if terms.target:
        played = f"{len(deals) * terms.players} matches to {terms.target}, {len(bouts)} hands"
    lines = [
        f"{first} against {second}: {terms.rules.name}, {terms.players} players, {played}",
        f"{first} wins {rate:.1%} (95% interval {low:.1%} to {high:.1%})",
        f"stalemates {stalemates / len(bouts):.1%}, ties {ties}",
    ]
    for side, name in enumerate(terms.names):
        won = [bout.points for bout in bouts if bout.winner == side]
        moves = sum(bout.rearranged[side] for bout in bouts) / len(bouts)
        lines.append(
            f"{name}: {len(won)} wins, {sum(won) / len(bouts):.1f} points and"
            f" {moves:.0f} moves between houses a hand"
        )
        if times := sorted(1000 * second for bout in bouts for second in bout.seconds[side]):
            median, p99 = times[len(times) // 2], times[math.ceil(0.99 * len(times)) - 1]
            lines.append(
                f"  {len(times)} decisions: median {median:.1f} ms, p99 {p99:.1f} ms,"
                f" longest {times[-1]:.1f} ms"
            )
        if reasons := [b.forfeit[1] for b in bouts if b.forfeit and b.forfeit[0] == side]:
            lines.append(f"  forfeited {len(reasons)} hands, first because {reasons[0]}")
    return "\n".join(lines)
