"""The names of the speeds."""

from crapette.ui.text.i18n import _


def speed_names() -> dict[str, str]:
    """By the setting's value, slowest first."""
    return {
        "step": _("In steps"),
        "slow": _("Slow"),
        "normal": _("Normal"),
        "fast": _("Fast"),
        "fastest": _("Fastest"),
    }
