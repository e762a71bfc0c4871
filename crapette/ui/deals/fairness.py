"""What a deal's seal means, in a player's words and then in figures that can be checked."""

from functools import partial

from pygame import Event

from crapette.engine import InvalidInputError
from crapette.play.seeds import keeps, read_commitment, seal
from crapette.ui.app import App, routes
from crapette.ui.art import honours, theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Form, Line
from crapette.ui.text.deal_words import grouped, shown_seed
from crapette.ui.text.i18n import _
from crapette.ui.widgets import clipboard
from crapette.ui.widgets.copying import CopyRow, asks_paste, paste_prompt
from crapette.ui.widgets.field import Field
from crapette.ui.widgets.pen import Paragraph
from crapette.ui.widgets.tile import Caption
from crapette.ui.widgets.widgets import Button, Widget

_MOST_TYPED = 100


class CheckScreen(Form):
    """Hashes the seed afresh, against the stored commitment or the player's own copy of it."""

    def __init__(self, app: App, deal: routes.CheckDeal) -> None:
        super().__init__(app)
        self.deal, self.own = deal, ""

    def title(self) -> str:
        return _("Is the deal fair?")

    def spoken(self) -> str:
        return " ".join((self.title(), *self._in_plain_words()))

    def rows(self) -> list[Line]:
        deal = self.deal
        promised = CopyRow(_("The seal"), grouped(deal.commitment, 8), deal.commitment)
        verdict = _Verdict(*self._in_plain_words(), failed=deal.failed)
        if deal.seed is None:
            return [verdict, promised]
        hashed = seal(deal.seed, deal.is_drawn)
        made = _("The seal that it leads to")
        made = made if deal.is_drawn else _("Its SHA-256, which must equal the seal")
        return [
            verdict,
            CopyRow(_("Deal code"), shown_seed(deal.seed), deal.seed),
            CopyRow(made, grouped(hashed, 8), hashed),
            promised,
            Field(_("Your own copy"), self.own, self._typed, _MOST_TYPED, paste_prompt()),
        ]

    def footer(self) -> list[Widget]:
        return [] if self.deal.seed is None else [Button(_("Paste your copy"), self._paste)]

    def help(self) -> str:
        """Says whether the deal matches the player's own copy of the seal."""
        if self.deal.seed is None or not self.own.strip():
            return ""
        try:
            own = read_commitment(self.own)
        except InvalidInputError:
            return _("A seal is 12 to 64 of the characters 0 to 9 and a to f.")
        if keeps(self.deal.seed, own):
            return _("The deal matches your own copy of the seal too.")
        return _("The deal does NOT match your copy. Is it this hand’s seal?")

    def handle(self, event: Event) -> None:
        if asks_paste(event) and self.deal.seed is not None:
            self._paste()
        else:
            super().handle(event)

    def _in_plain_words(self) -> tuple[str, str]:
        deal = self.deal
        if deal.failed:
            why = deal.verdict or _("The deal does NOT match the seal made before play.")
            doubt = _(
                "The cards may have been changed after the deal, so do not trust this result."
            )
            return _("This deal failed its check."), f"{doubt}\n{why}"
        if deal.is_drawn:
            return _("The cards are drawn together."), _(
                "Nobody deals. Each card is drawn by all the players’ computers together, at the"
                " moment that it turns up, so none of them can know it sooner or choose it."
            )
        if deal.seed is not None:
            kept = _(
                "The order of all the cards was sealed before the first move. The seal has been"
                " opened and checked: no card was changed."
            )
            return _("Yes, the deal was fair."), f"{kept}\n{deal.verdict}".strip()
        sealed = _(
            "The order of all the cards was fixed and sealed before the first move. After the"
            " hand the seal is opened and checked, so any change would show. To check it"
            " yourself, copy the seal now."
        )
        dealer = _("The server is the dealer. It knows the cards, but could not choose them.")
        return _("The deal is sealed."), f"{sealed}\n{dealer}" if deal.online else sealed

    def _typed(self, text: str) -> None:
        before, self.own = self.help(), text
        if self.help() != before:
            self.app.speak(self.help())

    def _paste(self) -> None:
        text = clipboard.read()
        try:
            self.own = grouped(read_commitment(text), 8)
        except InvalidInputError:
            self.own = shown_seed(text.strip())
        self.refresh()
        self.app.speak(self.help())


class _Verdict(Caption):
    """The seal, large, beside what it means."""

    picture_height, rim = 84, 12

    def __init__(self, heading: str, sentence: str, *, failed: bool) -> None:
        super().__init__(heading, sentence, partial(honours.seal, whole=not failed))
        self.fill, self._ink = (theme.CRIMSON, theme.IVORY) if failed else (theme.PANEL, theme.GOLD)

    def paragraphs(self) -> list[Paragraph]:
        return [(self.label, Type.HEADING, self._ink), (self.hint, Type.BODY, theme.IVORY)]
