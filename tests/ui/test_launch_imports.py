"""What the menu does not need is not imported before it."""

import subprocess
import sys
from pathlib import Path

import pytest

NETWORK = ("crapette.online", "asyncio", "ssl", "multiprocessing")


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("crapette.storage.opening", ("pygame", "crapette.ui")),
        ("crapette.ui.launch", ("crapette.coach.review", "crapette.records", *NETWORK)),
        ("crapette.ui.navigation", NETWORK),
    ],
)
def test_what_each_stage_of_the_launch_leaves_out(module, unwanted):
    command = [sys.executable, "-c", f"import sys, crapette.cli, {module}; print(*sys.modules)"]
    loaded = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True).split()
    assert module in loaded
    assert [name for name in loaded if name.startswith(unwanted)] == []
