"""The three questions of the first launch."""

from enum import Enum, auto

from pygame import Surface

from crapette.ai import Level
from crapette.engine import RULE_SETS, RuleSet
from crapette.storage.people import tidy
from crapette.ui.app import App
from crapette.ui.app.routes import FindRules, Place
from crapette.ui.art import theme, vignettes
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Line
from crapette.ui.forms.name_form import (
    NameForm,
    easier_reading,
    reading_of,
    reading_rows,
    text_sizes,
)
from crapette.ui.forms.usual import language_of, local_rules, make_usual, make_usual_opponent
from crapette.ui.home.menu import quick_play
from crapette.ui.text import naming
from crapette.ui.text.i18n import LANGUAGES, _
from crapette.ui.text.legible import is_blank
from crapette.ui.widgets import emblems
from crapette.ui.widgets.choices import PictureChoice
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Note, Widget

_READING, _NAME, _RULES = range(3)
_GREETINGS = {"en": "Hello", "fr": "Bonjour", "de": "Hallo", "pt": "Olá"}


class _Instead(Enum):
    """The answers that are not a rule set."""

    FIND = auto()
    LEARN = auto()


def welcome(app: App) -> None:
    """Open the first questions, unless they or an earlier release's lesson were offered."""
    if not app.settings.tutorial_offered:
        app.open(FirstRun(app))


class FirstRun(NameForm):
    def __init__(self, app: App) -> None:
        super().__init__(app, app.profile.name, app.profile.picture)
        self.page = _READING
        self._answer: RuleSet | _Instead | None = None

    @property
    def rules(self) -> RuleSet | _Instead:
        """The rules chosen. Until the question is answered, the language suggests them."""
        return self._answer or local_rules(self.app)

    def title(self) -> str:
        titles = _("Welcome to Crapette"), _("What is your name?"), _("How did you learn it?")
        return titles[self.page]

    def back_label(self) -> str:
        return _("Back") if self.page else _("Main menu")

    def rows(self) -> list[Line]:
        if self.page == _NAME:
            return [*self.name_rows(_("For the table and your statistics. It can stay empty."))]
        return self._rule_rows() if self.page == _RULES else self._reading_rows()

    def footer(self) -> list[Widget]:
        instead: dict[object, str] = {
            _Instead.FIND: _("Find my rules"),
            _Instead.LEARN: _("Learn to play"),
        }
        last = instead.get(self.rules, _("Play"))
        onward = Button(last if self.page == _RULES else _("Next"), self.submit, "primary")
        return [Button(_("Skip the questions"), self._finish), onward]

    def draw_body(self, pen: Pen) -> None:
        super().draw_body(pen)
        skip, onward = (action.area for action in self._actions)
        between = skip.union(onward).move_to(left=skip.right, w=onward.left - skip.right)
        place = _("Question {number} of {count}").format(number=self.page + 1, count=_RULES + 1)
        pen.write(place, between, Type.BODY, theme.MUTED)

    def first_focus(self) -> Widget:
        return self.widgets[0] if self.page == _NAME else self._actions[-1]

    def submit(self) -> None:
        if self.page < _RULES:
            self._turn_to(self.page + 1)
        elif self.rules is _Instead.FIND:
            self.app.go(FindRules(self._set_rules))
        elif self.rules is _Instead.LEARN:
            self._learn()
        else:
            self._finish()
            quick_play(self.app)

    def escape(self) -> None:
        if self.page:
            self._turn_to(self.page - 1)
        else:
            self._finish()

    def _reading_rows(self) -> list[Line]:
        app, size = self.app, self.app.settings.text_size
        offer = reading_rows(size, reading_of(app.settings), app.change_settings)
        tall = 56 if offer else 80
        return [
            PictureChoice(
                _("Language"),
                list(LANGUAGES.items()),
                language_of(app),
                lambda code: app.change_settings(language=code),
                lambda code, height: emblems.greeting(_GREETINGS.get(code, code), height),
                _("French, German and Portuguese are machine-made translations."),
                tall,
            ),
            PictureChoice(
                _("Text size"),
                text_sizes(size),
                size,
                self._set_text_size,
                emblems.letters,
                tall=tall,
            ),
            *offer,
        ]

    def _set_text_size(self, percent: int) -> None:
        """A change from one large size to another keeps the switches that came with it."""
        offer = easier_reading(percent)
        is_new = offer != easier_reading(self.app.settings.text_size)
        self.app.change_settings(text_size=percent, **(offer if is_new else {}))

    def _rule_rows(self) -> list[Line]:
        app = self.app
        known = dict.fromkeys([*RULE_SETS.values(), *app.store.family_rules.all()])
        ways: list[tuple[RuleSet | _Instead, str]] = [
            (_Instead.FIND, _("Help me find it")),
            *((one, naming.rules_name(one)) for one in known),
            (_Instead.LEARN, _("I am new to it")),
        ]
        if self.rules is _Instead.FIND:
            blurb = _("A few questions with pictures find the rules that you know.")
        elif self.rules is _Instead.LEARN:
            blurb = _("Learn it by playing, in under five minutes.")
        else:
            blurb = naming.rules_blurb(self.rules)
        tall = 150 - 70 * app.pen.text_scale
        rules = PictureChoice(
            _("Rules"), ways, self.rules, self._set_rules, self._picture, blurb, tall
        )
        if not isinstance(self.rules, RuleSet):
            return [rules]
        lesson = Button(_("Take the lesson first"), self._learn, "lit")
        lesson.share = 0.6
        return [rules, [Note(_("Five minutes show you how to move cards and call Touch.")), lesson]]

    def _picture(self, rules: RuleSet | _Instead, height: int) -> Surface:
        if isinstance(rules, RuleSet):
            return vignettes.rule_set(rules, height, self.app.deck.look)
        return emblems.mark("?", height) if rules is _Instead.LEARN else vignettes.badges(height)

    def _set_rules(self, rules: RuleSet | _Instead) -> None:
        self._answer = rules
        self.refresh()

    def _turn_to(self, page: int) -> None:
        self.page = page
        self.move_focus(None)
        self.app.close()
        self.app.open(self)

    def _learn(self) -> None:
        self._finish()
        if self.rules is _Instead.LEARN:
            # Somebody who has never played should have a first game that they can win.
            make_usual_opponent(self.app, Level.BEGINNER)
        self.app.go(Place.LESSON)

    def _finish(self) -> None:
        """Leave the questions, and keep what has been answered so far."""
        app, store = self.app, self.app.store
        if known := not is_blank(tidy(self.name)) and store.people.named(self.name):
            app.switch_profile(known)
        elif not is_blank(tidy(self.name)):
            store.people.rename(app.profile, self.name)
        store.people.change_picture(app.profile, self.picture)
        make_usual(app, self.rules if isinstance(self.rules, RuleSet) else local_rules(app))
        app.change_settings(tutorial_offered=True)
        app.go_home()
