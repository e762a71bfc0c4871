"""What comes with the program that CRAPETTE_APP names."""

import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from crapette.resources import ASSETS
from tests.app.program import ROOT
from tests.app.screen import PATIENCE

ASSETS_IN_APP, NOTICE = "_internal/crapette/assets", "THIRD-PARTY-LICENCES.txt"


@pytest.fixture
def folder(program):
    return program.folder or pytest.skip("CRAPETTE_APP names no download")


@pytest.fixture
def linux_folder(folder):
    archived = os.environ["CRAPETTE_APP"].endswith(".tar.gz")
    return folder if archived else pytest.skip("only the Linux archive adds itself to the menu")


@pytest.mark.parametrize(("ending", "status"), [("[End]", 0), ("[Fin]", 1)])
def test_a_record_in_an_old_encoding_is_checked(program, screen, home, ending, status):
    """The library that reads it is imported late and partly compiled, so is easily left behind."""
    record = (ROOT / "tests" / "records" / "fixtures" / "record-1.txt").read_text(encoding="utf-8")
    file = home.parent / "old.txt"
    file.write_text(record.replace("[End]", ending), "cp1252", "replace")
    with program.running(screen, home, "verify", file) as process:
        assert process.wait(PATIENCE) == status


def test_every_asset_is_there(folder):
    def files(root):
        return {p.relative_to(root): p.read_bytes() for p in root.rglob("*") if p.is_file()}

    shipped = files(folder / ASSETS_IN_APP)
    del shipped[Path(NOTICE)]
    assert shipped == files(ASSETS)


def test_the_licences_are_there(folder):
    text = (folder / ASSETS_IN_APP / NOTICE).read_text(encoding="utf-8")
    for words in ("SIL OPEN FONT LICENSE", "LESSER GENERAL PUBLIC", "Sam Lantinga"):
        assert words in text
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    # The titles come from what was frozen, so this also shows that each of them is in the app.
    titled = set(map(canonicalize_name, re.findall(r"^={79}\n(\S+) ", text, re.MULTILINE)))
    needed = {canonicalize_name(Requirement(need).name) for need in project["dependencies"]}
    assert needed - titled == set()


def test_pygames_own_font_is_left_out(folder):
    assert {font.name.partition("-")[0] for font in folder.rglob("*.ttf")} == {"SourceSansPro"}


def test_it_joins_and_leaves_the_applications_menu(linux_folder, tmp_path):
    script, env = linux_folder / "add-to-menu.sh", os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    subprocess.run([script], env=env, check=True)
    entry = tmp_path / "applications" / "crapette.desktop"
    assert f"Path={linux_folder.resolve()}\n" in entry.read_text(encoding="utf-8")
    assert (tmp_path / "icons/hicolor/256x256/apps/crapette.png").is_file()
    if validate := shutil.which("desktop-file-validate"):
        subprocess.run([validate, entry, linux_folder / "crapette.desktop"], check=True)
    subprocess.run([script, "--remove"], env=env, check=True)
    assert not list(tmp_path.rglob("crapette.*"))
