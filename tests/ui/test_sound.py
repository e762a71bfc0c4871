import os
import runpy
import struct
import subprocess
import sys
import threading
import time
import wave
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import pygame
import pytest

from crapette.resources import ASSETS
from crapette.ui.app import sound as module
from crapette.ui.app.sound import Cue, Sounds

FILES = sorted((ASSETS / "sounds").glob("*.wav"))


@pytest.fixture
def clock(monkeypatch):
    """It moves only when the test moves it."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(module, "time", clock)
    return clock


@pytest.fixture
def sounds(monkeypatch, clock):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(module, "_LINGER", 0.02)
    pygame.mixer.quit()
    sounds = Sounds()
    yield sounds
    sounds.close()


@pytest.fixture
def played(monkeypatch):
    """The file and volume of everything that reaches the real mixer."""
    played = []

    class Spy(pygame.mixer.Sound):
        def __init__(self, path):
            super().__init__(path)
            self.name = path.stem

        def play(self):
            assert super().play(), "no channel was free"
            played.append((self.name, self.get_volume()))

    monkeypatch.setattr(pygame.mixer, "Sound", Spy)
    return played


def sound_threads():
    return {thread for thread in threading.enumerate() if thread.name == "sound"}


def soon(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.005)
    return condition()


def samples(path):
    with wave.open(str(path)) as file:
        return struct.unpack(f"={file.getnframes()}h", file.readframes(file.getnframes()))


def test_every_cue_plays_its_own_file(sounds, played):
    for cue in Cue:
        sounds.play(cue, 1)
    assert soon(lambda: [name.split("-")[0] for name, _ in played] == list(Cue))


def test_muted_opens_no_device(sounds):
    before = sound_threads()
    sounds.play(Cue.WIN, 0)
    sounds.rest()
    assert sound_threads() <= before and pygame.mixer.get_init() is None


@pytest.mark.parametrize(("slider", "gain"), [(1, 1), (0.5, 0.25), (0.01, 1 / 128), (7, 1)])
def test_the_slider_is_curved_and_never_rounds_to_silence(sounds, played, slider, gain):
    sounds.play(Cue.TICK, slider)
    assert soon(lambda: played == [("tick-1", gain)])


def test_a_burst_of_one_cue_plays_once(sounds, played):
    sounds.play(Cue.CLICK, 1)
    for cue in [Cue.TICK] * 10 + [Cue.WIN]:
        sounds.play(cue, 1)
    assert soon(lambda: [name for name, _ in played] == ["click-1", "tick-1", "win-1"])


def test_a_card_never_sounds_the_same_twice_running(sounds, played, clock):
    for count in range(1, 9):
        sounds.play(Cue.PLACE, 1)
        assert soon(lambda count=count: len(played) == count)
        clock.now += 0.07
    assert all(first != second for first, second in pairwise(played))


def test_resting_lets_a_sound_end_then_frees_the_device_until_the_next(sounds, played):
    started = time.monotonic()
    sounds.play(Cue.TOUCH, 1)
    sounds.rest()
    assert soon(lambda: played)
    assert soon(lambda: pygame.mixer.get_init() is None)
    assert time.monotonic() - started > 0.5
    sounds.play(Cue.WIN, 1)
    assert soon(lambda: len(played) == 2)


def test_two_windows_leave_the_device_fit_for_a_third(sounds, played):
    windows = [Sounds(), Sounds()]
    windows[0].play(Cue.CLICK, 1)
    assert soon(lambda: len(played) == 1)
    windows[1].play(Cue.CLICK, 1)
    assert soon(lambda: len(played) == 2)
    for window in windows:
        window.close()
    sounds.play(Cue.CLICK, 1)
    sounds.rest()
    assert soon(lambda: len(played) == 3 and pygame.mixer.get_init() is None)


def test_closing_frees_the_device_for_good(sounds, played):
    sounds.play(Cue.WIN, 1)
    assert soon(lambda: played)
    sounds.close()
    before = sound_threads()
    sounds.play(Cue.LOSE, 1)
    assert sound_threads() <= before and pygame.mixer.get_init() is None


def test_no_device_is_silent_and_is_tried_again_only_later(sounds, played, clock, monkeypatch):
    tried, play = threading.Semaphore(0), module._Device.play
    monkeypatch.setattr(module._Device, "play", lambda *order: play(*order) or tried.release())
    for cue, driver, second in [
        (Cue.WIN, "none-such", 0),
        (Cue.LOSE, "dummy", 59),
        (Cue.TICK, "dummy", 61),
    ]:
        monkeypatch.setenv("SDL_AUDIODRIVER", driver)
        clock.now = second
        sounds.play(cue, 1)
        assert tried.acquire(timeout=60)
    assert played == [("tick-1", 1)]


def test_a_sound_that_a_slow_device_made_late_is_dropped(sounds, played, clock, monkeypatch):
    open_mixer = module._open_mixer

    def open_slowly():
        open_mixer()
        clock.now += 1

    monkeypatch.setattr(module, "_open_mixer", open_slowly)
    sounds.play(Cue.WIN, 1)
    assert soon(lambda: clock.now)
    sounds.play(Cue.TICK, 1)
    assert soon(lambda: played) == [("tick-1", 1)]


def test_pygame_opens_the_device_where_ctypes_cannot(sounds, played, monkeypatch):
    monkeypatch.setattr(module.ctypes, "CDLL", lambda _name: object())
    sounds.play(Cue.WIN, 1)
    assert soon(lambda: played)


def test_damaged_or_missing_files_spare_the_rest(sounds, played, monkeypatch, tmp_path):
    (tmp_path / "win-1.wav").write_bytes(b"not a sound")
    (tmp_path / "tick-1.wav").write_bytes(FILES[0].read_bytes())
    monkeypatch.setattr(module, "_FOLDER", tmp_path)
    for cue in (Cue.WIN, Cue.LOSE, Cue.TICK):
        sounds.play(cue, 1)
    assert soon(lambda: played == [("tick-1", 1)])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_a_device_that_hangs_does_not_stall_the_frame(tmp_path):
    # Opening the pipe lasts until the main thread reads it, which a stalled one never would.
    pipe = tmp_path / "device"
    os.mkfifo(pipe)
    script = (
        "import os, sys, time; from crapette.ui.app.sound import Cue, Sounds\n"
        "Sounds().play(Cue.WIN, 1); time.sleep(0.3)\n"
        "os._exit(not open(sys.argv[1], 'rb').read(1))"
    )
    device = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(pipe)}
    command = [sys.executable, "-c", script, pipe]
    subprocess.run(command, env=os.environ | device, cwd=ASSETS.parent, timeout=120, check=True)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_file_has_no_click_clipping_or_offset(path):
    values = samples(path)
    assert values[0] == values[-1] == 0
    assert 2000 < max(map(abs, values)) < 16384
    assert abs(sum(values) / len(values)) < 1


def test_the_files_are_small_and_come_from_the_script():
    assert sum(path.stat().st_size for path in FILES) < 600_000
    script = runpy.run_path(str(ASSETS.parent / "build" / "make_sounds.py"))
    assert set(script["RECIPES"]) == set(Cue)
    for cue in (Cue.PLACE, Cue.REFUSED):
        recipe, name = script["RECIPES"][cue], f"{cue}-1.wav"
        made = script["master"](recipe.make(Random(name)), recipe)
        assert made == pytest.approx(samples(ASSETS / "sounds" / name), abs=1)
