# PyInstaller's recipe. build/app.py runs it, with the work folder outside the checkout.
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)
import contents
import icons
import licences
import macos
import windows
from contents import APP_ID, ASSETS_IN_APP, NAME, ROOT, SYSTEM

from crapette import __version__

sys.path.remove(SPECPATH)


def made(name, content):
    path = Path(workpath) / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return str(path)


found = Analysis(
    [str(ROOT / "crapette" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=contents.modules(),
    excludes=contents.excluded_modules(),
    datas=contents.data(),
    binaries=contents.binaries(),
)
compiled = [Path(path).parts[0] for path, _, kind in found.binaries if kind == "EXTENSION"]
# The program itself is PyInstaller's loader.
notice = licences.notice([*(name for name, *_ in found.pure), *compiled, "PyInstaller"])
notice_file = made(licences.NOTICE, notice.encode())
found.datas.append((f"{ASSETS_IN_APP}/{licences.NOTICE}", notice_file, "DATA"))

for_system = {}
if SYSTEM == "macos":
    found.datas += [(name, made(name, text), "DATA") for name, text in macos.translations().items()]
    for_system["codesign_identity"] = macos.signing_identity()
    for_system["entitlements_file"] = made("entitlements.plist", macos.entitlements())
if SYSTEM == "windows":
    for_system["icon"] = made("crapette.ico", icons.ico())
    for_system["version"] = made("version.txt", windows.version_resource().encode())

program = EXE(
    PYZ(found.pure),
    found.scripts,
    # Paths are UTF-8 even where no locale is set.
    [("X utf8", None, "OPTION")],
    exclude_binaries=True,
    name=NAME,
    console=False,
    upx=False,
    **for_system,
)
# A folder, because a single file would unpack itself at every launch.
shipped = [entry for entry in (*found.binaries, *found.datas) if contents.is_shipped(entry[0])]
folder = COLLECT(program, shipped, name=NAME, upx=False)

if SYSTEM == "macos":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=made("crapette.icns", icons.icns()),
        version=__version__,
        bundle_identifier=APP_ID,
        info_plist=macos.info_plist(),
    )
