"""A weak model finishes a sentence that code has begun."""

import json
import re

import pytest

from dayloom.engine.story.commands import set_next
from dayloom.formats.card import LoreEntry
from dayloom.writing.own_script import without_cut_clause
from dayloom.writing.prompt import Answer
from tests.engine.story.samples import day, event, happened, next_day, prompt_for, so_far
from tests.world import MODEL, NIGHTS, every_day

SMALL = MODEL | {"models": [MODEL["models"][0] | {"small": True}]}


class Obedient:
    """It answers a direction within its schema, as a server would make it."""

    def __init__(self, otherwise):
        self.otherwise, self.made = otherwise, 0

    async def complete(self, prompt, *, urgent):
        if prompt.task != "direction":
            return await self.otherwise.complete(prompt, urgent=urgent)
        forms = {key: form for key, form in prompt.schema["properties"].items() if key.startswith("event")}
        return Answer(json.dumps(day() | {key: self.fill(form["properties"]) for key, form in forms.items()}))

    def fill(self, fields):
        self.made += 1
        pattern = fields["happens"]["pattern"]
        text = f"{pattern[1:].partition(' [')[0]} crate{self.made} Dr. Lid{self.made} nail{self.made} by tomorrow."
        assert re.fullmatch(pattern, text)
        given = {"name": f"Kit{self.made}", "who": "a neighbour", "happens": text, "line": f"The crate {self.made}"}
        return {name: given[name] for name in fields}


@pytest.mark.parametrize("name", ["Mira", "Grumpy O'Purr"])
async def test_its_sentences_make_storylines_with_a_beginning_and_an_end(world, name):
    world.set(**SMALL)
    world.model = Obedient(world.model)
    await world.restart()
    mira = world.add_character(name, description="She bakes. She is in love with {{user}}.")
    await prompt_for(world, chat := world.add_chat(mira, autonomous=False), "hey")
    for _ in range(12):
        prompt = await next_day(world, chat)
    assert "She bakes." in prompt and "Sam" not in prompt
    asked = "\n".join(call.prompt.text for call in world.calls("direction"))
    assert len(set(re.findall("It has to do with this: (.+)", asked))) > 2
    first = min(so_far(world, mira).ended, key=lambda line: line.id)
    texts = [one.text for one in first.events]
    assert (first.name, first.people, len(texts) >= 3) == ("The crate 1", ["Kit1"], True)
    assert texts[0].startswith("Kit1 ") and texts[0].endswith(" nail1.") and texts[-1].startswith(f"In the end, {name}")


@pytest.mark.parametrize(
    ("happens", "own"),
    [
        ("Noah broke Mira Bell's charger.", "Noah broke my charger."),
        ("Nan complained to Mira about her rye.", "Nan complained to me about her rye."),
        ("In the end, Mira Bell had to give up her plan.", "In the end, I had to give up my plan."),
        ("Mira Bell and Noah disagreed about his app.", "Noah and I disagreed about his app."),
        ("露丝给Mira Bell带来一个奇怪的盒子。", "露丝给我带来一个奇怪的盒子。"),
        ("하나의 실수로 Mira Bell의 그릇이 깨져서 Mira도 놀랐다.", "하나의 실수로 내 그릇이 깨져서 나도 놀랐다."),
    ],
)
async def test_it_is_given_its_news_in_the_first_person(world, happens, own):
    world.set(**SMALL)
    world.prefer(language="en" if happens.isascii() else "zh" if "。" in happens else "ko")
    world.script["direction"] = [day(event(happens=happens, part="morning"))]
    await world.wait(hours=5)
    chat = world.add_chat(world.add_character("Mira Bell"))
    assert f'"{own}"' in await prompt_for(world, chat, "Any news?")


@pytest.mark.parametrize(("language", "own"), [("zh", "修自行车"), ("ko", "자전거 고치기")])
async def test_it_is_held_to_the_users_language(world, language, own):
    world.set(**SMALL)
    world.prefer(language=language)
    await prompt_for(world, world.add_chat(world.add_character(life="improvised")), "hey")
    await world.wait(hours=1)
    direction, activity = (world.calls(task)[0].prompt.schema["properties"] for task in ("direction", "activity"))
    event = direction["event_1"]["properties"]
    for field in (direction["theme"], direction["intentions"]["items"], event["line"], *activity.values()):
        assert re.fullmatch(field["pattern"], own) and not re.fullmatch(field["pattern"], "mending a bike")
    for slot in activity.values():
        assert re.fullmatch(slot["pattern"], own + {"ko": ".", "zh": "。"}[language])
        assert not re.fullmatch(slot["pattern"], f"{own}7{own}")
    opening = event["happens"]["pattern"][1:].partition(" ?[")[0]
    assert re.findall("[A-Za-z]+", opening) == ["Mira"] and re.fullmatch(
        event["happens"]["pattern"], f"{opening}{own}."
    )


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("그 푸른 눈은 창밖의 하늘을 지켜보다, 그리고 오늘은 평", "그 푸른 눈은 창밖의 하늘을 지켜보다"),
        ("12:00-12:45 午餐: 在公司楼下吃面", "在公司楼下吃面"),
        (
            "和朋友讨论项目时，他提出了一个改进代码的思路，包括使用更高效的",
            "和朋友讨论项目时，他提出了一个改进代码的思路",
        ),
    ],
)
async def test_an_activity_loses_its_copied_time_and_its_unfinished_clause(world, written, kept):
    world.set(**SMALL)
    world.script["activity"] = [{"1_morning": written}]
    await prompt_for(world, world.add_chat(mira := world.add_character(life="improvised")), "hey")
    await world.wait(minutes=5)
    with world.reading() as reading:
        assert reading.character(mira).life.entry.doing == kept


class Korean(Obedient):
    def fill(self, fields):
        opening = fields["happens"]["pattern"][1:].partition(" ?[")[0]
        assert "name" not in fields
        return {"who": "이웃", "happens": f"{opening} {self.ending}", "line": "이웃의 말"}


@pytest.mark.parametrize(
    ("ending", "kept"),
    [("그가 오늘은 쉬라고 했다.", ["그가 쉬라고 했다."]), (("집에 머물라고 하면서 " * 5)[:51] + ".", [])],
)
async def test_an_event_begins_with_its_stranger_names_no_day_and_is_whole(world, ending, kept):
    world.set(**SMALL)
    world.prefer(language="ko")
    world.model = Korean(world.model)
    world.model.ending = ending
    await world.restart()
    await prompt_for(world, world.add_chat(mira := world.add_character(), autonomous=False), "hey")
    await world.wait(hours=15)
    story = so_far(world, mira)
    texts = [one.text for line in story.storylines for one in line.events]
    assert [text.partition(", ")[2] for text in texts] == kept
    assert [(one.name, one.who) for one in story.people] == [(text[:2], "이웃") for text in texts]
    assert all(text.count(text[:2]) == 1 for text in texts)


async def test_lore_gives_it_a_storyline_without_the_user(world):
    world.set(**SMALL)
    lore = [LoreEntry(keys=("glade",), content='{{user}}: "Where am I?"\nThe glade is warded against wolves.')]
    await prompt_for(world, chat := world.add_chat(world.add_character(lore=tuple(lore)), autonomous=False), "hey")
    asked = [await next_day(world, chat) for _ in range(5)]
    assert any("this: The glade is warded" in prompt for prompt in asked) and "Sam" not in "".join(asked)


async def test_a_slot_keeps_its_purpose_where_the_model_is_stuck(world):
    world.set(**SMALL)
    day = every_day(NIGHTS, ("07:00-10:00", "baking", "online"), ("10:00-12:00", "market", "idle"))
    stuck = ("그럼에도 불구하고 " * 4)[:31]
    world.script["activity"] = [{"1_a": "빵을 굽는다", "2_b": "빵을 굽는다", "3_c": stuck}]
    await prompt_for(world, world.add_chat(mira := world.add_character(schedule=day, life="improvised")), "hey")
    await world.wait(minutes=5)
    with world.reading() as reading:
        life = reading.character(mira).life
    planned = [life.entry.doing, *(step.doing for step in life.plan)]
    assert planned[:3] == ["빵을 굽는다", "market", life.direction.intentions[0].text]


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ('"Noah broke my new charger." I could cry.', "Noah broke my new charger. I could cry."),
        ("“Noah broke my charger,” and I could cry.", "Noah broke my charger, and I could cry."),
        ('"Oops," said Noah, and my charger was in two.', '"Oops," said Noah, and my charger was in two.'),
    ],
)
async def test_its_news_is_sent_without_the_quotes_that_it_came_in(world, written, sent):
    world.set(**SMALL)
    world.script["direction"] = [day(event(happens="Noah broke Mira's charger.", part="morning"))]
    world.script["reply"] = [written]
    await world.wait(hours=5)
    await prompt_for(world, chat := world.add_chat(world.add_character()), "Any news?")
    assert world.messages(chat)[-1].text == sent


async def test_what_the_user_asked_for_gets_no_stranger_in_front(world):
    world.set(**SMALL)
    made = {"name": "Kit", "who": "a neighbour", "happens": "Mira found a stray dog.", "line": "The dog"}
    world.script["direction"] = [day() | {"event_1": made}]
    mira = world.add_character()
    with world.work() as work:
        set_next(work, mira, "Mira finds a stray dog")
    await prompt_for(world, world.add_chat(mira, autonomous=False), "hey")
    await world.wait(hours=15)
    assert ([text for _, text in happened(world, mira)], so_far(world, mira).people) == ([made["happens"]], [])


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        (
            "아침 식사를 준비하면서 따뜻한 우유와 달콤한 빵을 만든다.",
            "아침 식사를 준비하면서 따뜻한 우유와 달콤한 빵을 만든다.",
        ),
        ("하루 마무리, 지니와의 대화 내용을 메모하는", "하루 마무리"),
        ("새로운 일로 긴장하지만, 시간이 지날수록 여유로워져서 집", ""),
        ("일기 쓰기를 시작했는데, 그동안의 감정을", ""),
    ],
)
def test_a_korean_activity_does_not_end_in_the_air(written, kept):
    assert without_cut_clause(written, 30) == kept
