"""The sheet to print."""

import re
import shutil
import subprocess
from dataclasses import replace
from html import escape

import pytest

from crapette.engine import RULE_SETS, FirstTurn, WasteTop
from crapette.play.setup import Setup
from crapette.ui.app import desktop
from crapette.ui.art import DeckStyle
from crapette.ui.family_rules.rule_sheet import sheet
from crapette.ui.text import i18n, rule_words
from crapette.ui.text.i18n import _

LONGEST = replace(
    RULE_SETS["boussac"],
    name="W" * 32,
    first_turn=FirstTurn.HIGHER,
    waste_top=WasteTop.AFTER_RESERVE,
    open_reserve=True,
    dig=3,
    must_load=True,
    must_play_reserve=True,
    touch_takes_back=False,
    target=1000,
)


@pytest.fixture
def opened(monkeypatch, tmp_path):
    paths = []
    monkeypatch.setenv("CRAPETTE_HOME", str(tmp_path))
    monkeypatch.setattr(desktop, "open_file", lambda path: paths.append(path) or True)
    return paths


def print_(window, name):
    for label in (_("Play the computer"), _("All rule sets"), name, _("Print a sheet")):
        window.push(label)


def test_it_is_saved_and_opened_in_the_players_language_and_a_name_stays_text(
    open_window, opened, tmp_path
):
    rules = replace(LONGEST, name="../<script>Zoé & {0}")
    window = open_window(language="fr")
    window.store.family_rules.save(rules)
    print_(window, rules.name)
    assert opened == [tmp_path / "records" / "crapette-script-Zoé-0.html"]
    assert opened[0].name in window.text
    page = opened[0].read_text(encoding="utf-8")
    assert "<h1>../&lt;script&gt;Zoé &amp; {0}</h1>" in page
    assert page.count("<script>") == 1
    assert '<html lang="fr">' in page
    for section in rule_words.summary(Setup(rules=rules, target=1000)):
        assert all(escape(sentence) in page for sentence in section.sentences)


def test_a_folder_that_cannot_be_written(window, opened, tmp_path):
    (tmp_path / "records").write_text("a file in the way")
    print_(window, "Home rules")
    assert "Cannot write in" in window.text
    assert opened == []


@pytest.mark.parametrize(("name", "faces"), [("home", 10), ("boussac", 18), ("streit", 8)])
def test_the_plan_shows_the_cards_that_are_dealt_face_up(name, faces):
    page = sheet(RULE_SETS[name], DeckStyle(), "en")
    assert page.count('font-size="16"') == faces
    assert (">Reserve<" in page) == (name != "streit")


@pytest.mark.skipif(not shutil.which("chromium"), reason="printing it needs Chromium")
def test_the_longest_rules_print_on_one_page(tmp_path):
    i18n.use("de")
    (tmp_path / "sheet.html").write_text(sheet(LONGEST, DeckStyle(), "de"), encoding="utf-8")
    offline = ["--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"]
    command = ["chromium", *offline, "--user-data-dir=profile", "--print-to-pdf=sheet.pdf"]
    subprocess.run([*command, "sheet.html"], cwd=tmp_path, capture_output=True, timeout=120)
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "sheet.pdf").read_bytes())) == 1
