"""About, and the report that a player can send."""

import pytest

from crapette import __version__
from crapette.storage.crash import failure, write_crash_log
from crapette.ui.app import routes
from crapette.ui.settings import about
from crapette.ui.widgets import clipboard

PRIVATE = ("Mathilde", "472-910-666", "/home/mathilde")


@pytest.fixture
def copied(monkeypatch):
    texts = []
    monkeypatch.setattr(clipboard, "write", lambda text: texts.append(text) or True)
    return texts


def caught():
    try:
        try:
            raise KeyError(PRIVATE[0])
        except KeyError as cause:
            raise OSError(2, *PRIVATE[1:]) from cause
    except OSError as error:
        return error


def open_about(window):
    window.app.go(routes.Place.SETTINGS)
    window.push("About")


def assert_tells_only_the_fault(report, home):
    assert all(part in report for part in ("FileNotFoundError", "KeyError", "in caught", "SDL"))
    assert not [part for part in (*PRIVATE, str(home), __file__) if part in report]


def test_about_gives_the_version_and_opens_the_licences(window, tmp_path, monkeypatch):
    opened, notice = [], tmp_path / "licences.txt"
    notice.touch()
    monkeypatch.setattr(about, "LICENCES", notice)
    monkeypatch.setattr(about.desktop, "open_file", opened.append)
    open_about(window)
    assert f"Version {__version__}" in window.text
    window.push("Licences")
    assert opened == [notice]
    assert str(notice) in window.text, "no viewer opened, so it says where they are"


def test_about_reports_the_crash_of_an_earlier_run(window, tmp_path, copied):
    log = write_crash_log(tmp_path, caught())
    open_about(window)
    window.push("Copy a report")
    assert_tells_only_the_fault(copied[0], tmp_path)
    assert PRIVATE[0] in log.read_text()


def test_a_log_of_an_earlier_release_stays_out_of_the_report(window, tmp_path, copied):
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs" / "crapette-crash-1-x.log").write_text(f"KeyError: {PRIVATE[0]}")
    open_about(window)
    window.push("Copy a report")
    assert __version__ in copied[0] and "KeyError" not in copied[0]


def test_the_crash_screen_has_a_report_even_without_a_log(window, tmp_path, copied):
    window.app.failure = failure(caught())
    window.app.go(routes.Crash(None))
    window.push("Copy a report")
    assert_tells_only_the_fault(copied[0], tmp_path)


def test_settings_leads_to_the_copy_of_everything(window):
    window.app.go(routes.Place.SETTINGS)
    window.push("A copy of everything")
    assert window.widget("Bring in a copy").area
