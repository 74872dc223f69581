"""Finds the words for a day in English, Korean and Chinese, and reads them against the time when they were said."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, date, datetime, timedelta
from functools import cache
from typing import Literal

from dateutil.relativedelta import relativedelta

from dayloom.formats.times import read_weekday
from dayloom.life.walltime import monday_of
from dayloom.writing.notes.numerals import CHINESE, ENGLISH, KOREAN, plain, value_of

Kind = Literal["date", "relative", "weekday", "weekend", "week", "month", "year", "unknown"]
"""A `date` is read off a calendar, and a `weekday` has no "next" or "last". The rest from `weekend` on name no day."""


@dataclass(frozen=True, slots=True)
class DayWords:
    start: int
    end: int
    day: date
    """For a longer span, a day in it."""
    kind: Kind

    @property
    def exact(self) -> bool:
        return self.kind in ("date", "relative", "weekday")


_Reading = tuple[date, Kind]
_Reader = Callable[[re.Match[str], datetime], _Reading]

_SMALL_HOURS = 4
"""Until then, "tomorrow" is after the night's sleep: the same date."""
_LATELY = timedelta(days=60)
"""A date with no year that is less long ago than this is meant as the past one."""

_NAMED_DAYS = {
    r"\b(?:the )?day after (?:tomorrow|tmrw?)\b|(?:내일 ?|낼 ?)?모레|[后後]天": 2,
    r"\b(?:the )?day before yesterday\b|그저께|그제|엊그제|前天": -2,
    r"글피|大[后後]天": 3,
    r"\b(?:tomm?orr?ow|tmrw?|tmw|tomoz?|2moro)\b|내일|(?<![가-힣])낼(?![가-힣])|明[天日儿早晚]": 1,
    r"\b(?:yesterday|last night)\b|어제|어젯밤|昨[天日晚]": -1,
    r"\b(?:today|tonight|tonite|this (?:morning|afternoon|evening))\b|오늘|今[天日儿早晚夜]": 0,
}
_STEPS = {
    **dict.fromkeys(("this", "this coming", "coming", "이번", "요번", "这", "這", "本", "今", "올"), 0),
    **dict.fromkeys(("next", "다음", "담", "내", "下", "明"), 1),
    **dict.fromkeys(("last", "this past", "지난", "저번", "작", "上", "去"), -1),
    "다다음": 2,
    "下下": 2,
    "上上": -2,
}
_UNITS = {
    **dict.fromkeys(("day", "일", "天"), relativedelta(days=1)),
    **dict.fromkeys(("week", "주", "주일", "周", "週", "星期", "礼拜"), relativedelta(weeks=1)),
    **dict.fromkeys(("month", "달", "개월", "月"), relativedelta(months=1)),
    **dict.fromkeys(("year", "년", "해", "年"), relativedelta(years=1)),
}
_KOREAN_COUNTS = {"하루": 1, "이틀": 2, "사흘": 3, "나흘": 4, "닷새": 5, "일주일": 7, "열흘": 10, "보름": 15}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FEASTS = {
    r"\bchristmas eve\b|크리스마스 ?이브|平安夜": (12, 24),
    r"\bchristmas day\b|\bon christmas\b|크리스마스 ?날|성탄절|圣诞节?那天": (12, 25),
    r"\bnew year'?s eve\b|跨年夜": (12, 31),
    r"\bnew year'?s day\b|元旦": (1, 1),
    r"\bvalentine'?s day\b|[발밸]렌타인 ?데이|情人节": (2, 14),
}

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_NTH = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b(?![:.]\d| ?[ap]\.?m\b)"
_YEAR = r"(?:,? (?P<year>\d{4})\b)?"
# "Sat", "sun" and "wed" are also words, so they count only where a day is expected.
_WEEKDAY = (
    r"(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds|thu|thurs?|fri"
    r"|(?:(?<=\bon )|(?<=this )|(?<=next )|(?<=last ))(?:sat|sun|wed)|(?:sat|sun|wed)(?= (?:at )?\d| morning| night))\b"
)
_KO_STEP, _ZH_STEP = "(?P<step>다다음|다음|담|이번|요번|지난|저번)", "(?P<step>下下|上上|[下上这這本])[个個]?"
_KO_WEEKDAY = "(?P<weekday>[월화수목금토일])(?:요일|욜)"
_ZH_WEEK = "(?:周|週|星期|礼拜|禮拜)"
_ZH_WEEKDAY = rf"{_ZH_WEEK}(?P<weekday>[一二三四五六日天])(?![次直定])"
# 号 also numbers lines and buildings, and 일 also counts days.
_ZH_NTH = rf"(?P<day>{CHINESE}) ?[号號日](?![线線楼樓门房床院])"
_KO_NTH = r"(?<!\d)(?P<day>\d\d?) ?일(?! ?(?:동안|간|째|차|치|정도|만에|연속))"


def find_days(text: str, said: datetime) -> list[DayWords]:
    """In order. `said` is on the speaker's clock. Where two readings overlap, the longer one holds."""
    found = sorted(_readings(plain(text), said), key=lambda words: (words.start, -words.end))
    kept: list[DayWords] = []
    for words in found:
        if not kept or words.start >= kept[-1].end:
            kept.append(words)
        elif words.end - words.start > kept[-1].end - kept[-1].start:
            kept[-1] = words
    return kept


def _readings(text: str, said: datetime) -> Iterator[DayWords]:
    for pattern, read in _table():
        for found in pattern.finditer(text):
            try:
                yield DayWords(*found.span(), *read(found, said))
            except (ValueError, OverflowError):  # Such as 31 February.
                yield DayWords(*found.span(), said.date(), "unknown")


@cache
def _table() -> list[tuple[re.Pattern[str], _Reader]]:
    rows: dict[str, _Reader] = {
        r"(?<!\d)(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)": _date,
        rf"\b{_MONTH}\.? (?:the )?{_NTH}{_YEAR}": _date,
        rf"(?<![:.\d])\b(?:the )?{_NTH} (?:of )?{_MONTH}{_YEAR}": _date,
        r"(?:(?P<year>\d{4}) ?년 ?|(?P<step>내|작)년 ?)?(?<!\d)(?P<month>\d\d?) ?월 ?(?P<day>\d\d?) ?일": _date,
        rf"(?:(?P<year>\d{{4}})年|(?P<step>[明去今])年)?(?P<month>{CHINESE})月(?P<day>{CHINESE})[号號日]?": _date,
        r"(?<![\d/])(?P<first>\d\d?)/(?P<second>\d\d?)(?![\d/])(?<!24/7)": _slashed,
        r"\bthe (?P<day>\d\d?)(?:st|nd|rd|th)\b(?: of (?P<step>this|next) month)?"
        r"(?! (?:floor|time|round|grade|year|place|day|one)\b)": _day_of_month,
        rf"(?:{_KO_STEP} ?달 ?)?{_KO_NTH}": _day_of_month,
        rf"(?:{_ZH_STEP}月的?)?{_ZH_NTH}": _day_of_month,
        rf"\b(?:(?P<step>this coming|this past|this|coming|next|last) )?{_WEEKDAY}": _english_weekday,
        rf"\b(?P<step>this|next|last) week,? (?:on )?{_WEEKDAY}": _weekday,
        rf"\b{_WEEKDAY},? (?:of )?(?P<step>this|next|last) week\b": _weekday,
        rf"\b(?:the )?{_WEEKDAY} after next\b": lambda found, said: (_in_week(found, said, 2), "relative"),
        rf"(?:{_KO_STEP} ?주? ?)?{_KO_WEEKDAY}": _weekday,
        rf"(?:{_ZH_STEP}(?:{_ZH_WEEK}的?)?|(?<![一两每])(?<![一两每]个)){_ZH_WEEKDAY}": _weekday,
        rf"\b(?P<count>{ENGLISH}) weeks? (?:from|on) (?:{_WEEKDAY}|(?P<next>tomorrow)|today)": _weeks_from,
        rf"\bin (?:exactly )?(?P<count>{ENGLISH}) (?P<unit>day|week|month|year)s?\b": _counted,
        rf"\b(?P<count>{ENGLISH}) (?P<unit>day|week|month|year)s? (?:from now|(?P<ago>ago))\b": _counted,
        rf"(?P<count>{KOREAN}) ?(?P<unit>일|주일?|달|개월|년) ?(?:뒤|후|있다가|(?P<ago>전))": _counted,
        rf"(?P<days>{'|'.join(_KOREAN_COUNTS)}) ?(?:뒤|후|있다가|(?P<ago>전))": _counted,
        rf"(?P<count>{CHINESE})[个個]?(?P<unit>天|周|週|星期|礼拜|月|年)[以之]?(?:[后後]|(?P<ago>前))": _counted,
        rf"(?:再过|还有)(?P<count>{CHINESE})[个個]?(?P<unit>天|周|星期|礼拜|月|年)": _counted,
        r"\b(?P<step>this|next|last) (?P<unit>week|month|year)(?P<end>end)?\b": _span,
        rf"{_KO_STEP} ?(?P<unit>주|달)(?P<end> ?주?말)?|(?<![가-힣])(?P<named_year>내년|작년|올해)": _span,
        rf"{_ZH_STEP}(?P<unit>周|週|星期|礼拜|月)(?P<end>末)?|(?P<named_year>[明去今]年)": _span,
        rf"\ban? {_WEEKDAY}(?! (?:\w+ )?(?:appointment|interview|exam|flight|meeting|deadline))": _unknown,
        rf"\b(?P<count>{ENGLISH}) (?:more )?(?P<unit>day|week)s? (?:till?|until|to go)\b": _counted,
        rf"\b(?:in|until|by) {_MONTH}|\b(?:weekend|christmas|easter|thanksgiving)\b|\d\d? ?월|주말|추석|설날|연휴"
        rf"|크리스마스|{CHINESE}月|周末|月底|年底|春节|过年|中秋|国庆|端午|清明|圣诞": _unknown,
        **{words: _named(days) for words, days in _NAMED_DAYS.items()},
        **{words: _feast(*day) for words, day in _FEASTS.items()},
    }
    # With Unicode's word boundaries, Hangul or a Han character next to an English word would hide it.
    return [(re.compile(pattern, re.ASCII), read) for pattern, read in rows.items()]


def _named(days: int) -> _Reader:
    return lambda _, said: (said.date() + timedelta(days - (days > 0 and said.hour < _SMALL_HOURS)), "relative")


def _feast(month: int, day: int) -> _Reader:
    return lambda _, said: (_nearest(month, day, said.date()), "date")


def _unknown(_: re.Match[str], said: datetime) -> _Reading:
    return said.date(), "unknown"


def _nearest(month: int, day: int, today: date) -> date:
    for year in range(today.year - 1, today.year + 2):
        with suppress(ValueError):
            if (found := date(year, month, day)) > today - _LATELY:
                return found
    raise ValueError


def _date(found: re.Match[str], said: datetime) -> _Reading:
    name, day = found["month"], value_of(found["day"])
    month = _MONTHS.index(name[:3]) + 1 if name[:3] in _MONTHS else value_of(name)
    if step := found.groupdict().get("step"):
        return date(said.year + _STEPS[step], month, day), "relative"
    if not found["year"]:
        return _nearest(month, day, said.date()), "date"
    if not MINYEAR < (year := int(found["year"])) < MAXYEAR:  # An hour in it may have no instant.
        raise ValueError(year)
    return date(year, month, day), "date"


def _slashed(found: re.Match[str], said: datetime) -> _Reading:
    """Korean and Chinese put the month first. In English it may be either, so only one reading may be near."""
    first, second, today = int(found["first"]), int(found["second"]), said.date()
    if re.search("[가-힣一-鿿]", found.string):
        return _nearest(first, second, today), "date"
    days = {_nearest(month, day, today) for month, day in ((first, second), (second, first)) if month <= 12}
    (day,) = {day for day in days if len(days) == 1 or today <= day < today + _LATELY}
    return day, "date"


def _day_of_month(found: re.Match[str], said: datetime) -> _Reading:
    day, step = value_of(found["day"]), found["step"]
    month = said.date() + relativedelta(months=_STEPS[step] if step else int(day < said.day))
    return month.replace(day=day), "relative" if step else "date"


def _weekday_of(found: re.Match[str]) -> int:
    name = found["weekday"]
    return read_weekday(name) or read_weekday(f"周{name}") or 0


def _in_week(found: re.Match[str], said: datetime, weeks: int) -> date:
    return monday_of(said.date()) + timedelta(days=_weekday_of(found), weeks=weeks)


def _coming(found: re.Match[str], said: datetime) -> date:
    """On the day itself one says "today", so its name means the next, unless the day has hardly begun."""
    ahead = (_weekday_of(found) - said.weekday()) % 7
    return said.date() + timedelta(ahead or (0 if said.hour < _SMALL_HOURS else 7))


def _weekday(found: re.Match[str], said: datetime) -> _Reading:
    if not found["step"]:
        return _coming(found, said), "weekday"
    step = _STEPS[found["step"]]
    # For many, a Sunday's "this week" is the one that begins.
    return _in_week(found, said, step or int(said.weekday() == 6 and _weekday_of(found) != 6)), "relative"


def _english_weekday(found: re.Match[str], said: datetime) -> _Reading:
    """ "Next Friday" is next week's. Some mean the coming one, but to ask late is better than to ask before."""
    if not found["step"]:
        return _coming(found, said), "weekday"
    today, step = said.date(), _STEPS[found["step"]]
    ahead = (_weekday_of(found) - today.weekday()) % 7
    if step <= 0:
        return today + timedelta(days=ahead, weeks=step), "relative"
    day = _in_week(found, said, 1)
    return day + timedelta(weeks=day - today == timedelta(days=1)), "relative"


def _weeks_from(found: re.Match[str], said: datetime) -> _Reading:
    ahead = (_weekday_of(found) - said.weekday()) % 7 if found["weekday"] else bool(found["next"])
    return said.date() + timedelta(days=ahead, weeks=value_of(found["count"])), "relative"


def _kind_of(unit: relativedelta) -> Kind:
    return "year" if unit.years else "month" if unit.months else "week"


def _counted(found: re.Match[str], said: datetime) -> _Reading:
    parts = found.groupdict()
    unit = _UNITS[parts.get("unit") or "day"]
    count = _KOREAN_COUNTS[parts["days"]] if "days" in parts else value_of(parts["count"])
    return said.date() + unit * (-count if parts.get("ago") else count), "relative" if unit.days else _kind_of(unit)


def _span(found: re.Match[str], said: datetime) -> _Reading:
    year = found.groupdict().get("named_year")
    step, name = (year[0], year[1]) if year else (found["step"], found["unit"])
    day = said.date() + _UNITS[name] * _STEPS[step]
    kind = _kind_of(_UNITS[name])
    return (monday_of(day) + timedelta(days=5), "weekend") if found["end"] and kind == "week" else (day, kind)
