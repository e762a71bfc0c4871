"""The pages lead where they say, and the players' manual names buttons that exist."""

import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs" / "manual").glob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md")), *MANUAL]
ON_THE_FORGE = "../../releases/latest"


def text_of(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", text_of(page))
    for target in targets:
        if "://" not in target and target != ON_THE_FORGE:
            name, _, anchor = target.partition("#")
            yield (page.parent / name).resolve() if name else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = [
        (path.name, anchor)
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert not broken


def test_the_readme_lists_every_page():
    listed = {path for path, _anchor in links(ROOT / "README.md")}
    assert {page.resolve() for page in (ROOT / "docs").rglob("*.md")} <= listed


def test_what_the_manual_prints_in_bold_is_in_the_window():
    with next((ROOT / "assets" / "locale").rglob("*.po")).open("rb") as catalog:
        texts = {message.id for message in read_po(catalog)}
    bold = {words for page in MANUAL for words in re.findall(r"\*\*([^*]+)\*\*", text_of(page))}
    assert bold
    assert not {words.replace("'", "’").replace("\n", " ") for words in bold} - texts
