"""The SillyTavern extension as a Git repository, since SillyTavern installs an extension by cloning its address.

It has one commit of a few files, and every answer is the whole of it. So this is the little of Git's "smart" HTTP that
a clone needs: the plain kind cannot serve the shallow clone that SillyTavern asks for. Like the interface's own
files, it is open to all.
"""

import struct
import zlib
from functools import cache
from hashlib import sha1
from pathlib import Path

from fastapi import APIRouter, Request, Response

EXTENSION = Path(__file__).with_name("sillytavern")
_KINDS = {b"commit": 1, b"tree": 2, b"blob": 3}
_SIGNATURE = b"Dayloom <> 0 +0000"
_FLUSH = b"0000"

router = APIRouter(prefix="/sillytavern/dayloom.git", include_in_schema=False)


@router.get("/info/refs")
def list_references() -> Response:
    commit, _ = _repository()
    references = (
        b"%b HEAD\0shallow side-band symref=HEAD:refs/heads/main\n" % commit,
        b"%b refs/heads/main\n" % commit,
    )
    body = _line(b"# service=git-upload-pack\n") + _FLUSH + b"".join(map(_line, references)) + _FLUSH
    return Response(body, media_type="application/x-git-upload-pack-advertisement")


@router.post("/git-upload-pack")
async def upload_pack(request: Request) -> Response:
    asked, (_, pack) = await request.body(), _repository()
    body = _FLUSH if b"deepen" in asked else b""  # No commit is cut off from its parents.
    if b"done" in asked:
        pieces = (pack[at : at + 990] for at in range(0, len(pack), 990))
        body += _line(b"NAK\n") + b"".join(_line(b"\1" + piece) for piece in pieces) + _FLUSH
    elif b"have" in asked:
        body += _line(b"NAK\n")
    return Response(body, media_type="application/x-git-upload-pack-result")


def _line(data: bytes) -> bytes:
    return b"%04x%b" % (len(data) + 4, data)


@cache
def _repository() -> tuple[bytes, bytes]:
    """The commit's id, and the pack."""
    packed: list[bytes] = []

    def add(kind: bytes, data: bytes) -> bytes:
        header, size = [_KINDS[kind] << 4 | len(data) & 15], len(data) >> 4
        while size:
            header[-1] |= 128
            header.append(size & 127)
            size >>= 7
        packed.append(bytes(header) + zlib.compress(data))
        return sha1(b"%b %d\0%b" % (kind, len(data), data), usedforsecurity=False).digest()

    files = sorted((file.name.encode(), file.read_bytes()) for file in EXTENSION.iterdir())
    tree = add(b"tree", b"".join(b"100644 %b\0%b" % (name, add(b"blob", data)) for name, data in files))
    commit = add(b"commit", b"tree %b\nauthor %b\ncommitter %b\n\nDayloom\n" % (tree.hex().encode(), *[_SIGNATURE] * 2))
    pack = b"PACK" + struct.pack(">II", 2, len(packed)) + b"".join(packed)
    return commit.hex().encode(), pack + sha1(pack, usedforsecurity=False).digest()
