"""The stack of scenes and the loop that runs them."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar

import pygame
from pygame import Event

from crapette.storage.people import Profile
from crapette.storage.placement import read_placement, write_placement
from crapette.storage.settings import Settings
from crapette.storage.store import Store
from crapette.ui import art
from crapette.ui.app import desktop
from crapette.ui.app.club_process import ClubProcess
from crapette.ui.app.keyboard import shortcut_key
from crapette.ui.app.notices import NoticeBar, notice_words
from crapette.ui.app.rater import Rater
from crapette.ui.app.resizing import Resizing
from crapette.ui.app.reviewer import Reviewer
from crapette.ui.app.routes import Import, Route
from crapette.ui.app.sound import Cue, Sounds
from crapette.ui.app.speech import Speech
from crapette.ui.app.thinker import Thinker
from crapette.ui.app.trophy_finder import TrophyFinder
from crapette.ui.app.window import Window
from crapette.ui.art import theme
from crapette.ui.art.deck import Deck, Look
from crapette.ui.art.felt import felt
from crapette.ui.text import i18n
from crapette.ui.text.i18n import pgettext
from crapette.ui.text.legible import legible
from crapette.ui.widgets import timing
from crapette.ui.widgets.finger import Finger
from crapette.ui.widgets.focus import ENTER
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.pointer import POINTER_EVENTS, WOBBLE, Pointer
from crapette.ui.widgets.scene import Scene

_LONGEST_STEP = 0.25
_LONGEST_SPOKEN = 5000
_AWAIT_LAYOUT = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_T = TypeVar("_T")


class Background(Protocol):
    def poll(self) -> bool:
        """Called whatever is on screen, even if minimised. True if there is something to draw."""

    def may_quit(self) -> bool:
        """Whether the app may end now. If not, the player is asked, and a yes ends it."""

    def close(self) -> None: ...


class App:
    go: Callable[[Route], None]
    """Opens the screen for a route. `navigation` supplies it."""

    def __init__(self, store: Store, size: tuple[int, int] | None = None) -> None:
        self.store = store
        self.window = Window(read_placement(store.home), size)
        i18n.use(self.settings.language)
        self.thinker = Thinker()
        self.reviewer = Reviewer(store.reviews)
        self.club = ClubProcess(store)
        self.trophies = TrophyFinder(store)
        self.rater = Rater(store)
        self.sounds = Sounds()
        self.speech = Speech()
        self.pointer = Pointer(desktop.double_click_time)
        self.finger = Finger()
        self.deck = Deck(self._look())
        self.pen = self._new_pen()
        self.notices = NoticeBar()
        self.scenes: list[Scene] = []
        self.online: Background | None = None
        self.each_frame: Callable[[], object] = lambda: None
        self.running = True
        self.by_keys = False
        """Whether a key was pressed more lately than a mouse button."""
        self.failure = ""
        """The latest unexpected error of this run, as a report may tell it."""
        self._minimised = False
        self._focus_spoken = ""
        self._voiceless = False
        self._resizing: Resizing | None = None
        self._awake = timing.STAY_AWAKE
        if self.settings.full_screen:
            self.window.fill_screen()

    @property
    def settings(self) -> Settings:
        return self.store.settings

    @property
    def profile(self) -> Profile:
        return self.store.profile

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def felt(self) -> pygame.Surface:
        return felt(self.pen.window.size, theme.FELTS[self.settings.table])

    def open(self, scene: Scene) -> None:
        if self.scenes:
            self.scene.leave()
        self.scenes.append(scene)
        self._show()

    def close(self) -> None:
        """Go back to the scene below."""
        self.scenes.pop().leave()
        self._show()

    def replace(self, scene: Scene) -> None:
        """Open a scene in place of this one."""
        self.scene.leave()
        self.scenes[-1] = scene
        self._show()

    def go_home(self, then: Scene | None = None) -> None:
        """Close everything above the menu, and open `then` on it."""
        self.scene.leave()
        self.scenes[0].move_focus(None)
        self.scenes[1:] = [then] if then else []
        self._show()

    def coming_back(self, then: Callable[[_T], object]) -> Callable[[_T], None]:
        """Wrap `then`, so that it first closes whatever has been opened since this call."""
        depth = len(self.scenes)

        def back(answer: _T) -> None:
            self.scene.leave()
            del self.scenes[depth:]
            self._show()
            then(answer)

        return back

    def change_settings(self, **changes: str | int | bool) -> None:
        self.store.change_settings(**changes)
        if changes.get("full_screen") is True:
            self.window.fill_screen()
        elif changes.get("full_screen") is False:
            self.window.leave_full_screen()
        i18n.use(self.settings.language)
        self.deck.restyle(self._look())
        self._follow_size()
        if not self._resizing:
            self._rearrange()

    def switch_profile(self, profile: Profile) -> None:
        self.store.switch_profile(profile)
        self.change_settings()

    def sound(self, cue: Cue) -> None:
        self.sounds.play(cue, 0 if self.settings.mute else self.settings.volume / 100)

    def speak(self, words: str, *, interrupt: bool = True) -> None:
        if words and self.settings.speech:
            self.speech.say(legible(words, _LONGEST_SPOKEN), interrupt=interrupt)

    def notify(self, words: str) -> None:
        self.notices.add(words)
        self.speak(words, interrupt=False)

    def quit(self) -> None:
        if not self.online or self.online.may_quit():
            self.running = False

    def run(self) -> None:
        last = time.perf_counter()
        while self.running:
            now = time.perf_counter()
            drew = self.step(min(now - last, _LONGEST_STEP))
            last = now
            # Polling between naps costs a tenth of what pygame.event.wait does.
            rest = timing.FRAME - (time.perf_counter() - now) if drew else timing.IDLE_NAP
            time.sleep(max(0.0, rest))

    def step(self, seconds: float) -> bool:
        """Make one frame: input, time and drawing. Return False if there was nothing to do."""
        with self.thinker.waiting():
            return self._step(seconds)

    def shut_down(self) -> None:
        self.thinker.close()
        self.club.close()
        self.sounds.close()
        self.speech.close(meanwhile=pygame.event.pump)
        write_placement(self.store.home, self.window.placement())
        self.window.destroy()
        if self.online:
            self.online.close()

    def _step(self, seconds: float) -> bool:
        self._awake -= seconds
        self.pointer.update(seconds)
        self.finger.update(seconds)
        for event in pygame.event.get():
            self._handle(event)
            self._awake = timing.STAY_AWAKE
        self.each_frame()
        self.window.follow(seconds)
        self._follow_speech()
        self.reviewer.poll(self.thinker)
        if self.rater.poll(self.thinker, seconds) | self.trophies.poll(self.thinker, seconds):
            self._awake = max(self._awake, timing.FRAME)
        for notice in self.store.take_notices():
            self.notify(notice_words(notice))
        if self.online and self.online.poll():
            self._awake = max(self._awake, timing.FRAME)
        if self.scene.busy or self.notices.busy or self.deck.unfinished:
            self._awake = timing.STAY_AWAKE
        if self._minimised or self._awake <= 0:
            self.sounds.rest()
            return False
        self._follow_size()
        if self._resizing and self._resizing.step(seconds):
            self._awake = timing.STAY_AWAKE
            return True
        self._resizing = None
        self.scene.update(seconds)
        self.notices.update(seconds)
        self._speak_focus()
        self._compose()
        if self.pen.canvas.paint(self.window.get_surface()):
            self.window.flip()
        return True

    def _show(self) -> None:
        self.scene.on_button = partial(self.sound, Cue.CLICK)
        self.scene.arrange(self.pen)
        self.scene.enter()
        self.pointer.change_screen()
        self._awake = timing.STAY_AWAKE
        self.speak(self.scene.spoken())
        self._focus_spoken = ""

    def _follow_speech(self) -> None:
        """Settings says so if there is no voice, which is known only some time after asking."""
        if self.settings.speech and not self._voiceless and not self.speech.available:
            self._voiceless, self._awake = True, timing.STAY_AWAKE
            self._rearrange()

    def _speak_focus(self) -> None:
        focus = self.scene.focus
        words = f"{focus.describe()}. {focus.hint}".strip() if focus else ""
        if words != self._focus_spoken:
            # The first focus of a screen waits for the screen's own words.
            self.speak(words, interrupt=bool(self._focus_spoken))
            self._focus_spoken = words

    def _compose(self) -> None:
        self.deck.begin_frame()
        self.pen.written.clear()
        lowest = max(n for n, scene in enumerate(self.scenes) if not scene.overlay)
        for scene in self.scenes[lowest:]:
            scene.draw(self.pen)
        self.notices.draw(self.pen)

    def _handle(self, event: Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.by_keys = event.type == pygame.KEYDOWN
        if self._resizing and event.type in _AWAIT_LAYOUT:
            self._resizing.finish()
            self._resizing = None
        if event.type == pygame.KEYDOWN:
            event.key = shortcut_key(event)
            self.pointer.end_double_click()
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN):
            self._minimised = True
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN):
            self._minimised = False
            self._expose()
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._expose()
        elif event.type == pygame.KEYDOWN and _asks_full_screen(event):
            self.change_settings(full_screen=not self.settings.full_screen)
        elif event.type == pygame.DROPFILE:
            self.go(Import(Path(event.file)))
        elif event.type in POINTER_EVENTS:
            self._point(event)
        else:
            self.scene.handle(event)

    def _point(self, event: Event) -> None:
        # On a high-density screen the pointer counts in points and the surface in pixels.
        scale, wobble = self.pen.window.w / self.window.size[0], self.pen.px(WOBBLE)
        event.pos = (round(event.pos[0] * scale), round(event.pos[1] * scale))
        if self.finger.is_echo(event, wobble) or not self.pointer.take(event, wobble):
            return
        if self.notices.dismiss(event):
            self.pointer.change_screen()
        elif self.finger.swipes(event, self.scene.scrolling):
            self.scene.forget_pointer()
            self.pointer.end_double_click()
        else:
            self.scene.handle(event)
        if event.type == pygame.MOUSEBUTTONUP and self.finger.touching:
            # A lifted finger rests on nothing.
            self.scene.forget_pointer()
            self.scene.handle(Event(pygame.WINDOWLEAVE))

    def _expose(self) -> None:
        self._follow_size()
        if not self._resizing:
            self.pen.canvas.forget()

    def _follow_size(self) -> None:
        if self.window.get_surface().size == self.pen.window.size or self._resizing:
            return
        if self.pen.canvas.blank:
            self._rearrange()
        else:
            self._resizing = Resizing(self.window, self.pen, self._rearrange, self._compose)

    def _rearrange(self) -> Pen:
        self.pen = self._new_pen()
        for scene in self.scenes:
            scene.arrange(self.pen)
        return self.pen

    def _new_pen(self) -> Pen:
        size = self.window.get_surface().size
        return Pen(size, self.settings.text_size / 100, size[0] / self.window.size[0])

    def _look(self) -> Look:
        settings = self.settings
        letters = pgettext("the letters on Jack, Queen and King", "JQK")
        style = art.DeckStyle(settings.large_index, settings.four_colour, letters)
        return Look(style, art.BACKS[settings.card_back - 1])


def _asks_full_screen(event: Event) -> bool:
    return bool(event.key == pygame.K_F11 or (event.key in ENTER and event.mod & pygame.KMOD_ALT))
