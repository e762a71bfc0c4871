"""Checks that pip would install Crapette from wheels alone on every supported system."""

import os
import subprocess
import sys

import macos
from contents import ROOT

SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")


def resolve(system: str, python: str, *wanted: str, given: str = "") -> str:
    """The version of each package that would be installed there. Raises if there is no such set."""
    target = ["--python-platform", system, "--python-version", python]
    return subprocess.check_output(
        [sys.executable, "-m", "uv", "pip", "compile", "--no-python-downloads", *target, *wanted],
        input=given,
        stderr=subprocess.PIPE,
        text=True,
        cwd=ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos.OLDEST},
    )


def main() -> None:
    for system in SYSTEMS:
        for python in PYTHONS:
            try:
                # pip takes the newest version even if it must be compiled, so those are checked.
                newest = resolve(system, python, "pyproject.toml", "--extra=app", "--extra=test")
                resolve(system, python, "-", "--only-binary=:all:", given=newest)
            except subprocess.CalledProcessError as error:
                sys.exit(f"{error.stderr}\nPython {python} on {system} lacks a wheel.")
        print(f"{system}: wheels for Python {PYTHONS[0]} to {PYTHONS[-1]}", flush=True)


if __name__ == "__main__":
    main()
