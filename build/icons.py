"""The app's icon in each system's format, and the picture in the Windows installer."""

import io
import struct

import pygame

from crapette.ui import art
from crapette.ui.art.theme import FELTS

_ICO_SIDES = (16, 24, 32, 48, 64, 128, 256)
_ICNS_SIDES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(side: int) -> bytes:
    return _encoded(art.icon(side), "png")


def installer_picture() -> bytes:
    """Three cards on the felt, at twice the size that NSIS asks for, to suit dense screens."""
    pygame.font.init()
    picture = pygame.Surface((328, 628), depth=24)
    picture.fill(FELTS["green"])
    king_queen_jack = ((13, 3), (12, 2), (11, 0))
    for place, (rank, suit) in enumerate(king_queen_jack):
        card = art.face(rank, suit, None, (200, 280), art.DeckStyle())
        picture.blit(card, (34 + 30 * place, 64 + 110 * place))
    return _encoded(picture, "bmp")


def _encoded(picture: pygame.Surface, ending: str) -> bytes:
    file = io.BytesIO()
    pygame.image.save(picture, file, f"picture.{ending}")
    return file.getvalue()


def ico() -> bytes:
    images = [png(side) for side in _ICO_SIDES]
    directory = struct.pack("<3H", 0, 1, len(images))
    offset = len(directory) + 16 * len(images)
    for side, image in zip(_ICO_SIDES, images, strict=True):
        # A side of 256 is written as 0.
        directory += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(image), offset)
        offset += len(image)
    return directory + b"".join(images)


def icns() -> bytes:
    return _chunk(b"icns", b"".join(_chunk(kind, png(side)) for kind, side in _ICNS_SIDES.items()))


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">4sI", kind, 8 + len(body)) + body
