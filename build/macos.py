"""What the macOS bundle says about itself, and its disk image."""

import os
import plistlib
import subprocess
from pathlib import Path

from contents import NAME, download

from crapette import __version__

OLDEST = "11.0"

_LOCAL_NETWORK = "NSLocalNetworkUsageDescription"
# From macOS 15 on, the system shows this when it asks whether the app may use the local network.
_WHY_LOCAL_NETWORK = {
    "en": "Crapette uses your local network to host or join a game with people nearby.",
    "fr": "Crapette utilise le réseau local pour héberger ou rejoindre une partie à proximité.",
    "de": "Crapette nutzt das lokale Netzwerk, um mit Leuten in der Nähe zu spielen.",
    "pt": "O Crapette usa a rede local para criar ou entrar num jogo com pessoas por perto.",
}


def info_plist() -> dict[str, str | bool]:
    return {
        "CFBundleDevelopmentRegion": "en",
        "CFBundleVersion": __version__,
        "LSApplicationCategoryType": "public.app-category.card-games",
        "LSMinimumSystemVersion": OLDEST,
        "NSHighResolutionCapable": True,
        _LOCAL_NETWORK: _WHY_LOCAL_NETWORK["en"],
    }


def translations() -> dict[str, bytes]:
    """Files for Contents/Resources, from which macOS takes the player's language."""
    return {
        f"{language}.lproj/InfoPlist.strings": f'"{_LOCAL_NETWORK}" = "{why}";\n'.encode("utf-16")
        for language, why in _WHY_LOCAL_NETWORK.items()
    }


def signing_identity() -> str | None:
    """The name of a Developer ID certificate in the keychain, if the app is to be signed."""
    return os.environ.get("CRAPETTE_MACOS_IDENTITY") or None


def entitlements() -> bytes:
    """A signed app may write no machine code without this, and pyOpenSSL's callbacks do."""
    return plistlib.dumps({"com.apple.security.cs.allow-unsigned-executable-memory": True})


def disk_image(bundle: Path) -> Path:
    """It opens on the app, an arrow and the Applications folder."""
    import dmgbuild

    image = download("macos", ".dmg")
    settings = {
        "format": "ULMO",
        "files": [str(bundle)],
        "symlinks": {"Applications": "/Applications"},
        "background": "builtin-arrow",
        "icon_locations": {bundle.name: (140, 120), "Applications": (500, 120)},
    }
    dmgbuild.build_dmg(str(image), NAME, settings=settings)
    if identity := signing_identity():
        subprocess.run(["codesign", "--sign", identity, "--timestamp", image], check=True)
    if keychain := os.environ.get("CRAPETTE_MACOS_NOTARY"):
        account = ["--keychain", keychain, "--keychain-profile", "crapette"]
        subprocess.run(["xcrun", "notarytool", "submit", image, *account, "--wait"], check=True)
        # A refused image has no ticket to staple, so this is the step that fails.
        subprocess.run(["xcrun", "stapler", "staple", image], check=True)
    return image
