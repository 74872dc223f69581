from datetime import date

import pytest

from dayloom.formats.past_days import past_days

THURSDAY = date(2027, 3, 11)
SPANS = {
    "03-10": ["yesterday", "last night", "어제 뭐 했어", "昨天", "1 day ago"],
    "03-09": ["last Tuesday", "what did I say on Tuesday", "지난 화요일", "그저께", "前天", "two days ago", "이틀 전"],
    "03-04": ["last Thursday", "上周四", "지난주 목요일"],
    "03-02": ["last week on Tuesday", "上个星期二", "저번 주 화요일", "2nd of March", "Mar 2", "3월 2일", "３月２号"],
    "03-08": ["3 days ago", "三天前", "3일 전", "2027-03-08", "8 March, 2027"],
    "03-01 03-07": ["last week", "지난주에", "上周", "a week ago"],
    "03-06 03-07": ["last weekend", "지난 주말", "上周末"],
    "02-01 02-28": ["last month", "in February", "지난달", "上个月", "二月", "2027년 2월"],
    "03-01 03-11": ["in March"],
    "2026-03-01 2026-03-31": ["last March", "March 2026", "去年3月", "작년 3월"],
    "2026-05-03": ["May 3rd", "on 3 May", "5月3日"],
    "2026-01-01 2026-12-31": ["last year", "in 2026", "去年", "작년에"],
    "": [
        "I may go",
        "see you on Tuesday",
        "I said next Tuesday",
        "下周二考试了",
        "31 February",
        "1 May 2030",
        "999 years ago",
    ],
}


@pytest.mark.parametrize("days", SPANS)
def test_the_days_that_are_named(days):
    ends = [date.fromisoformat(f"2027-{day}"[-10:]) for day in days.split()]
    expected = [(ends[0], ends[-1])] if ends else []
    assert {text: past_days(text, THURSDAY)[0] for text in SPANS[days]} == dict.fromkeys(SPANS[days], expected)


def test_the_words_of_a_date_are_not_searched_for():
    assert past_days("The film last Tuesday", THURSDAY)[1].split() == ["the", "film"]


def test_a_long_run_of_one_word_is_read_in_one_pass():
    """The first would outlast the test's time limit if the work grew with the square of the length."""
    assert past_days("下" * 500_000 + "周二", THURSDAY)[0] == []
    spans, rest = past_days("yesterday " * 20_000, THURSDAY)
    assert (len(spans), rest.strip()) == (3, "")
