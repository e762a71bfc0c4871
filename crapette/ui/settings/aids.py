"""The style of play, and each aid on its own."""

from functools import partial

from crapette.play.aids import BRISK, CLASSIC
from crapette.ui.forms.form import Line
from crapette.ui.game import styles
from crapette.ui.settings.settings_form import SettingsForm
from crapette.ui.text.i18n import _
from crapette.ui.widgets.choices import Choice


class AidsScreen(SettingsForm):
    def title(self) -> str:
        return _("Style of play")

    def rows(self) -> list[Line]:
        now = styles.style_of(styles.aids_of(self.app.settings))
        offered = [(aids, styles.style_name(aids)) for aids in dict.fromkeys((CLASSIC, BRISK, now))]
        choose = partial(styles.choose_aids, self.app)
        style = Choice(_("Style"), offered, now, choose, styles.style_blurb(now))
        ranked = _("It is off in Ranked, and noted with a daily result.")
        made = [
            self.switch(
                "auto_required",
                _("Make compulsory plays"),
                _("A card that you must play goes by itself. Not in Ranked or at a shared screen."),
            ),
            self.switch(
                "auto_turn",
                _("Turn my card"),
                _("Your card is turned when there is nothing else to play."),
            ),
            self.switch(
                "auto_end", _("End my turn"), _("Your turn ends when there is nothing to play.")
            ),
        ]
        helped = [
            self.switch(
                "one_click",
                _("One-click moves"),
                _("One click plays a card to a foundation, or to its only place."),
            ),
            self.switch(
                "end_on_hand",
                _("End turn on the hand"),
                _("Once you have seen your card, your hand pile ends the turn."),
            ),
            self.switch(
                "show_targets", _("Show legal places"), _("Marks where the card you hold may go.")
            ),
            self.switch(
                "magnifier", _("Magnifier"), _("Enlarges a long house when you point at it.")
            ),
            self.switch(
                "show_required",
                _("Show compulsory plays"),
                _("Marks the cards that you must play.") + " " + ranked,
            ),
        ]
        switches = [*made, *helped]
        return [style, *(switches[n : n + 2] for n in range(0, len(switches), 2))]
