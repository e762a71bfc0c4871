import tomllib
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crapette.storage.disk import DamagedError
from crapette.storage.notices import Trouble
from crapette.storage.settings import Settings
from crapette.storage.settings_text import MAX_BYTES, SettingsText
from tests.storage.games import troubles

CLEAN = '# réglages\nspeed = "fast"\nmute = true\nvolume = 25\n'
MEANT = Settings(speed="fast", mute=True, volume=25)


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def test_a_new_file_explains_every_setting(file, launch):
    assert launch().settings == Settings()
    text = file.read_text("utf-8")
    assert tomllib.loads(text) == {"version": 1, **asdict(Settings())}
    lines = text.splitlines()
    assert all(lines[i - 1].startswith("# ") for i, line in enumerate(lines) if " = " in line)


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.upper().encode(),
        f"```toml\n{CLEAN}```\n".encode(),
        CLEAN.replace("fast", "fast.").encode(),
        CLEAN.title().encode(),
        f"=====\n{CLEAN}".encode(),
        f"{CLEAN}; volume = 3\n".encode(),
        CLEAN.replace("\n", "\n    ").encode(),
        CLEAN.replace("25", "25#quiet").encode(),
        CLEAN.replace("volume", '"volume"').encode(),
        CLEAN.replace(" ", "\xa0").encode(),
        CLEAN.replace('"fast"', "“fast”").encode("cp1252"),
        CLEAN.replace('"fast"', "« fast »").encode(),
        b"# r\xe9glages\n  speed=fast  # quick\n\tmute : Yes\nvolume = '25 %' ",
    ],
)
def test_a_file_as_people_save_it_reads_the_same(file, launch, data):
    file.write_bytes(data)
    store = launch()
    assert store.settings == MEANT
    assert file.read_bytes() == data
    store.change_settings(speed="slow")
    assert troubles(store) == []
    assert "réglages" in file.read_text("utf-8").lower().replace("\xa0", " ")
    assert launch().settings == Settings(speed="slow", mute=True, volume=25)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("text_size = 900", "text_size"),
        ("text_size = true", "text_size"),
        ("text_size = " + "9" * 5000, "text_size"),
        ("Table = pink", "table"),
        ('table = """', "table"),
        ("table = [", "table"),
        ("speech =", "speech"),
        ("speech = [true]", "speech"),
        ("volume = 80", "volume"),
        ("[oops", "[oops"),
        ("remember the milk", "remember the milk"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_falls_back_alone_and_is_named(file, launch, line, named):
    file.write_text(f"# mine\n{line}\n{CLEAN}", "utf-8")
    store = launch()
    assert store.settings == MEANT
    store.change_settings(mute=False)
    store.flush()
    [notice] = store.take_notices()
    assert (notice.trouble, notice.detail, notice.line) == (Trouble.BAD_SETTING, named, 2)
    assert line in file.read_text("utf-8")


def test_changing_a_bad_setting_mends_it(file, launch):
    file.write_text("volume = loud # mine\nvolume = 3\n")
    store = launch()
    store.change_settings(volume=4)
    store.flush()
    assert tomllib.loads(file.read_text())["volume"] == 4
    assert "# mine" in file.read_text()
    assert troubles(launch()) == []


def test_comments_unknown_keys_and_later_edits_survive_a_save(file, launch):
    store = launch()
    top = '# mine\r\nvolume = 25  # quiet\r\nnote = "mute = true"\r\n'
    table = "[later]\r\nspeed = [\r\n  1,\r\n]\r\n"
    file.write_bytes((top + table).encode())
    store.change_settings(volume=30, speed="slow")
    assert troubles(store) == []
    text = file.read_text()
    assert text.startswith(top.replace("25", "30").replace("\r", ""))
    assert tomllib.loads(text)["later"] == {"speed": [1]}
    assert launch().settings == Settings(volume=30, speed="slow")


@pytest.mark.parametrize(
    "data",
    [b"", bytes(900), bytes(range(256)), b"#" * (MAX_BYTES + 1), b"Dear diary\n" * 50],
    ids=["empty", "zeros", "binary", "too large", "prose"],
)
def test_a_damaged_file_is_set_aside_and_the_last_good_one_restored(file, launch, data):
    store = launch()
    store.change_settings(volume=9)
    store.close()
    file.write_bytes(data)
    store = launch()
    [notice] = store.take_notices()
    assert notice.trouble is Trouble.SETTINGS_DAMAGED
    assert notice.path.read_bytes() == data
    assert store.settings == launch().settings == Settings(volume=9)


def test_a_newer_file_is_left_untouched(file, launch):
    data = b'version = 2\r\nvolume = 9\r\nspeed = "warp"'
    file.write_bytes(data)
    store = launch()
    store.change_settings(mute=True)
    assert store.settings == Settings(volume=9, mute=True)
    assert troubles(store) == [Trouble.NEWER_VERSION]
    assert file.read_bytes() == data


@pytest.mark.parametrize("change", [{"volume": 101}, {"speed": "Fast"}, {"colour": 1}])
def test_the_app_cannot_set_what_could_not_be_read_back(launch, change):
    store = launch()
    with pytest.raises((ValueError, TypeError)):
        store.change_settings(**change)
    assert store.settings == Settings()


PIECES = ["volume", "mute", "x", " = ", "=", "5", "true", '"', '"""', "[", "]", "#", ".", "\n", "é"]


@settings(deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join).map(str.encode) | st.binary())
def test_whatever_the_file_holds_a_change_is_read_back(data):
    try:
        text = SettingsText(data)
    except DamagedError:
        return
    text.update({"volume": 77})
    assert text.values["volume"] == 77
    assert SettingsText(str(text).encode()).values == text.values


@pytest.mark.parametrize(
    ("old", "speed"),
    [
        ("hurry = true", "fast"),
        ('speed = "slow"\n# Always hurry the computer: true or false.\nHurry: yes', "fast"),
        ('hurry = true\nspeed = "fastest"', "fastest"),
        ('hurry = false\nspeed = "slow"', "slow"),
    ],
)
def test_the_hurry_of_earlier_releases_becomes_a_speed_once(file, launch, old, speed):
    file.write_text(old)
    store = launch()
    assert (store.settings.speed, troubles(store)) == (speed, [])
    store.change_settings(mute=True)
    store.close()
    assert "hurry" not in file.read_text().lower()
    store = launch()
    assert store.settings.speed == speed
    store.change_settings(speed="normal")
    store.close()
    assert launch().settings.speed == "normal"
