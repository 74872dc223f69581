import json
from datetime import UTC, datetime

import pytest

from dayloom.errors import InputError
from dayloom.formats.chat_log import LogLine, is_chat, read_chat, write_chat

HEADER = {"user_name": "unused", "character_name": "unused", "chat_metadata": {}}
NOON = datetime(2027, 1, 6, 12, tzinfo=UTC)


def chat(*lines):
    return "\r\n\r\n".join(json.dumps(line, ensure_ascii=False) for line in lines).encode("utf-8-sig")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2024-07-12T01:31:37.000Z", "2024-07-12 01:31:37"),
        ("2024-07-12T01:31:37+02:00", "2024-07-11 23:31:37"),
        ("2024-07-12 10:31:37", "2024-07-12 01:31:37"),
        (1720747897000, "2024-07-12 01:31:37"),
        ("1720747897000", "2024-07-12 01:31:37"),
        (1720747897, "2024-07-12 01:31:37"),
        ("June 19, 2023 2:20pm", "2023-06-19 05:20"),
        ("June 19, 2023 12:05am", "2023-06-18 15:05"),
        ("Jun 19, 2023 12:05\u202fPM", "2023-06-19 03:05"),
        ("2026/5/3 14:02:11", "2026-05-03 05:02:11"),
        ("2026. 5. 3. 오후 2:02:11", "2026-05-03 05:02:11"),
        ("2026年5月3日 下午2:02", "2026-05-03 05:02"),
        ("5/23/2026, 2:02:11 PM", "2026-05-23 05:02:11"),
        ("03.05.2026 14:02", "2026-05-03 05:02"),
        ("Sun May 03 2026 14:02:11 GMT+0200 (CEST)", "2026-05-03 12:02:11"),
        ("2024-7-12@01h31m37s", "2024-07-11 16:31:37"),
        ("2024-6-5 @14h 56m 50s 682ms", "2024-06-05 05:56:50.682"),
    ],
)
def test_times_with_no_offset_are_the_users(written, expected):
    (line,) = read_chat(chat(HEADER, {"name": "Mira", "mes": "hi", "send_date": written}), "Asia/Seoul").lines
    assert line.at == datetime.fromisoformat(expected + "Z")


def test_a_chat_as_sillytavern_writes_it():
    data = chat(
        HEADER,
        {"name": "Mira", "is_user": False, "mes": "one\u2028two", "swipes": ["other", "one\u2028two"]},
        {"name": "Sam", "is_user": "true", "is_system": True, "mes": "a\0side", "send_date": ""},
        {"name": "Mira", "mes": " "},
    )
    log = read_chat(data, "UTC")
    assert log.character_name == ""
    assert log.lines == (
        LogLine("Mira", False, "one\u2028two", None, swipes_before=("other",)),
        LogLine("Sam", True, "aside", None, hidden=True),
    )


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"mes": "b", "swipes": ["a", "b", "c"], "swipe_id": 1}, "a [b] c"),
        ({"mes": "a", "swipes": ["a", "a"], "swipe_id": "1"}, "a [a]"),
        ({"mes": "edited", "swipes": ["a", "b"], "swipe_id": 0}, "[edited] b"),
        ({"mes": "b", "swipes": ["a", "b"], "swipe_id": 0}, "a [b]"),
        ({"mes": "c", "swipes": ["a", "b"], "swipe_id": -1}, "a b [c]"),
        ({"mes": "b", "swipes": ["", None, "b", " "], "swipe_id": 2}, "[b]"),
        ({"mes": "...", "swipes": ["a", "b"], "swipe_id": 2}, "a [b]"),
        ({"mes": "", "swipes": ["a", "b"], "swipe_id": 0}, "[a] b"),
        ({"mes": {"message": "a"}, "swipes": [{"message": "a"}, {"message": "b"}]}, "[a] b"),
    ],
)
def test_swipes_keep_their_order_and_the_one_that_was_shown_is_chosen(fields, expected):
    (line,) = read_chat(chat(fields), "UTC").lines
    assert " ".join((*line.swipes_before, f"[{line.text}]", *line.swipes_after)) == expected


def test_an_export_reads_back_and_says_who_is_ai():
    lines = (LogLine("민", True, "안녕\n!", NOON), LogLine("Mira", False, "hi", NOON, hidden=True))
    data = write_chat("민", "Mira", lines, NOON)
    log = read_chat(data, "Asia/Seoul")
    assert (log.character_name, log.lines) == ("Mira", lines)
    header, mine, theirs = map(json.loads, data.splitlines())
    assert (header["chat_metadata"]["dayloom"]["ai"], mine["extra"], theirs["extra"]) == (True, {}, {"ai": True})


def test_a_chat_is_known_by_its_first_line():
    assert is_chat(chat(HEADER)) and is_chat(chat({"name": "Mira", "mes": "old groups have no header"}))
    assert not any(map(is_chat, (b"", b"\x89PNG", b'{"name": "Mira", "user_name": "Sam"}', b"{\n}", b"3")))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\n", "empty"),
        (chat({"mes": "a"}, *[3] * 101), "Line 3: it must be an object"),
        (b'{"mes": "a"}\n' * 200_001, "more than 200,000 messages"),
        (chat(HEADER, {"mes": "cut off"})[:-4], "Line 3: it is not valid JSON"),
        (chat({"name": "Mira"}), 'no "mes"'),
    ],
    ids=range(5),
)
def test_a_bad_chat_names_its_line(data, cause):
    with pytest.raises(InputError, match=cause):
        read_chat(data, "UTC")


def test_an_odd_date_or_a_cut_line_costs_only_itself_and_is_named():
    odd = ({"mes": "a", "send_date": date} for date in ("01/02/2024", 1e30))
    log = read_chat(chat(HEADER, *odd, {"mes": "b", "swipes": "b"}, {"mes": "잘려"})[:-3], "UTC")
    assert [(line.text, line.at) for line in log.lines] == [("a", None), ("a", None), ("b", None)]
    assert {remark.code: remark.items for remark in log.remarks} == {
        "chat_lines_skipped": ("9",),
        "chat_dates_unread": ("3", "5"),
        "chat_parts_dropped": ("swipes",),
    }


def test_a_code_fence_or_a_comment_is_no_damaged_line():
    assert read_chat(b'```json\n// Ours\n{"mes": "hi"}\n```', "UTC") == read_chat(b'{"mes": "hi"}', "UTC")


def test_a_chat_saved_as_an_array_is_the_same_chat():
    lines = [HEADER, {"name": "Mira", "mes": "hi"}]
    data = json.dumps(lines, indent=2).encode()
    assert is_chat(data) and read_chat(data, "UTC") == read_chat(chat(*lines), "UTC")
