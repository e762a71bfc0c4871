"""Sets Crapette up in .venv with nothing but Python, then plays, tests or packages it.

python build/start.py play [ARGUMENTS]
python build/start.py test [PYTEST ARGUMENTS]
python build/start.py lint
python build/start.py wheels
python build/start.py app
python build/start.py measure [DOWNLOAD]

"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)

# For each task: the extras it needs, and its commands. Arguments go to the last command.
TASKS: dict[str, tuple[str, list[list[str]]]] = {
    "play": ("", [["python", "-m", "crapette"]]),
    "test": ("[test]", [["python", "-m", "pytest", "--numprocesses=auto", "--dist=worksteal"]]),
    "lint": (
        "[test,lint]",
        [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"]],
    ),
    "wheels": ("[test,lint]", [["python", "build/wheels.py"]]),
    "app": ("[app]", [["python", "build/app.py"]]),
    "measure": ("", [["python", "-m", "tests.app.measure"]]),
}


def install(extras: str) -> None:
    """Install once, and again when pyproject.toml changes or the checkout has moved."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting Crapette up in .venv. This happens only once.", file=sys.stderr, flush=True)
    if not PYTHON.exists() or not any(PROGRAMS.glob("pip*")):
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # An older wheel is better than newer source, which would need a C or Rust compiler.
    project = ["--prefer-binary", "--editable", f".{extras}"]
    subprocess.run([*pip, *project], cwd=ROOT, check=True, stdout=sys.stderr)
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Crapette needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not arguments or arguments[0] not in TASKS:
        sys.exit(__doc__)
    extras, commands = TASKS[arguments[0]]
    try:
        install(extras)
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed for the reason above. It needs Python's venv module and PyPI.")
    for program, *rest in [*commands[:-1], commands[-1] + arguments[1:]]:
        if status := subprocess.run([str(PROGRAMS / program), *rest], cwd=ROOT).returncode:
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
