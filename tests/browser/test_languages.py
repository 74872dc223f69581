"""The first run on a phone, for someone who reads no English."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dayloom.formats.cast import cast_for, shipped
from dayloom.models import PRESETS
from tests.browser.schedule_steps import save_week
from tests.browser.steps import PHONE, bubble, choose_files, json_file
from tests.fakes.model_server import MODEL, ModelServer

pytestmark = pytest.mark.browser

READ = Path(__file__).with_name("reading.js").read_text(encoding="utf-8")
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 740}}
# The chat list shows only the start of a message, by design.
MAY_BE_SHORTENED = ".chat-preview"
# Any other word in Latin letters counts as English.
NAMES = (
    *(
        "Dayloom",
        "English",
        "Seoul",
        "Shanghai",
        "Hugging Face",
        "SmolLM2-1.7B-Instruct",
        "SmolLM3-3B",
        "SillyTavern",
        MODEL,
    ),
    *("AI", "API", "GB", "GGUF", "PNG", "JSON", "YAML", "CHARX"),
    *(preset.label for preset in PRESETS),
)
NAME = re.compile(rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, NAMES))})(?![A-Za-z])")
ADDRESS_FILE_OR_COMMAND = re.compile(r"http://[!-~]+|\.(?:png|json|yaml)\b|(?<![A-Za-z])/[a-z]+")
BROKEN_CARDS = [
    {"name": "1.png", "mimeType": "image/png", "buffer": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"},
    {
        "name": "2.json",
        "mimeType": "application/json",
        "buffer": '{"name": "하나는 여기까지만 쓰고 멈춘 이름이에요" "小明"}'.encode(),
    },
    {"name": "3.yaml", "mimeType": "application/yaml", "buffer": "name: [小明\n".encode()},
    json_file("4.json", {"spec": "chara_card_v2", "data": {"name": ""}}),
]
WORDS = {
    "locale": {"ko": "ko-KR", "zh": "zh-CN"},
    "zone": {"ko": "Asia/Seoul", "zh": "Asia/Shanghai"},
    "user": {"ko": "지우", "zh": "小雨"},
    "hello": {"ko": "안녕!", "zh": "你好！"},
    "reply": {"ko": "반가워!", "zh": "来啦！"},
    "starter warning": {"ko": "한국어로 대화하려면", "zh": "想用中文聊天"},
    "refused": {"ko": "거부", "zh": "拒绝"},
    "name": {"ko": "내 이름", "zh": "你的名字"},
    "next": {"ko": "다음", "zh": "下一步"},
    "other": {"ko": "기타", "zh": "其他"},
    "address": {"ko": "주소", "zh": "地址"},
    "key": {"ko": "API 키", "zh": "API 密钥"},
    "model": {"ko": "모델", "zh": "模型"},
    "test": {"ko": "테스트", "zh": "测试"},
    "use": {"ko": "이 모델 사용", "zh": "使用此模型"},
    "new chat": {"ko": "새 채팅", "zh": "新建聊天"},
    "import": {"ko": "카드 가져오기", "zh": "导入角色卡"},
    "done": {"ko": "완료", "zh": "完成"},
    "add": {"ko": "추가", "zh": "添加"},
    "start": {"ko": "채팅 시작", "zh": "开始聊天"},
    "message": {"ko": "메시지", "zh": "消息"},
    "send": {"ko": "보내기", "zh": "发送"},
}


def all_day(activity, status):
    return [("00:00", "12:00", activity, status), ("12:00", "00:00", activity, status)]


def faults(page):
    found = page.evaluate(READ, MAY_BE_SHORTENED)
    unnamed = {text: NAME.sub("", ADDRESS_FILE_OR_COMMAND.sub("", text)) for text in found["texts"]}
    english = [text for text, rest in unnamed.items() if re.search("[A-Za-z]{2}", rest)]
    return [("English", text) for text in english] + [("cut off", text) for text in found["cutOff"]]


@pytest.mark.parametrize("language", ["ko", "zh"])
def test_a_first_run_shows_no_english_and_cuts_no_text_off(launch, visit, tmp_path, language):
    words = {name: forms[language] for name, forms in WORDS.items()}
    server = launch(onboarded=False)
    page = visit(server.url, locale=words["locale"], timezone_id=words["zone"], **SMALL_PHONE)
    cast = [shipped(key) for key in cast_for(language)]
    offered = page.locator(".shipped strong:visible")
    found = {}

    def field(name):
        return page.get_by_label(words[name], exact=True)

    def button(name):
        return page.get_by_role("button", name=words[name])

    def say():
        page.get_by_role("textbox", name=words["message"]).fill(words["hello"])
        button("send").click()

    def read(step, shown):
        expect(shown).to_be_visible()
        if seen := faults(page):
            found[step] = seen
            page.screenshot(path=tmp_path / f"{step}.png")

    field("name").fill(words["user"])
    read("welcome", button("next"))
    button("next").click()
    read("starter", page.get_by_text(words["starter warning"]))

    with ModelServer(words["reply"], key="sk-right") as model:
        page.get_by_role("radio", name=words["other"]).check()
        read("model", field("address"))
        field("address").fill(model.url)
        field("key").fill("sk-wrong")
        field("model").fill(MODEL)
        button("test").click()
        read("wrong-key", page.get_by_role("alert").filter(has_text=words["refused"]))
        page.get_by_role("alert").locator("summary").click()
        expect(page.get_by_text("Incorrect API key provided")).to_be_visible()
        field("key").fill("sk-right")
        button("test").click()
        read("right-key", page.locator(".notice-success"))
        button("use").click()

        read("no-chats", button("new chat").last)
        button("new chat").last.click()
        expect(offered).to_have_text([file.card.name for file in cast])
        read("cast", offered.first)
        choose_files(page, words["import"], BROKEN_CARDS)
        expect(page.locator(".import-failed")).to_have_count(len(BROKEN_CARDS))
        read("broken-cards", button("done"))
        button("done").click()

        button("add").first.click()
        expect(offered).to_have_count(2)
        # Whatever the hour, they are doing the thing that takes the most room to say.
        activities = (block.activity for file in cast for day in file.schedule.routine.days for block in day)
        longest = max(activities, key=len)
        [character] = server.api.get("/characters").json()
        save_week(server, character, all_day(longest, "dnd"))
        read("chosen", page.locator(".candidates").get_by_text(longest))
        button("next").click()
        read("options", button("start"))
        button("start").click()
        expect(bubble(page, cast[0].card.first_mes)).to_be_visible()
        read("greeting", page.locator(".page-header").get_by_text(longest))
        save_week(server, character, all_day(longest, "online"))
        say()
        read("reply", bubble(page, words["reply"]))

        model.key = "sk-rotated"
        say()
        read("key-refused-later", page.locator(".chat-foot").get_by_role("alert").filter(has_text=words["refused"]))

    page.goto(f"{server.url}/#/characters")
    expect(offered).to_have_text([file.card.name for file in cast[1:]])
    read("characters", page.locator(".character-grid"))
    page.goto(f"{server.url}/#/")
    read("chats", page.locator(".chat-row"))
    assert found == {}, f"Screenshots are in {tmp_path}"


def test_english_and_cut_off_text_are_noticed(visit):
    page = visit("about:blank", **SMALL_PHONE)
    long = "아주 길어서 한 줄에는 다 들어가지 않는 문장이에요"
    narrow = "width: 80px; overflow: hidden"
    for html, expected in {
        f"<p>Dayloom의 API 키</p><p>{long * 3}</p><p hidden>Not shown</p>": [],
        f"<div style='height: 20px; overflow: auto'>{long * 3}</div>": [],
        "<details><summary>자세히</summary>Folded <b>away</b></details>": [],
        "<p>키가 틀렸어요. It said: no.</p>": ["English"],
        "<button aria-label='Close'>×</button>": ["English"],
        "<input placeholder='Search'>": ["English"],
        "<select><option>Monday</option></select>": ["English"],
        f"<p style='{narrow}; white-space: nowrap; text-overflow: ellipsis'>{long}</p>": ["cut off"],
        f"<div style='{narrow}; height: 24px'><p style='margin: 0'>{long}</p></div>": ["cut off"],
        f"<p style='white-space: nowrap'>{long * 3}</p>": ["cut off"],
        f"<input style='{narrow}' placeholder='{long}'>": ["cut off"],
        f"<select style='{narrow}'><option>{long}</option></select>": ["cut off"],
    }.items():
        page.set_content(f"<meta name='viewport' content='width=device-width'>{html}")
        assert [kind for kind, _ in faults(page)] == expected, html
