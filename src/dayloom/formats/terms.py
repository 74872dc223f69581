"""Text into its telling words, by which things are recalled and two texts are found to speak of the same thing.

Spaced languages give Snowball's English stems. Chinese has no spaces, so it gives pairs of characters, and single
ones that count for little unless they stand alone. Korean joins particles and endings to its words, which are taken
off first.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from dayloom.life.words import fold

STRONG = 1.0
WEAK = 0.2
"""A character that may be only half of a word."""

HAN, HANGUL = "\u3040-\u30ff\u3400-\u9fff", "\uac00-\ud7af"
_RUNS = re.compile(f"([{HAN}]+)|([{HANGUL}]+)|([^\\W_{HAN}{HANGUL}]{{2,40}})")
_ACCENTS = re.compile("[\u0300-\u036f]")

_KOREAN_ENDING = re.compile(
    r"(?<=.)(?:(?:에게|한테|에서|으로|이랑|하고|부터|까지|처럼|보다|[이가은는을를에의도와과랑로만])[은는도]?"
    r"|[했었았였됐겠]?(?:[어아해]요?|습니다|합니다|한다|는다|는데|[다고지요네니]|지만|어서)|이[야다]|이?[에예]요|입니다)$"
)

_COMMON_WORDS = """
    about after again all also am an and any are as at back be been before but by can could did didn do does doesn
    doing don for from get go going good got had has have he hello her here hey hi him his how if in into is isn it
    its just know like ll lol me more much my no not now of off oh ok okay on one or our out re really remember said
    say she so some still talk talked tell than thanks that the their them then there they thing think this to today
    told too up us ve very want was we well went were what when where which who why will with would yeah yes you your
    ah aren aw because being bye cool couldn each ever goes gone gonna gotta hadn haha hahaha hasn haven having heya
    hiya hm hmm howdy im lmao may might mine must myself nah nice nope okey omg only other ours own same shall should
    shouldn such sup sure thank theirs these things those thx um wanna wasn weren while whom whose wouldn wow wyd ya yep
    yo yours yourself yup
    你好 您好 哈哈 嘿嘿 呵呵 嗯嗯 好的 在吗 哈喽 早安 晚安 再见 拜拜
    안녕하세요 하이 응 어 야 아 오 음 헐 그럼 맞아 뭐해 고마 감사 잘자
    했지 했었 했더 무슨 언제 어디 누구 내가 네가 니가 제가
    什么 怎么 今天 现在 最近 知道 记得 觉得 可以 时候 因为 所以 但是 已经 告诉 聊天 谢谢 一起 真的
    나 너 내 네 저 제 난 그 이 것 거 수 안 못 더 또 좀 잘 뭐 왜 때 있 없 하 했 해 한 할 되 됐 같 좋 싶 말
    오늘 지금 요즘 그냥 정말 진짜 너무 많이 우리 그리 그런 그래 그거 어떻 어때 기억 이야 얘기 생각 대해 안녕
"""
_COMMON = frozenset(_COMMON_WORDS.split())
_IRREGULAR_FORMS = """
    ate:eat eaten:eat became:become began:begin begun:begin bitten:bite bought:buy broke:break broken:break
    brought:bring built:build came:come caught:catch chose:choose chosen:choose drank:drink drawn:draw drew:draw
    driven:drive drove:drive fallen:fall fed:feed fell:fall felt:feel flew:fly flown:fly forgot:forget
    forgotten:forget fought:fight found:find gave:give given:give grew:grow grown:grow heard:hear held:hold hid:hide
    kept:keep lent:lend lost:lose made:make met:meet paid:pay ran:run ridden:ride rode:ride sang:sing sat:sit saw:see
    seen:see sent:send shot:shoot slept:sleep sold:sell spent:spend spoke:speak spoken:speak stole:steal stolen:steal
    sung:sing swam:swim taken:take taught:teach threw:throw thrown:throw took:take woke:wake won:win wore:wear
    worn:wear written:write wrote:write
    children:child feet:foot knives:knife men:man mice:mouse teeth:tooth wives:wife women:woman
"""
_IRREGULAR = dict(pair.split(":") for pair in _IRREGULAR_FORMS.split())
"""A stemmer only takes endings off, and what was told in the past tense is asked about in the present."""
_CHINESE_PARTICLES = frozenset("的了我你他她它们吗呢吧啊呀哦嗯嗨嘿喂")
"""No pair across one of these is a word."""
_CHINESE_COMMON = _CHINESE_PARTICLES | frozenset(
    "是在有不没和也就都还又很太好这那哪个一只些么什怎样要会想去来到说聊过得给把被叫"
)
_CHINESE_NOUNS = frozenset("猫狗鱼鸟兔龟茶酒糖书歌琴雪牙药妈爸姐妹哥弟")
"""Everyday subjects of one character, which keep their meaning inside a longer word."""


def plain(text: str) -> str:
    """Case, width and accents make no difference."""
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", fold(text))))


def terms(text: str) -> dict[str, float]:
    """In order of appearance, each with how much it says."""
    found: dict[str, float] = {}
    for chinese, korean, word in _RUNS.findall(plain(text)):
        for term, weight in _chinese(chinese) if chinese else _korean(korean) if korean else _spaced(word):
            found[term] = max(weight, found.get(term, 0))
    return found


def strong_terms(text: str) -> set[str]:
    return {term for term, weight in terms(text).items() if weight == STRONG}


def stem_of(word: str) -> str | None:
    """Of a plain word in a spaced language. A common one has none."""
    return None if word in _COMMON else _stem(_IRREGULAR.get(word, word))


def beginnings_of(stem: str) -> list[str]:
    """How the words with this stem begin. Its last letter may be one that they do not have: "happi"."""
    return [stem[: max(2, len(stem) - 1)], *(form for form in _IRREGULAR if stem_of(form) == stem)]


def korean_stem(word: str) -> str:
    return _KOREAN_ENDING.sub("", word)


def _spaced(word: str) -> Iterator[tuple[str, float]]:
    if stem := stem_of(word):
        yield stem, STRONG


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    # It loads thirty languages, which a start need not wait for.
    from snowballstemmer import stemmer  # type: ignore[import-untyped]

    return str(stemmer("english").stemWord(word))  # A stemmer has state, so threads cannot share one.


def _chinese(run: str) -> Iterator[tuple[str, float]]:
    common = [True, *(character in _CHINESE_COMMON for character in run), True]
    for at, character in enumerate(run):
        pair = run[at : at + 2]
        if len(pair) == 2 and not (
            pair in _COMMON or _CHINESE_PARTICLES.intersection(pair) or _CHINESE_COMMON.issuperset(pair)
        ):
            yield pair, STRONG
        if not common[at + 1] and pair not in _COMMON and run[at - 1 : at + 1] not in _COMMON:
            yield character, STRONG if character in _CHINESE_NOUNS or (common[at] and common[at + 2]) else WEAK


def _korean(word: str) -> Iterator[tuple[str, float]]:
    stem = korean_stem(word)
    if stem in _COMMON or word[:2] in _COMMON:
        return
    # What looks like a particle may end the noun itself, as in 사과, so the first two syllables always count.
    for term in (word[:2], *([stem] if len(stem) == 1 else map("".join, pairwise(stem)))):
        yield term, STRONG
