"""The past days that a message names, in English, Korean or Chinese: "last Tuesday", "지난달", "5月3号".

It runs on every message, so it is a short table of patterns. A general date parser takes many times as long as the
whole prompt, and finds dates in "may" and "sat".
"""

import re
from calendar import monthrange
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from dayloom.life.words import fold

_MOST = 3


class DaySpan(NamedTuple):
    first: date
    last: date


_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_WEEKDAYS = {
    name: number
    for names in (
        ("mon", "tue", "wed", "thu", "fri", "sat", "sun"),
        "월화수목금토일",
        "一二三四五六日",
        "一二三四五六天",
    )
    for number, name in enumerate(names)
}
_COUNTS = {"a": 1, "a couple of": 2, "两": 2, "하루": 1, "이틀": 2, "사흘": 3, "나흘": 4, "열흘": 10} | {
    name: number
    for names in (
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
        "一二三四五六七八九十",
        "일이삼사오육칠팔구십",
        "한두세네",
    )
    for number, name in enumerate(names, 1)
}
_COUNTS |= {"十" + name: 10 + number for number, name in enumerate("一二", 1)}

_COUNT = rf"(?P<count>\d{{1,3}}|{'|'.join(sorted(_COUNTS, key=len, reverse=True))})"
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_WEEKDAY = (
    r"(?:(?P<en>mon|tue|wed|thu|fri|sat|sun)(?:s|nes|rs|ur)?day\b|(?P<ko>[월화수목금토일])요일"
    r"|(?:周|星期|礼拜)(?P<zh>[一二三四五六日天]))"
)
_LAST_YEAR = r"(?P<last_year>去年|작년 ?)"

Found = dict[str, str]
Reader = Callable[[Found, date], DaySpan | None]


def _number(text: str) -> int:
    return int(text) if text.isdigit() else _COUNTS.get(text) or _MONTHS.index(text[:3]) + 1


def _days(first: date, count: int = 1) -> DaySpan:
    return DaySpan(first, first + timedelta(count - 1))


def _month(year: int, month: int) -> DaySpan:
    """The month may lie outside 1 to 12."""
    year, month = divmod(year * 12 + month - 1, 12)
    return _days(date(year, month + 1, 1), monthrange(year, month + 1)[1])


def _year(year: int) -> DaySpan:
    return DaySpan(date(year, 1, 1), date(year, 12, 31))


def _monday(today: date, weeks_ago: int) -> date:
    return today - timedelta(today.weekday() + 7 * weeks_ago)


def _dated(found: Found, today: date) -> DaySpan:
    """With no year, the last time that it came round."""

    def within(year: int) -> DaySpan:
        month = _number(found["month"])
        first = date(year, month, int(found.get("day", 1)))
        return _days(first) if "day" in found else _month(year, month)

    if "year" in found or "last_year" in found:
        return within(int(found.get("year", today.year - 1)))
    latest = within(today.year)
    return within(today.year - 1) if latest.first > today or ("last" in found and latest.last >= today) else latest


def _weekday(found: Found, today: date) -> DaySpan:
    weekday = _WEEKDAYS[found.get("en") or found.get("ko") or found["zh"]]
    if "last_week" in found:
        return _days(_monday(today, 1) + timedelta(weekday))
    return _days(today - timedelta((today.weekday() - weekday) % 7 or 7))


def _ago(found: Found, today: date) -> DaySpan:
    """The further back, the less exactly it is meant."""
    count, unit = _number(found["count"]), found.get("unit", "day")
    if unit in ("week", "주", "주일", "周", "星期", "礼拜"):
        return _days(today - timedelta(7 * count + 3), 7)
    if unit in ("month", "달", "개월", "月"):
        return _days(today - timedelta(round(30.4 * count) + 15), 31)
    if unit in ("year", "년", "年"):
        return _days(today - timedelta(365 * count + 90), 181)
    return _days(today - timedelta(count))


_TABLE: tuple[tuple[str, Reader], ...] = (
    # What is still to come is taken out first, or "next Tuesday" would be read as the last one.
    (rf"(?:\bnext |\bcoming |다음 ?주? ?|담주 ?|下{{1,3}}个?){_WEEKDAY}|\bnext {_MONTH}", lambda *_: None),
    (rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)", _dated),
    (rf"\b{_DAY} (?:of )?{_MONTH}(?:,? ?{_YEAR})?", _dated),
    (rf"\b{_MONTH} (?:the )?{_DAY}(?:,? ?{_YEAR})?", _dated),
    (rf"\b{_MONTH},? (?:of )?{_YEAR}", _dated),
    (rf"\b(?:in|during|of|since|early|late|mid|(?P<last>last))[ -]{_MONTH}", _dated),
    (
        rf"(?:{_YEAR}[年년] ?|{_LAST_YEAR})?(?P<month>\d\d?|十[一二]?|[一二三四五六七八九])[月월]"
        r"(?: ?(?P<day>\d\d?)[日号일])?",
        _dated,
    ),
    (rf"\b(?:in|during|of) {_YEAR}\b", lambda found, _: _year(int(found["year"]))),
    (rf"{_YEAR}[年년]", lambda found, _: _year(int(found["year"]))),
    (rf"\b{_COUNT} (?P<unit>day|week|month|year)s? (?:ago|back)\b", _ago),
    (rf"{_COUNT} ?个?(?P<unit>天|周|星期|礼拜|月|年|일|주일?|달|개월|년) ?(?:[以之]?前|전)", _ago),
    (r"(?P<count>하루|이틀|사흘|나흘|열흘) ?전", _ago),
    (r"\bday before yesterday|그저께|그제|前天|前晚", lambda _, today: _days(today - timedelta(2))),
    (r"\blast night\b|어젯밤|昨晚|昨夜", lambda _, today: _days(today - timedelta(1))),
    (r"\byesterday|어제|어저께|昨天|昨日", lambda _, today: _days(today - timedelta(1))),
    (
        r"\bthe other day\b|\ba few days (?:ago|back)|며칠 ?전|엊그제|前[几两]天|几天前",
        lambda _, t: _days(t - timedelta(7), 6),
    ),
    (
        r"\b(?:last|over the) weekend\b|(?:지난|저번) ?주말|上个?周末",
        lambda _, t: _days(_monday(t, 0) - timedelta(2), 2),
    ),
    (rf"(?P<last_week>\blast week,? (?:on )?|(?:지난|저번) ?주 ?|上个?){_WEEKDAY}", _weekday),
    (rf"(?:\blast |\bthis past |지난 ?|저번 ?){_WEEKDAY}", _weekday),
    (r"\blast week\b|(?:지난|저번) ?주|上个?(?:周|星期|礼拜)", lambda _, today: _days(_monday(today, 1), 7)),
    (r"\blast month\b|(?:지난|저번) ?달|上个?月", lambda _, today: _month(today.year, today.month - 1)),
    (r"\blast year\b|작년|지난해|去年", lambda _, today: _year(today.year - 1)),
)
_PATTERNS = tuple((re.compile(pattern), read) for pattern, read in _TABLE)
_BARE_WEEKDAY = re.compile(_WEEKDAY)
_PAST_TENSE = re.compile(r"\b(?:did|was|were|said|told|happened|remember)\b|[했었았였랬더]|기억|[了过]|记得")


def past_days(text: str, today: date) -> tuple[list[DaySpan], str]:
    """The first few spans that it names, none of which goes past today, and the text without them."""
    text, spans = fold(text), []
    # "On Tuesday" may as well be the next one.
    patterns = (*_PATTERNS, (_BARE_WEEKDAY, _weekday)) if _PAST_TENSE.search(text) else _PATTERNS
    for pattern, read in patterns:
        match = None
        for match in pattern.finditer(text):
            with suppress(ValueError, OverflowError):  # 31 February
                span = read({name: part for name, part in match.groupdict().items() if part}, today)
                if span and date.min.replace(year=1900) < span.first <= today:
                    spans.append(DaySpan(span.first, min(span.last, today)))
        text = pattern.sub(" ", text) if match else text
    return spans[:_MOST], text
