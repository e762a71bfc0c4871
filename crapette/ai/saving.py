"""Hard's network with a taste added: it likes to keep its reserve cards for later."""

from functools import lru_cache

from crapette.ai.network.network import Network
from crapette.ai.network.weights import SCALE, StoredNetwork, shipped_path
from crapette.engine import RuleSet

_FEATURE = "piles: reserve cards"


@lru_cache(maxsize=8)
def saving_network(rules: RuleSet, players: int, thrift: int) -> Network:
    """Each card in a seat's reserve adds `thrift` hundredths to its log-odds of winning."""
    stored = StoredNetwork.read(shipped_path("hard", rules, players))
    weights, row = bytearray(stored.weights), stored.row_format(stored.seats)
    for place, first in enumerate(stored.first_rows()[_FEATURE]):
        for cards in range(stored.features[_FEATURE]):
            at = (first + cards) * row.size
            sums = list(row.unpack_from(weights, at))
            sums[place * (1 + stored.hidden)] += cards * thrift * SCALE // 100
            row.pack_into(weights, at, *sums)
    return Network(stored._replace(weights=bytes(weights)), players)
