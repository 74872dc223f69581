"""Code does the calendar: a person's words for a time, read against when they were said."""

from datetime import datetime

import pytest

from dayloom.life.walltime import from_wall, local
from dayloom.writing.notes.absolute import with_dates
from dayloom.writing.notes.times import named_times, resolved
from dayloom.writing.notes.values import DatedMessage

ZONE = "Europe/London"
TUESDAY = "2027-03-02T10:00"


def instant(wall):
    return from_wall(datetime.fromisoformat(wall), ZONE)


def read(text, said=TUESDAY):
    times = (resolved(time, instant(said), ZONE) for time in named_times(text, instant(said), ZONE))
    return ", ".join(
        f"{local(time, ZONE):%m-%d %H:%M}" if isinstance(time, datetime) else f"{time:%m-%d}" for time in times if time
    )


ENGLISH = {
    "Thursday at 2pm": "03-04 14:00",
    "2pm on Thursday": "03-04 14:00",
    "thurs 2.30": "03-04 14:30",
    "fri 930am": "03-05 09:30",
    "this sat at 10": "03-06 10:00",
    "next Thursday": "03-11",
    "Thursday next week, 9:15": "03-11 09:15",
    "a week on Friday": "03-12",
    "the Monday after next": "03-15",
    "on Tuesday": "03-09",
    "tmrw at noon": "03-03 12:00",
    "tomorrow morning": "03-03",
    "tomorrow morning at 6": "03-03 06:00",
    "the day after tomorrow at quarter to five": "03-04 16:45",
    "tonight at 8": "03-02 20:00",
    "Friday night": "03-05 19:00",
    "dinner on Friday at 7": "03-05 19:00",
    "due Friday at midnight": "03-06 00:00",
    "at 4": "03-02 16:00",
    "at 9": "03-02 21:00",
    "in half an hour": "03-02 10:30",
    "in three days": "03-05",
    "four more days until the race": "03-06",
    "two weeks from today": "03-16",
    "March 12th at 10 a.m.": "03-12 10:00",
    "Friday, 12 March": "03-12",
    "Friday the 12th, 11-1pm": "03-12 11:00",
    "on the 1st": "04-01",
    "on 3/15": "03-15",
    "15/3 at 07:30": "03-15 07:30",
    "28 March at 2pm": "03-28 14:00",
    "Interview Thursday. It's at 2.": "03-04 14:00",
    "Up at 6am. Exam Thursday": "03-02 06:00, 03-04",
    "vet tomorrow at 9 and dentist Friday at 3": "03-03 09:00, 03-05 15:00",
    "last Friday": "02-26",
}
KOREAN = {
    "목요일 오후 2시에": "03-04 14:00",
    "담주 화욜 세시 반": "03-09 15:30",
    "다다음 주 월요일": "03-15",
    "이번주 금요일 저녁 7시": "03-05 19:00",
    "낼 아침 열 시": "03-03 10:00",
    "내일모레 11시 20분": "03-04 11:20",
    "오늘 밤 12시까지": "03-03 00:00",
    "3월 15일 (월) 14시": "03-15 14:00",
    "다음 달 3일에": "04-03",
    "사흘 뒤에": "03-05",
    "3일 후": "03-05",
    "어제는 하루 종일 잤고 아 맞다 이따 4시": "03-01, 03-02 16:00",
    "두 시간 뒤에": "03-02 12:00",
    "금요일에 3시간 동안": "03-05",
    "내일 1시험장": "03-03",
}
CHINESE = {
    "周四下午两点": "03-04 14:00",
    "下周一上午十点半": "03-08 10:30",
    "下个星期天": "03-14",
    "这礼拜六": "03-06",
    "明晚8点": "03-03 20:00",
    "明早七点一刻": "03-03 07:15",
    "大后天中午12点": "03-05 12:00",
    "明天下午一点": "03-03 13:00",
    "明天考试，有一点紧张": "03-03",
    "三月十五号": "03-15",
    "下个月5号１４：３０": "04-05 14:30",
    "三天后": "03-05",
    "一个半小时后": "03-02 11:30",
    "周五坐2号线去": "03-05",
    "下周三点名": "03-10",
}
NO_TIME = (
    "next week",
    "next week at 3pm",
    "this weekend",
    "in May",
    "9am on a Sunday",
    "I sat in the sun",
    "on the 3rd floor",
    "at 5 years old",
    "31 February at 2pm",
    "on 4/3",
    "다음 주에",
    "3일 동안",
    "下个月",
    "一周三次",
    "快一点",
)


@pytest.mark.parametrize("cases", [ENGLISH, KOREAN, CHINESE, dict.fromkeys(NO_TIME, "")])
def test_words_for_a_time_are_read(cases):
    assert {text: read(text) for text in cases} == cases


@pytest.mark.parametrize(
    ("said", "text", "meant"),
    [
        ("2027-03-03T01:00", "tomorrow at 9", "03-03 09:00"),
        ("2027-03-02T23:00", "exam at 9am", "03-03 09:00"),
        ("2027-03-07T12:00", "next Monday", "03-15"),
        ("2027-03-07T12:00", "下周一", "03-08"),
        ("2027-03-07T12:00", "이번 주 수요일", "03-10"),
        ("2027-12-30T12:00", "January 3", "01-03"),
        ("2027-03-28T00:30", "in two hours", "03-28 03:30"),
    ],
)
def test_the_moment_of_speaking_decides(said, text, meant):
    assert read(text, said) == meant


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("Sam starts tomorrow.", "Sam starts on 3 March 2027."),
        (
            "Yesterday Sam was ill, and is off until next Monday.",
            "On 1 March 2027 Sam was ill, and is off until 8 March 2027.",
        ),
        ("Sam moved last year and travels next week.", "Sam moved in 2026 and travels in the week of 8 March 2027."),
        ("Sam swims on Fridays and was born on 4 May.", "Sam swims on Fridays and was born on 4 May."),
        ("민수는 내일 이사한다.", "민수는 2027년 3월 3일 이사한다."),
        ("小明下个月搬家，明晚请客。", "小明2027年4月搬家，2027年3月3日晚请客。"),
    ],
)
def test_what_is_stored_holds_dates(text, stored):
    assert with_dates(text, [DatedMessage(1, instant(TUESDAY), "Sam", "")], ZONE) == stored


@pytest.mark.parametrize("text", ["9999-12-31 at midnight", "9999年12月31日晚上12点", "0001-01-01 at 0:00"])
def test_a_day_at_the_end_of_the_calendar_names_no_time(text):
    assert read(text) == ""
