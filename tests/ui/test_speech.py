import sys
import threading
import time
from queue import Empty, Queue
from types import SimpleNamespace

import pytest

from crapette.ui.app.speech import Speech

PATIENCE = 60


class Voice:
    """A back end with prismatoid's manners, which can be held in the middle of a line."""

    name = "NVDA"

    def __init__(self):
        self.heard = Queue()
        self.free = threading.Event()
        self.free.set()
        self.threads = set()

    def create_best(self):
        self.threads.add(threading.current_thread())
        return self

    def speak(self, text, interrupt=False):
        self.threads.add(threading.current_thread())
        if not text or b"\0" in text.encode() or text == "fail":
            raise ValueError(text)
        self.heard.put(f"[stop] {text}" if interrupt else text)
        self.free.wait(PATIENCE)

    output = speak

    def stop(self):
        self.heard.put("[stop]")

    def next(self, count=1):
        return [self.heard.get(timeout=PATIENCE) for _ in range(count)]


@pytest.fixture
def voice(monkeypatch):
    voice = Voice()
    monkeypatch.setitem(sys.modules, "prism", SimpleNamespace(Context=lambda: voice))
    return voice


@pytest.fixture
def speech(voice):
    speech = Speech()
    yield speech
    voice.free.set()
    speech.close()


def hold(speech, voice):
    voice.free.clear()
    speech.say("first")
    assert voice.next() == ["first"]


def await_failure(speech):
    deadline = time.monotonic() + PATIENCE
    while speech.available:
        assert time.monotonic() < deadline
        time.sleep(0.005)


def raising(error):
    def call(*_arguments):
        raise error

    return call


def test_lines_are_said_in_order_by_one_other_thread(speech, voice):
    assert not voice.threads
    assert speech.available
    speech.say("Seven of hearts")
    speech.say("Dame de cœur")
    assert voice.next(2) == ["Seven of hearts", "Dame de cœur"]
    assert len(voice.threads) == 1
    assert threading.current_thread() not in voice.threads


@pytest.mark.parametrize(
    "prism",
    [
        None,
        SimpleNamespace(),
        SimpleNamespace(Context=raising(OSError())),
        SimpleNamespace(Context=lambda: SimpleNamespace(create_best=raising(ValueError()))),
    ],
    ids=["absent", "another prism", "broken", "no back end"],
)
def test_with_nothing_to_speak_through_nothing_raises(speech, monkeypatch, prism):
    monkeypatch.setitem(sys.modules, "prism", prism)
    speech.say("before")
    await_failure(speech)
    speech.say("after", interrupt=True)
    assert not speech.available


def test_a_back_end_that_needs_the_main_thread_is_never_waited_for(speech, voice):
    """As on macOS, where each call runs once the main thread takes its events."""
    main_thread_free, served = threading.Semaphore(0), []

    def on_main_thread(result):
        served.append(main_thread_free.acquire(timeout=PATIENCE))
        return result

    voice.create_best = lambda: on_main_thread(voice)
    voice.stop = lambda: on_main_thread(None)
    assert speech.available
    speech.say("kept")
    assert served == []
    main_thread_free.release()
    assert voice.next() == ["kept"]
    speech.close(meanwhile=main_thread_free.release)
    assert served == [True, True]


def test_settings_says_that_there_is_no_voice_once_that_is_known(open_window, voice):
    searched = threading.Event()
    voice.create_best = lambda: searched.wait(PATIENCE) and raising(ValueError())()
    window = open_window(speech=True)
    window.push("Settings")
    assert "No voice" not in window.widget("Speech").hint
    searched.set()
    await_failure(window.app.speech)
    window.step()
    assert "No voice" in window.widget("Speech").hint


def test_an_interruption_drops_what_is_waiting(speech, voice):
    hold(speech, voice)
    speech.say("stale")
    speech.say("Touch!", interrupt=True)
    speech.say("then")
    voice.free.set()
    assert voice.next(2) == ["[stop] Touch!", "then"]


def test_a_backlog_keeps_the_newest_lines_and_the_interruption(speech, voice):
    hold(speech, voice)
    for number in range(100):
        speech.say(str(number), interrupt=number == 0)
    voice.free.set()
    assert voice.next(16) == ["[stop] 84", *map(str, range(85, 100))]


def test_speech_dispatcher_is_not_handed_lines_it_could_not_drop(speech, voice):
    voice.name = "Speech Dispatcher"
    speech.say("long " * 1000)
    speech.say("stale")
    voice.next()
    with pytest.raises(Empty):
        voice.heard.get(timeout=0.1)
    speech.say("Go", interrupt=True)
    speech.say("on")
    assert voice.next(2) == ["[stop] Go", "on"]


def test_odd_text_and_a_failed_line_do_not_end_speech(speech, voice):
    speech.say("", interrupt=True)
    for text in (" ", "fail", "a\0b\ud800"):
        speech.say(text)
    assert voice.next(2) == ["[stop]", "a b"]


def test_a_back_end_that_can_only_speak_is_used(speech, voice):
    voice.output = raising(NotImplementedError())
    speech.say("Ace")
    assert voice.next() == ["Ace"]


def test_closing_stops_the_voice_for_good(speech, voice):
    speech.say("Ace")
    voice.next()
    speech.close()
    speech.say("late")
    assert voice.next() == ["[stop]"]
    assert not speech.available
    assert not any(thread.is_alive() for thread in voice.threads)
    assert voice.heard.empty()
