"""The rules on one page to print: an HTML file that needs nothing else."""

import re
from html import escape
from pathlib import Path

from crapette.engine import Kind, RuleSet
from crapette.play.setup import Setup
from crapette.ui.app import App, desktop, files
from crapette.ui.art import DeckStyle
from crapette.ui.art.table_plan import table_plan
from crapette.ui.forms.dialog import tell
from crapette.ui.forms.usual import language_of
from crapette.ui.forms.waiting import wait_for
from crapette.ui.text import naming, rule_words
from crapette.ui.text.i18n import _
from crapette.ui.text.legible import legible

# The sheet fits inside the margins of both A4 and Letter. Its type is small enough for the
# longest rules, and the script makes it as large as the page allows.
_STYLE = """
@page { margin: 12mm }
body { margin: 0; color: #000; background: #fff; font-family: Calibri, Arial, sans-serif }
main { width: 184mm; height: 250mm; margin: auto; font-size: 8.5pt; line-height: 1.25 }
h1 { margin: 0; font: bold 22pt Georgia, serif; overflow-wrap: anywhere }
header { margin-bottom: 3mm; padding-bottom: 1mm; border-bottom: 1pt solid }
h2 { margin: .6em 0 .1em; font: bold 1.15em Georgia, serif }
p { margin: 0 }
figure { float: right; width: 62mm; margin: 1mm 0 2mm 6mm; text-align: center; font-size: 9pt }
button { display: block; margin: 1em auto; padding: .5em 2em; font-size: 16pt }
@media print { button { display: none } }
"""
_SCRIPT = """
const sheet = document.querySelector("main"), last = sheet.lastElementChild;
for (let size = 14; size >= 7; size -= 0.25) {
  sheet.style.fontSize = size + "pt";
  if (last.getBoundingClientRect().bottom + 20 < sheet.getBoundingClientRect().bottom) break;
}
document.querySelector("button").onclick = () => print();
"""


def sheet(rules: RuleSet, style: DeckStyle, language: str) -> str:
    setup, name = Setup(rules=rules, target=rules.target), _text(naming.rules_name(rules))
    piles = {kind: naming.pile_name(kind) for kind in Kind}
    piles |= {Kind.HOUSE: _("Houses"), Kind.FOUNDATION: _("Foundations")}
    plan = table_plan(setup.deal("a sheet to print").position, piles, style)
    sections = "\n".join(
        f"<h2>{_text(heading)}</h2><p>{' '.join(map(_text, sentences))}</p>"
        for heading, sentences in rule_words.summary(setup)
    )
    about, caption = _("For two players"), _("The table after the deal")
    return f"""<!DOCTYPE html>
<html lang="{language}"><meta charset="utf-8"><title>{name}</title><style>{_STYLE}</style>
<button>{_text(_("Print"))}</button>
<main><header><h1>{name}</h1>Crapette · {_text(about)}</header>
<figure>{plan}<figcaption>{_text(caption)}</figcaption></figure>
{sections}</main>
<script>{_SCRIPT}</script></html>
"""


def print_sheet(app: App, rules: RuleSet) -> None:
    language = language_of(app)
    page, folder = sheet(rules, app.deck.look.style, language), files.folder(app.store.home)
    stem = "-".join(["crapette", *re.findall(r"\w+", naming.rules_name(rules))])

    def attempt() -> tuple[Path, bool] | None:
        try:
            path = files.write_new(folder, stem, ".html", page)
        except OSError:
            return None
        return path, desktop.open_file(path)

    def report(outcome: tuple[Path, bool] | None) -> None:
        if outcome is None:
            why = _("Cannot write in {folder}").format(folder=folder)
            tell(app, _("The sheet could not be saved"), why)
            return
        path, opened = outcome
        how = (
            _("It opens in your browser, where you can print it.")
            if opened
            else _("Open it with your browser to print it.")
        )
        where = _("Saved as {name} in {folder}").format(name=path.name, folder=folder)
        tell(app, _("The sheet is ready"), f"{how}\n{where}")

    wait_for(app, attempt, report)


def _text(said: str) -> str:
    return escape(legible(said))
