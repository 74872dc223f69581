"""A model's answer on its way to the app: in OpenAI's form, cleaned, under the character's name, with our notices."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from dayloom.formats.app_talk import as_notice
from dayloom.formats.completions import MOST_CHOICES, CompletionRequest, Json
from dayloom.writing.streaming import TextFilter
from dayloom.writing.tags import Tag

SendPiece = Callable[[Json], Awaitable[None]]

_REASONING = ("reasoning", "reasoning_content", "reasoning_details")


@dataclass(slots=True)
class _Choice:
    filter: TextFilter
    opened: bool = False
    spoke: bool = False
    calls_tools: bool = False
    finish: str | None = None
    whole: Json = field(default_factory=lambda: {"message": {}})
    """Outside a stream, the choice as it will be sent."""

    @property
    def finish_reason(self) -> str:
        """Google's streams say `stop` after a call of a tool, and an app that believes it never makes the call."""
        return "tool_calls" if self.calls_tools and self.finish in (None, "stop") else self.finish or "stop"


class OutgoingAnswer:
    """The end of each choice is kept back until `finish`, so that an app which sees it finds the reply recorded."""

    def __init__(
        self,
        request: CompletionRequest,
        send: SendPiece,
        new_filter: Callable[[], TextFilter],
        *,
        now: datetime,
        notices: Sequence[str],
        continues: bool,
    ) -> None:
        self._request, self._send, self._new_filter = request, send, new_filter
        self._notices, self._continues = notices, continues
        self._head: Json = {
            "id": f"chatcmpl-{secrets.token_hex(12)}",
            "object": "chat.completion.chunk" if request.stream else "chat.completion",
            "created": int(now.timestamp()),
            "model": request.model,
        }
        self._choices = {0: _Choice(new_filter())}
        self._rest: Json = {}
        self._usage: object = None

    @property
    def texts(self) -> list[str]:
        """Words that come with a call of a tool are no reply: that follows in the next request."""
        return ["" if choice.calls_tools else choice.filter.text for _, choice in sorted(self._choices.items())]

    @property
    def tags(self) -> list[Tag]:
        return self._choices[0].filter.tags

    @property
    def is_empty(self) -> bool:
        return not any(choice.opened for choice in self._choices.values())

    @property
    def cut_off(self) -> bool:
        return self._choices[0].finish == "length"

    def start_again(self) -> None:
        """While it `is_empty`."""
        self._choices = {0: _Choice(self._new_filter())}

    async def take(self, piece: Json) -> None:
        self._usage = piece.get("usage") or self._usage
        self._rest = {name: value for name, value in piece.items() if name not in ("choices", "usage")}
        for given in piece["choices"]:
            if given["index"] not in range(MOST_CHOICES):
                continue
            if given["index"] not in self._choices:
                self._choices[given["index"]] = _Choice(self._new_filter())
            choice, said = self._choices[given["index"]], given["delta" if self._request.stream else "message"]
            choice.finish = given.get("finish_reason") or choice.finish
            choice.calls_tools = choice.calls_tools or bool(said.get("tool_calls") or said.get("function_call"))
            # Some services want a model's reasoning back with the result of its tool.
            left_out = ("role", "content", *(() if self._request.fields.get("tools") else _REASONING))
            others = {name: value for name, value in said.items() if value and name not in left_out}
            await self._say(given["index"], choice.filter.feed(said.get("content") or ""), others, given)

    async def close(self, last_resort: Callable[[str], str]) -> None:
        """The model is done. `last_resort` gives what stands in for a reply that lost every sentence."""
        for index, choice in self._choices.items():
            text = choice.filter.feed("", last=True)
            if choice.filter.dropped and not choice.filter.text:
                text = choice.filter.say(last_resort(choice.filter.dropped))
            await self._say(index, text)

    async def finish(self, notices: Sequence[str] = ()) -> None:
        for index, choice in sorted(self._choices.items()):
            closing = [each for each in notices if each not in self._notices]
            words = "\n\n".join(map(as_notice, closing if choice.spoke else [*self._notices, *closing]))
            gap, choice.spoke = "\n\n" * bool(words and (choice.spoke or self._continues)), True
            await self._say(index, gap + words, always=not choice.opened)
        ends: list[Json] = [
            {"index": index, "finish_reason": choice.finish_reason} for index, choice in sorted(self._choices.items())
        ]
        usage = {"usage": self._usage} if self._usage else {}
        if not self._request.stream:
            choices = [self._choices[end["index"]].whole | end for end in ends]
            await self._send(self._rest | self._head | {"choices": choices} | usage)
            return
        for end in ends:
            await self._send(self._head | {"choices": [end | {"delta": {}}]})
        if usage and self._request.wants_usage:
            await self._send(self._head | {"choices": []} | usage)

    async def _say(
        self, index: int, text: str, others: Json | None = None, given: Json | None = None, *, always: bool = False
    ) -> None:
        choice, said = self._choices[index], dict(others or {})
        if text and not choice.spoke:
            opening = "".join(f"{as_notice(each)}\n\n" for each in self._notices)
            text, choice.spoke = "\n\n" * bool(opening and self._continues) + opening + text, True
        if not self._request.stream:
            message = choice.whole["message"]
            content = (message.get("content") or "") + text or (None if choice.calls_tools else "")
            choice.whole |= (given or {}) | {"message": message | said | {"role": "assistant", "content": content}}
            choice.opened = choice.opened or bool(text or said)
        elif text or said or always or (choice.opened and given and given.get("logprobs")):
            said |= {"content": text} if text or always else {}
            said |= {} if choice.opened else {"role": "assistant"}
            choice.opened = True
            piece = (given or {}) | {"index": index, "delta": said, "finish_reason": None}
            await self._send(self._rest | self._head | {"choices": [piece]})
