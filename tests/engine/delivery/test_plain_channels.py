"""A channel that knows only text, or hands over parts that cannot be taken as they are."""

from dayloom.engine.chat.posting import post
from dayloom.engine.delivery import deliveries
from dayloom.engine.delivery.contract import Limits
from dayloom.engine.delivery.offers import Offers, offers
from dayloom.formats.parts import PicturePart, QuotePart, StickerPart, attachments_in
from dayloom.store.messages import Message
from tests.engine.delivery.test_access import LIN, Bot
from tests.store.samples import upload


def test_it_is_offered_no_gesture_and_gets_a_sticker_in_words(world):
    bot = Bot(world)
    chat = bot.admit(LIN).chat_id
    sticker = StickerPart("waves", upload(world))
    with world.work() as work:
        assert offers(work, work.chat(chat)) == Offers((), stickers=False)
        post(work, chat, Message("reply", "", work.now, "Mira", bot.mira, parts=(sticker,)))
    attempt = bot.do(deliveries.begin, bot.next_up()[0], Limits(length=500))
    assert (attempt.outgoing.text, attempt.sticker, attempt.next_pause) == ("[sticker: waves]", None, None)


def test_a_channel_cannot_name_one_of_our_files_or_messages(world):
    bot, draft = Bot(world), upload(world)
    chat = bot.admit(LIN).chat_id
    bot.hear("", LIN, parts=(QuotePart("A", "b", 1), PicturePart(draft), StickerPart("a]\n[b\0", draft)))
    (message,) = world.messages(chat, "user")
    assert (attachments_in(message.parts), message.parts[0].message_id) == ([], None)
    assert message.words == "[photo]\n[sticker: a b]\n"
