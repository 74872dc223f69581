"""Quotes, wordings and search, from a program."""

import asyncio

from dayloom import Dayloom
from dayloom.testing import ScriptedModel


async def test_a_program_regenerates_chooses_quotes_and_searches(tmp_path):
    heard, model = asyncio.Queue(), ScriptedModel({"reply": ["Rye.", "Spelt."]})
    settings = {"pacing": {"gather_seconds": 0, "typing": False}}
    async with Dayloom(tmp_path, model=model, settings=settings, on_message=heard.put_nowait) as loom:
        chat = await loom.add_chat(
            await loom.add_character("Mira", life="routine", user=(ana := await loom.add_user()))
        )
        await loom.say(chat, "Which flour?")
        reply = await heard.get()
        assert (await loom.regenerate(chat, reply.id)).alternatives == ["Rye.", "Spelt."]
        assert (await loom.choose_alternative(chat, reply.id, 0)).text == "Rye."
        await loom.say(chat, "Why rye?", reply_to=reply.id)
        assert [message.reply_to for message in await loom.messages(chat)][:3] == [None, None, reply.id]
        for where, count in (({"chat": chat}, 2), ({"user": ana}, 2), ({}, 0)):
            assert len((await loom.search("rye", **where)).items) == count
