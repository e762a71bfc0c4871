"""The Linux archive, and the desktop entry that it shares with the Debian package."""

import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import icons
from contents import ASSETS_IN_APP, NAME, download
from licences import NOTICE

SUMMARY = {
    "en": "Russian Bank, the patience for two",
    "fr": "La réussite qui se joue à deux",
    "de": "Zank-Patience, die Patience für zwei",
    "pt": "Crapô, a paciência para dois",
}
KEYWORDS = ("cards", "solitaire", "patience", "Russian Bank", "Zank-Patience", "crapô")

# A desktop entry has no relative paths, but %k tells where the entry is, as a path or a URI.
_START_BESIDE_ENTRY = (
    r'p=$1; if [[ $p = file:* ]]; then p=/${p#file://*/}; printf -v p %b "${p//%/\\x}"; fi;'
    rf' exec "$(dirname "$p")/{NAME}"'
)


def strip(folder: Path) -> None:
    """All but pygame's binaries: its wheel has patched them, and strip can break such files."""
    internal = folder / "_internal"
    files = [
        path
        for path in internal.rglob("*.so*")
        if not (path.is_symlink() or path.relative_to(internal).parts[0].startswith("pygame"))
    ]
    subprocess.run(["strip", "--strip-unneeded", *files], check=True)


def archive(folder: Path) -> Path:
    # One level of backslashes is for the quoted argument, and one for the file's format.
    quoted = re.sub(r'(["`$\\])', r"\\\1", _START_BESIDE_ENTRY).replace("\\", "\\\\")
    command = f'bash -c "{quoted.replace("%", "%%")}" bash %k'
    packed = download("linux", ".tar.gz")
    with (
        tempfile.TemporaryDirectory() as work,
        tarfile.open(packed, "w:gz", compresslevel=6) as tar,
    ):
        entry = Path(work, "crapette.desktop")
        entry.write_text(desktop_entry(command), encoding="utf-8")
        script = Path(shutil.copy(Path(__file__).with_name("add-to-menu.sh"), work))
        for runnable in (entry, script):
            runnable.chmod(0o755)
        Path(work, "crapette.png").write_bytes(icons.png(256))
        Path(work, NOTICE).symlink_to(f"_internal/{ASSETS_IN_APP}/{NOTICE}")
        tar.add(folder, NAME, filter=_ownerless)
        for path in sorted(Path(work).iterdir()):
            tar.add(path, f"{NAME}/{path.name}", filter=_ownerless)
    return packed


def desktop_entry(command: str) -> str:
    translated = (f"Comment[{code}]={text}\n" for code, text in SUMMARY.items() if code != "en")
    return f"""[Desktop Entry]
Type=Application
Name={NAME}
GenericName=Russian Bank
Comment={SUMMARY["en"]}
{"".join(translated)}Keywords={";".join(KEYWORDS)};
Exec={command}
Icon=crapette
Terminal=false
Categories=Game;CardGame;
StartupWMClass=crapette
"""


def _ownerless(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member
