"""What the engine needs from the world."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from dayloom.store.channels import StoredAccount
from dayloom.writing.prompt import Answer, Prompt


class Model(Protocol):
    async def complete(self, prompt: Prompt, *, urgent: bool) -> Answer:
        """Answer once, or raise ModelError. `urgent` means that a person is waiting for it."""


class Announcer(Protocol):
    async def __call__(self, stored: StoredAccount, key: str, event: Mapping[str, object]) -> bool:
        """Give an event to an account that follows a user's chats. False if that is to be tried again."""


class Embedder(Protocol):
    async def embed(self, texts: Sequence[str], *, urgent: bool) -> list[list[float]]:
        """A vector for each text, all of one length, or raise ModelError. An `urgent` call gives up quickly."""


class Transcriber(Protocol):
    async def transcribe(self, recording: bytes) -> Answer:
        """What is said in a mono MP3, which is "" if nobody speaks. Raises ModelError: `no_model` if none is set up."""
