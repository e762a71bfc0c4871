"""What a player can set, with the values each setting may take."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

Value = str | int | bool


def _setting(default: Value, comment: str, choices: Sequence[Value] = (True, False)) -> Any:
    return field(default=default, metadata={"comment": comment, "choices": choices})


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    language: str = _setting(
        "system", "The language of the game", ("system", "en", "fr", "de", "pt")
    )
    text_size: int = _setting(100, "The size of text, in percent", range(100, 141))
    table: str = _setting(
        "green", "The colour of the table", ("green", "blue", "burgundy", "slate")
    )
    card_back: int = _setting(1, "The pattern on the back of the cards", range(1, 4))
    large_index: bool = _setting(False, "Larger ranks and suits in the corners of the cards")
    four_colour: bool = _setting(False, "A colour for each suit")
    show_targets: bool = _setting(True, "Mark where the card you hold can go")
    show_required: bool = _setting(False, "Mark the cards that you must play")
    magnifier: bool = _setting(True, "Enlarge a long house when the pointer rests on it")
    auto_required: bool = _setting(False, "Make a required play when it leaves no choice")
    auto_turn: bool = _setting(False, "Turn your card when there is nothing else to play")
    auto_end: bool = _setting(True, "End your turn when there is nothing to play")
    one_click: bool = _setting(False, "One click plays a card that has only one place to go")
    end_on_hand: bool = _setting(True, "A second click on your hand ends the turn")
    speed: str = _setting(
        "normal", "The pace of the computer", ("step", "slow", "normal", "fast", "fastest")
    )
    reduced_motion: bool = _setting(False, "Less animation")
    volume: int = _setting(60, "The loudness of sounds", range(101))
    mute: bool = _setting(False, "No sound at all")
    speech: bool = _setting(False, "Announce the game through a screen reader")
    full_screen: bool = _setting(False, "Fill the screen")
    tutorial_offered: bool = _setting(False, "The tutorial has been offered once")


CHOICES: dict[str, Sequence[Value]] = {f.name: f.metadata["choices"] for f in fields(Settings)}
COMMENTS: dict[str, str] = {f.name: f.metadata["comment"] for f in fields(Settings)}
_SHARED = ("volume", "mute", "full_screen", "tutorial_offered", "language", "speech")
PERSONAL = tuple(key for key in CHOICES if key not in _SHARED)
"""Each person has their own. The rest are shared, so that anybody can find their way back."""
