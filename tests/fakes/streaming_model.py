"""The fake model service, able to stream in all three protocols.

server.script(Stream(["Hel", "lo"], hold_after=1))   # sends "Hel", and the rest on `release()`
"""

import json
from contextlib import suppress
from dataclasses import dataclass

from tests.fakes.model_server import ModelServer, Reply, _Handler


@dataclass
class Stream(Reply):
    def __init__(self, pieces, *, hold_after=None, break_after=None, **options):
        """A piece is a text or, in OpenAI's protocol, a whole choice."""
        super().__init__("".join(piece for piece in pieces if isinstance(piece, str)), **options)
        self.pieces, self.hold_after, self.break_after = pieces, hold_after, break_after


class StreamingModel(ModelServer):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._http.RequestHandlerClass = _StreamingHandler

    def _reply_to(self, call):
        call.streams = bool(call.body.get("stream")) or ":streamGenerateContent" in call.path
        call.path = call.path.replace(":streamGenerateContent", ":generateContent")
        call.released = self._released
        return super()._reply_to(call)


class _StreamingHandler(_Handler):
    disable_nagle_algorithm = True

    def _send(self, call, reply):
        if not call.streams or reply.status != 200 or reply.body is not None:
            return super()._send(call, reply)
        reply = reply if isinstance(reply, Stream) else Stream([reply.text], cut_off=reply.cut_off)
        opening, event_for, closing = _PROTOCOLS[call.protocol](call, reply)
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self._events(call, opening)
            for count, piece in enumerate(reply.pieces, 1):
                self._events(call, [event_for(piece)])
                while count == reply.hold_after and not call.released.is_set():
                    if self._client_left():
                        call.disconnected = True
                        return None
                if count == reply.break_after:
                    return None
            self._events(call, closing)
        return None

    def _events(self, call, events):
        for event in events:
            name = f"event: {event['type']}\n" if call.protocol == "anthropic" else ""
            self.wfile.write(f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode())


def _openai(call, reply):
    def chunk(*choices, **rest):
        return {"id": "answer-1", "object": "chat.completion.chunk", "model": "fake", "choices": choices, **rest}

    def event_for(piece):
        return chunk({"index": 0} | ({"delta": {"content": piece}} if isinstance(piece, str) else piece))

    usage = {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}
    counted = [chunk(usage=usage)] if call.body.get("stream_options", {}).get("include_usage") else []
    finished = any(isinstance(piece, dict) and "finish_reason" in piece for piece in reply.pieces)
    end = [] if finished else [event_for({"delta": {}, "finish_reason": "length" if reply.cut_off else "stop"})]
    return [event_for({"delta": {"role": "assistant", "content": ""}})], event_for, [*end, *counted, "[DONE]"]


def _anthropic(call, reply):
    usage = {"input_tokens": 11, "output_tokens": 1}
    message = {"id": "answer-1", "type": "message", "role": "assistant", "model": "fake", "content": [], "usage": usage}
    opening = [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
    ]
    closing = [
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 7}},
        {"type": "message_stop"},
    ]

    def event_for(piece):
        return {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": piece}}

    return opening, event_for, closing


def _gemini(call, reply):
    def event_for(piece, **rest):
        return {"candidates": [{"content": {"role": "model", "parts": [{"text": piece}]}, **rest}]}

    usage = {"usageMetadata": {"promptTokenCount": 11, "candidatesTokenCount": 7}}
    return [], event_for, [event_for("", finishReason="STOP") | usage]


_PROTOCOLS = {"openai": _openai, "anthropic": _anthropic, "gemini": _gemini}
