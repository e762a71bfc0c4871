"""What the property tests share."""

from hypothesis import settings
from hypothesis import strategies as st

from crapette.engine import RULE_SETS, RuleSet
from crapette.engine.rules import RESERVE_SIZES, RULE_OPTIONS

FIELDS = {"name": st.text(min_size=1, max_size=5)} | {
    field: st.sampled_from(option.values) for field, option in RULE_OPTIONS.items()
}
# Sampled evenly, hardly a mixture would be without a reserve.
FIELDS["reserve_size"] = st.sampled_from([0, 0, 1, 2, 5, 9, 13, 13, 20, RESERVE_SIZES[-1]])
RULES = st.sampled_from(list(RULE_SETS.values())) | st.builds(RuleSet, **FIELDS)


def quick(examples):
    return settings(max_examples=examples)
