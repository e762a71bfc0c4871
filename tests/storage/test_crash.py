from crapette import __version__
from crapette.storage.crash import LOGS_KEPT, write_crash_log
from crapette.storage.home import home_directory


def caught():
    try:
        raise RuntimeError("运 \udc80")
    except RuntimeError as error:
        return error


def test_the_log_has_the_traceback_and_the_version(home):
    text = write_crash_log(home, caught()).read_text("utf-8")
    assert all(part in text for part in ("in caught", "RuntimeError: 运", __version__, "Python"))


def test_only_the_newest_logs_are_kept_whatever_the_clock_said(home):
    (home / "logs").mkdir(parents=True)
    (home / "logs" / "crapette-crash-29991231-235959-000000-x.log").touch()
    paths = [write_crash_log(home, caught()) for _ in range(LOGS_KEPT + 3)]
    assert set(paths[0].parent.iterdir()) == set(paths[3:])


def test_the_log_falls_back_to_the_temporary_directory_then_to_none(home, tmp_path, monkeypatch):
    home.write_text("in the way")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert write_crash_log(home, caught()).parent == tmp_path
    monkeypatch.setattr("tempfile.tempdir", str(home))
    assert write_crash_log(home, caught()) is None


def test_the_environment_chooses_the_home(home, monkeypatch):
    monkeypatch.setenv("CRAPETTE_HOME", str(home))
    assert home_directory() == home
    monkeypatch.setenv("CRAPETTE_HOME", "")
    monkeypatch.setattr("pathlib.Path.mkdir", lambda *_, **__: None)
    monkeypatch.setattr("pathlib.Path.chmod", lambda *_: None)
    assert home_directory().name == "crapette"
