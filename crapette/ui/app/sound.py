"""The game's sounds. A thread owns the audio device, so that no frame waits for it."""

import ctypes
import random
import sys
import threading
import time
from enum import StrEnum, auto
from queue import Empty, SimpleQueue
from typing import NamedTuple

import pygame

from crapette.resources import ASSETS

_FOLDER = ASSETS / "sounds"
_RATE = 44100
_BUFFER = 512
_VOICES = 16
_SIGNED_16_BITS = 0x8010
_ANY_RATE = 1
# These times are in seconds.
_SAME_SOUND = 0.05
_TOO_LATE = 0.5
# The device stays open through a pause for thought, since reopening makes some speakers pop.
_LINGER = 5.0
_RETRY = 60.0
_CLOSE_WAIT = 3.0
_MIXER = threading.Lock()
"""A process has one mixer, however many windows it makes."""


class Cue(StrEnum):
    DEAL = auto()
    LIFT = auto()
    PLACE = auto()
    FLIP = auto()
    FOUNDATION = auto()
    REFUSED = auto()
    YOUR_TURN = auto()
    TOUCH = auto()
    PROVED = auto()
    FAILED = auto()
    TICK = auto()
    WIN = auto()
    LOSE = auto()
    CLICK = auto()


class _Play(NamedTuple):
    cue: Cue
    gain: float
    asked: float


class _Order(StrEnum):
    REST = auto()
    CLOSE = auto()


class Sounds:
    """Plays the game's sounds. With no audio device it does nothing."""

    def __init__(self) -> None:
        self._orders: SimpleQueue[_Play | _Order] = SimpleQueue()
        self._worker: threading.Thread | None = None
        self._last: dict[Cue, float] = {}
        self._resting = True
        self._closed = False

    def play(self, cue: Cue, volume: float) -> None:
        """`volume` is the player's slider, from 0 to 1."""
        now = time.monotonic()
        if self._closed or not volume > 0:
            return
        if cue in self._last and now - self._last[cue] < _SAME_SOUND:
            return
        self._last[cue] = now
        self._resting = False
        # Squared, half way along the slider sounds about half as loud.
        self._orders.put(_Play(cue, min(volume, 1.0) ** 2, now))
        if self._worker is None:
            self._worker = threading.Thread(target=self._work, name="sound", daemon=True)
            self._worker.start()

    def rest(self) -> None:
        """Let go of the device once all is quiet. Free to call on every idle frame."""
        if not self._resting:
            self._resting = True
            self._orders.put(_Order.REST)

    def close(self) -> None:
        """Call before `pygame.quit`."""
        self._closed = True
        if self._worker is not None:
            self._orders.put(_Order.CLOSE)
            self._worker.join(_CLOSE_WAIT)
            self._worker = None

    def _work(self) -> None:
        device = _Device()
        patience: float | None = None
        while not self._closed:
            try:
                order = self._orders.get(timeout=patience)
            except Empty:
                with _MIXER:
                    if not device.busy:
                        device.release()
                        patience = None
                continue
            patience = _LINGER if order is _Order.REST else None
            if isinstance(order, _Play):
                with _MIXER:
                    device.play(order)
        with _MIXER:
            device.release()


class _Device:
    """The mixer and what is loaded into it. Only a sound thread touches it."""

    def __init__(self) -> None:
        self._takes: dict[Cue, list[pygame.mixer.Sound]] = {}
        self._previous: dict[Cue, int] = {}
        self._open = False
        self._next_try = 0.0

    @property
    def busy(self) -> bool:
        return self._open and pygame.mixer.get_init() is not None and pygame.mixer.get_busy()

    def play(self, order: _Play) -> None:
        if not self._open and time.monotonic() < self._next_try:
            return
        try:
            # SDL counts openings but pygame closes once, which would leave it stuck for good.
            if pygame.mixer.get_init() is None:
                _open_mixer()
            self._open = True
            take = self._take(order.cue)
            # After a slow open, a sound would belong to nothing on the screen.
            if take is not None and time.monotonic() - order.asked < _TOO_LATE:
                # The mixer has 128 steps, and the slider's low end must not round to silence.
                take.set_volume(max(order.gain, 1 / 128))
                take.play()
        except (pygame.error, NotImplementedError):
            self.release()
            self._next_try = time.monotonic() + _RETRY

    def release(self) -> None:
        self._takes.clear()
        if self._open:
            self._open = False
            pygame.mixer.quit()

    def _take(self, cue: Cue) -> "pygame.mixer.Sound | None":
        """Pick one of the cue's recordings, never the same twice running."""
        if cue not in self._takes:
            self._takes[cue] = _load(cue)
        takes = self._takes[cue]
        if not takes:
            return None
        others = [n for n in range(len(takes)) if n != self._previous.get(cue)]
        self._previous[cue] = random.choice(others or [0])
        return takes[self._previous[cue]]


def _open_mixer() -> None:
    """Open the device through ctypes, which lets other threads run meanwhile.

    `pygame.mixer.init` keeps the interpreter lock, so from any thread a slow device would freeze
    the window. It accepts a device that is already open, and is the fallback.
    """
    try:
        library = "SDL2_mixer.dll" if sys.platform == "win32" else pygame.mixer.__file__
        open_device = ctypes.CDLL(library).Mix_OpenAudioDevice
    except (OSError, AttributeError):
        pass
    else:
        if open_device(_RATE, _SIGNED_16_BITS, 2, _BUFFER, None, _ANY_RATE) != 0:
            pygame.mixer.quit()
            raise pygame.error("no audio device")
    pygame.mixer.init(_RATE, -16, 2, _BUFFER)
    # Also what makes pygame set up its channels, for a device it did not open itself.
    pygame.mixer.set_num_channels(_VOICES)


def _load(cue: Cue) -> "list[pygame.mixer.Sound]":
    takes = []
    for path in sorted(_FOLDER.glob(f"{cue}-*.wav")):
        try:
            takes.append(pygame.mixer.Sound(path))
        except (pygame.error, OSError):
            continue  # A damaged file costs its own sound only.
    return takes
