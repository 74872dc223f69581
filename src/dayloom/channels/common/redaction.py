"""Keeps secrets out of what client libraries log: httpx logs each address, and Telegram's hold the token."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

TALKATIVE_LOGGERS = (
    "discord.gateway",
    "discord.http",
    "httpcore2.http11",
    "httpx",
    "httpx2",
    "telegram.Bot",
    "websockets.client",
    "websockets.server",
)
# Whoever has Discord's or QQ's signature in a file's address can fetch the file.
_SIGNATURE = re.compile(r"\b(hm|rkey)=[\w-]+")


@contextmanager
def unlogged(secret: str) -> Iterator[None]:
    def redact(record: logging.LogRecord) -> bool:
        said = record.getMessage()
        hidden = _SIGNATURE.sub(r"\1=[hidden]", said.replace(secret, "[hidden]") if secret else said)
        if hidden != said:
            record.msg, record.args = hidden, None
        return True

    loggers = [logging.getLogger(name) for name in TALKATIVE_LOGGERS]
    for logger in loggers:
        logger.addFilter(redact)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeFilter(redact)
