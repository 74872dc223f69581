import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dayloom.channels.onebot.events import parse_cq, translate
from dayloom.channels.onebot.faces import REACTIONS, reaction_emoji, reaction_id
from dayloom.engine.delivery.contract import Person, Place
from dayloom.formats.parts import in_words

BOT = Person("10", "Mira")
FRAME = {"post_type": "message", "message_type": "group", "group_id": 5, "user_id": 7, "message_id": 1, "time": 2}


def escape(text):
    return text.replace("&", "&amp;").replace("[", "&#91;").replace("]", "&#93;")


@pytest.mark.parametrize(
    ("message", "text", "mentioned", "refers_to"),
    [
        ("[CQ:at,qq=10] hi", "@Mira hi", True, None),
        ("[CQ:at,qq=all] hi", "@all hi", False, None),
        ("[CQ:at,qq=100,name=@A&#44;B] hi", "@A,B hi", False, None),
        ("&#91;CQ:at,qq=10&#93; &amp;#91;", "[CQ:at,qq=10] &#91;", False, None),
        ("[CQ:reply,id=-42]look[CQ:image,file=a.png,url=x?a=b]", "look", False, "-42"),
        ("a[CQ:face,id=182][CQ:face,id=9999][CQ:file,file=a.pdf]", "a😂[sticker][file]", False, None),
        ([{"type": "face", "data": {"id": "387", "raw": {"faceText": "/太好笑"}}}], "[太好笑]", False, None),
        ("[CQ:reply][CQ:at][CQ:text]hi", "hi", False, None),
        ([{"type": "text", "data": {"text": "[CQ:at,qq=10]"}}], "[CQ:at,qq=10]", False, None),
        ([{"type": "at", "data": {"qq": 10}}, {"type": "shake", "data": None}], "@Mira", True, None),
    ],
)
def test_messages_in_either_format(message, text, mentioned, refers_to):
    event = translate(FRAME | {"message": message}, BOT)
    assert (event.text, event.mentioned, event.refers_to) == (text, mentioned, refers_to)


@pytest.mark.parametrize(
    ("message", "read"),
    [
        ("[CQ:image,file=a.png,sub_type=0,summary=]", "[photo]"),
        ("[CQ:image,file=a.gif,sub_type=1,summary=&#91;动画表情&#93;]", "[sticker]"),
        ("[CQ:image,file=a.gif,emoji_id=e1,summary=&#91;贴贴&#93;]", "[sticker: 贴贴]"),
        ("[CQ:mface,summary=&#91;贴贴&#93;]", "[sticker: 贴贴]"),
        ("[CQ:file,file=IMG_1.HEIC,file_id=a]", "[photo]"),
        ("[CQ:record,file=a.amr]", "[voice note]"),
    ],
)
def test_pictures_stickers_and_recordings(message, read):
    assert in_words(translate(FRAME | {"message": message}, BOT).parts) == f"{read}\n"


def test_each_reaction_that_is_sent_would_be_read_back_as_itself():
    assert [reaction_emoji(reaction_id(emoji)) for emoji in REACTIONS] == list(REACTIONS)


def test_a_private_message_begun_from_a_group_is_direct():
    assert translate(FRAME | {"message_type": "private", "message": "hi"}, BOT).place == Place("7")


def test_the_bots_own_doings_are_no_events():
    assert translate(FRAME | {"user_id": 10, "message": "hi"}, BOT) is None
    poke = {"notice_type": "notify", "sub_type": "poke", "user_id": 7, "sender_id": 10, "target_id": 10, "time": 2}
    assert translate(poke, BOT) is None


@given(
    st.lists(st.sampled_from(["[CQ:", "at", ",", "=", "]", "[", "&", "amp;", "#91;", "好"]), min_size=1).map("".join)
)
def test_escaped_text_comes_back_as_it_was(text):
    assert list(parse_cq(escape(text))) == [{"type": "text", "data": {"text": text}}]
    code = f"[CQ:x,name={escape(text).replace(',', '&#44;')}]"
    assert list(parse_cq(code)) == [{"type": "x", "data": {"name": text}}]


@given(
    st.lists(st.sampled_from(["[CQ:at", "[CQ:reply", "[CQ:text", ",qq=10", ",id", "=", "]", "[", "&", "0"])).map(
        "".join
    )
)
def test_any_string_is_read_and_only_a_whole_code_mentions(message):
    event = translate(FRAME | {"message": f"hi {message}"}, BOT)
    assert event.text.startswith("hi")
    assert not event.mentioned or re.search(r"\[CQ:at,([^][]*,)?qq=10(,[^][]*)?]", message)
