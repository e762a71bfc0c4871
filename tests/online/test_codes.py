"""Codes and the addresses of their servers, as people type and paste them."""

import itertools
import textwrap

import pytest

from crapette.online.codes import meant_as_code, new_code, read_code, read_invitation, wormhole_code
from crapette.online.errors import Code, OnlineError
from crapette.online.links import Address, Link
from crapette.online.tunnel import Pairing, Servers
from crapette.online.tunnel.servers import read_mailbox, read_relay

CODE = "472-910-666-119"


def refusal(read, text):
    with pytest.raises(OnlineError) as caught:
        read(text)
    return caught.value.code


@pytest.mark.parametrize(
    "text",
    [
        CODE,
        " 472910666119\r\n",
        "472 910 666 119",
        "47 29 10 66 61 19",
        "472 – 910 — 666 - 119.",
        "472\u2011910\u00a0666 119",
        "４７２－９１０－６６６－１１９",
        "472.9lO.666.119",
        "\ufeff“472-\u200b910-666-119”",
        "CODE: 472 910 666 119",
        "it is 472910666119!",
        "Come and play!\n> *472-910-\n> 666-119*\nAnn, 612 345 670",
        "[25/12/2026, 19:40:12] Ann: at 8? _472-910-666-119_ (or 472-910-666-119)",
        "ring me on 612-345-678, code 472 910 666 119",
        "ring me on 351-912-345-678, code 472 910 666 119",
        "ring me on +273 487 905 107, code 472 910 666 119",
        "612-345-678 472 910 666 119",
        "472-910-666-119 - 612 345 678",
        "472-910-666-119\n-- \nAnn, www.example.org/#about",
        "472-910-666-119\n-- \nhttps://example.org/#team\nBest wishes and happy days. Ann",
        "472-910-666-119 https://example.org/order/273487905107 273487905107@example.org",
        "Set the mailbox to ws://192.168.100.200:4000/v1 and type 472 910 666 119",
    ],
)
def test_a_code_is_found(text):
    assert read_code(text) == read_invitation(text) == CODE and meant_as_code(text)


@pytest.mark.parametrize("scheme", ["ws://", ""])
def test_a_link_is_found_whatever_numbers_are_in_or_near_it(scheme):
    table = "abcdefghijkmnpqrstuvwxyz23"
    signature = "https://example.org/#team\nBest wishes and happy days. Ann" if scheme else ""
    for host in (f"192.168.100.{last}" for last in range(100, 140)):
        text = f"{scheme}{host}:8765/#{table} or ring 612 345 678 {signature}"
        assert read_invitation(text) == Link(Address(host), table)
        assert read_invitation(f"{host} {table}") == Link(Address(host), table)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("472-910-666-118\nwww.example.org/#about", Code.WRONG_CODE),
        ("ring me on 612-345-678, code 273 487 905", Code.OLD_CODE),
        ("273-487-905\nwww.example.org/#about", Code.OLD_CODE),
        ("ws://192.168.1.20:8765/#abc", Code.BAD_LINK),
        ("192.168.100.200:8765/#abc", Code.BAD_LINK),
        ("See you at 8", Code.BAD_CODE),
        (f"{CODE} for you, 100 000 006 100 for Cy", Code.SEVERAL_CODES),
    ],
)
def test_a_refusal_is_about_what_was_meant(text, why):
    assert refusal(read_invitation, text) is why


@pytest.mark.parametrize("around", ["{}", "{}, 612 345 678"])
def test_every_wrong_digit_and_every_swap_is_caught_here(around):
    digits = new_code().replace("-", "")
    slips = {f"{digits[:at]}{other}{digits[at + 1 :]}" for at in range(12) for other in range(10)}
    for one, two in itertools.combinations(range(12), 2):
        swapped = [*digits]
        swapped[one], swapped[two] = digits[two], digits[one]
        slips.add("".join(swapped))
    texts = (around.format(" ".join(textwrap.wrap(slip, 3))) for slip in slips - {digits})
    assert {refusal(read_code, text) for text in texts} == {Code.WRONG_CODE}


@pytest.mark.parametrize(
    "text", ["", "472-910-666-11", "472-910-666-1191", "472.910.666.119.20", "9" * 10_001]
)
def test_what_is_no_code(text):
    assert refusal(read_code, text) is Code.BAD_CODE and not meant_as_code(text)


def test_the_mailbox_sees_only_the_first_half():
    assert wormhole_code(CODE) == "472910-666119"


def test_a_friend_keeps_the_identity_and_the_meeting_place_that_were_stored():
    pairing = Pairing("ab" * 32)
    assert pairing.guest == "53db1a16b770d160aad66f8a8f07c3d9"
    assert pairing.code(0).startswith("7683748014746611657-ccd2cfa293b2d18b0de6")


def test_the_servers_as_typed():
    for text in ("Example.org", " WS://example.org:4000/ ", "example.org:4000/v1"):
        assert read_mailbox(text) == "ws://example.org:4000/v1"
    assert read_mailbox("wss://example.org/box/v1") == "wss://example.org/box/v1"
    for text in ("Example.org", "tcp://example.org:4001", " tcp:example.org:4001"):
        assert read_relay(text) == "tcp:example.org:4001"
    for text in ("what?", "example.org:70000", "a..b", "example.org:0"):
        assert refusal(read_mailbox, text) is Code.BAD_MAILBOX
        assert refusal(read_relay, text) is Code.BAD_RELAY


def test_the_environment_comes_before_a_players_own_servers(monkeypatch):
    own = {"mailbox": "localhost:5", "relay": "localhost:6"}.get
    monkeypatch.delenv("CRAPETTE_RELAY")
    assert Servers.chosen(own) == ("ws://127.0.0.1:1/v1", "tcp:localhost:6")
    assert not Servers.chosen(own).public and Servers.chosen(lambda what: "").public
    assert Servers("ws://relay.magic-wormhole.io:4000/v1", "tcp:localhost:6").public
