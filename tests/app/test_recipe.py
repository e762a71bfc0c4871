"""What can be checked of the build scripts without a build, a Mac or GitHub."""

import hashlib
import importlib
import plistlib
import re
import runpy
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from crapette.resources import ASSETS
from tests.app.program import ROOT

LOCAL_NETWORK = "NSLocalNetworkUsageDescription"


@pytest.fixture
def script(monkeypatch):
    """Imports one of the scripts in build/."""
    monkeypatch.syspath_prepend(ROOT / "build")
    return importlib.import_module


@pytest.fixture
def mac_build(script, tmp_path, monkeypatch):
    """Runs the recipe as on macOS, and gives what it asked of PyInstaller."""
    monkeypatch.setattr("contents.SYSTEM", "macos")
    monkeypatch.setattr("licences.notice", lambda modules: "")
    steps = {name: MagicMock() for name in ("Analysis", "EXE", "PYZ", "COLLECT", "BUNDLE")}
    found = steps["Analysis"].return_value
    found.datas = [(f"pygame/{name}", "", "DATA") for name in ("freesansbold.ttf", "icon.bmp")]
    given = steps | {"SPECPATH": str(ROOT / "build"), "workpath": tmp_path}
    runpy.run_path(str(ROOT / "build" / "crapette.spec"), given)
    files = {name: source for name, source, _ in steps["COLLECT"].call_args.args[1]}
    return plistlib.loads(plistlib.dumps(steps["BUNDLE"].call_args.kwargs["info_plist"])), files


def test_the_mac_app_says_why_it_needs_the_local_network_in_every_language(mac_build):
    plist, files = mac_build
    reasons = {}
    for language in ("en", *(folder.name for folder in (ASSETS / "locale").glob("??"))):
        text = Path(files[f"{language}.lproj/InfoPlist.strings"]).read_text(encoding="utf-16")
        reasons[language] = re.fullmatch(rf'"{LOCAL_NETWORK}" = "([^"]+)";\n', text)[1]
    assert plist[LOCAL_NETWORK] == reasons["en"]
    assert len(set(reasons.values())) == len(reasons) >= 4


def test_the_mac_app_has_pygames_files_but_not_its_font(mac_build):
    assert [name for name in mac_build[1] if name.startswith("pygame/")] == ["pygame/icon.bmp"]


@pytest.mark.parametrize(
    ("variables", "commands"),
    [
        ({}, []),
        (
            {"CRAPETTE_MACOS_IDENTITY": "Developer ID", "CRAPETTE_MACOS_NOTARY": "keychain"},
            [["codesign", "--sign"], ["xcrun", "notarytool"], ["xcrun", "stapler"]],
        ),
    ],
)
def test_the_disk_image_is_signed_only_with_a_certificate(script, monkeypatch, variables, commands):
    monkeypatch.setattr("os.environ", variables)
    monkeypatch.setitem(sys.modules, "dmgbuild", dmgbuild := MagicMock())
    monkeypatch.setattr(script("macos"), "subprocess", subprocess := MagicMock())
    script("macos").disk_image(Path("Crapette.app"))
    settings = dmgbuild.build_dmg.call_args.kwargs["settings"]
    assert set(settings["icon_locations"]) == {*settings["files"], *settings["symlinks"]}
    assert [call.args[0][:2] for call in subprocess.run.call_args_list] == commands


def test_the_installer_and_the_linux_menus_speak_every_language(script):
    languages = {"en", *(folder.name for folder in (ASSETS / "locale").glob("??"))}
    installer = (ROOT / "build" / "installer.nsi").read_text(encoding="utf-8")
    assert installer.count("!insertmacro MUI_LANGUAGE ") == len(languages)
    assert set(script("linux").SUMMARY) == set(script("deb").DESCRIPTION) == languages


def test_a_licence_is_found_whatever_its_file_ends_in(script):
    notice = script("licences").notice(["cryptography.fernet", "packaging"])
    titles = re.findall(r"^={79}\n(\S+) .*/(\S+)\)$", notice, re.MULTILINE)
    for package in ("cryptography", "packaging"):
        files = {file for name, file in titles if name == package}
        assert files == {"LICENSE", "LICENSE.APACHE", "LICENSE.BSD"}


CHANGELOG = """# Changes

## 1.2.30

Another.

## 1.2.3

### New

- Cards.

## 1.2.2

Older.
"""


@pytest.fixture
def downloads(script, tmp_path):
    for ending in script("release").DOWNLOADS.values():
        (tmp_path / f"Crapette-1.2.3-{ending}").write_text(ending)
    return tmp_path


def test_a_release_has_its_own_entry_and_a_checksum_for_each_download(script, downloads):
    files = list(downloads.iterdir())
    notes = script("release").prepare("v1.2.3", downloads, "1.2.3", CHANGELOG)
    assert notes.endswith("|\n\n### New\n\n- Cards.")
    assert all(f"`{file.name}`" in notes for file in files)
    assert set((downloads / "SHA256SUMS").read_text().splitlines()) == {
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}" for file in files
    }


@pytest.mark.parametrize(
    ("tag", "version", "why"),
    [
        ("v1.2.2", "1.2.3", "The tag is v1.2.2"),
        ("v1.2", "1.2", "CHANGELOG.md says nothing"),
        ("v1.2.2", "1.2.2", "lacks Crapette-1.2.2-windows"),
    ],
)
def test_a_release_that_is_not_whole_is_refused(script, downloads, tag, version, why):
    with pytest.raises(SystemExit, match=why):
        script("release").prepare(tag, downloads, version, CHANGELOG)


def test_the_workflow_builds_every_app_on_a_runner_that_is_still_kept_up():
    workflow = (ROOT / ".github" / "workflows" / "app.yml").read_text(encoding="utf-8")
    runners = dict(re.findall(r"app: ([\w-]+), runner: ([\w.-]+)", workflow))
    assert set(runners) == {"linux-x86_64", "windows-x86_64", "macos-arm64", "macos-x86_64"}
    assert [app for app, runner in runners.items() if "intel" in runner] == ["macos-x86_64"]
    for system, oldest in (("ubuntu", 24), ("macos", 15)):
        assert min(map(int, re.findall(rf"runner: {system}-(\d+)", workflow))) >= oldest


def test_the_manual_has_the_steps_that_open_an_unsigned_app_today():
    page = " ".join((ROOT / "docs" / "packaging.md").read_text(encoding="utf-8").split())
    for step in ("Privacy & Security", "Open Anyway", "More info", "Run anyway"):
        assert step in page
