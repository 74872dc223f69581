"""Writes Whisper's published weights as a folder for CTranslate2, whose own converter needs PyTorch."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray

from dayloom.models.local.safetensors import Tensor


def convert(
    tensors: Sequence[Tensor],
    describe: Callable[[str], Any],
    target: Path,
    quantization: str,
    progress: Callable[[int], None],
) -> None:
    """The arguments are those of `convert.convert`."""
    config, decoding, tokenizer = map(describe, ("config.json", "generation_config.json", "tokenizer.json"))
    spec = WhisperSpec(
        *(config[f"{side}_{n}"] for side in ("encoder", "decoder") for n in ("layers", "attention_heads"))
    )
    _Filler(tensors, progress).fill(spec)
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    spec.register_vocabulary(sorted(ids, key=ids.__getitem__))
    spec.config.suppress_ids = decoding["suppress_tokens"]
    spec.config.suppress_ids_begin = decoding["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(decoding["lang_to_id"].values())
    spec.config.alignment_heads = decoding["alignment_heads"]
    spec.validate()
    spec.optimize(quantization)
    target.mkdir()
    spec.save(str(target))
    (target / "tokenizer.json").write_text(json.dumps(tokenizer), encoding="utf-8")


class _Filler:
    """Puts each published tensor in its place in CTranslate2's description of the network."""

    def __init__(self, tensors: Sequence[Tensor], progress: Callable[[int], None]) -> None:
        self._tensors = {tensor.name.removeprefix("model."): tensor for tensor in tensors}
        self._progress, self._done = progress, 0

    def fill(self, spec: WhisperSpec) -> None:
        for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            stack.position_encodings.encodings = self._read(f"{side}.embed_positions.weight")
            self._norm(stack.layer_norm, f"{side}.layer_norm")
            for number, layer in enumerate(stack.layer):
                at = f"{side}.layers.{number}"
                self._attention(layer.self_attention, f"{at}.self_attn", ["q", "k", "v"], ["out"])
                if side == "decoder":
                    self._attention(layer.attention, f"{at}.encoder_attn", ["q"], ["k", "v"], ["out"])
                self._norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")
                self._linear(layer.ffn.linear_0, f"{at}.fc1")
                self._linear(layer.ffn.linear_1, f"{at}.fc2")
                self._progress(self._done)
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = self._read("decoder.embed_tokens.weight")

    def _attention(self, spec: Any, name: str, *groups: list[str]) -> None:
        """The projections in each group are joined into one layer."""
        self._norm(spec.layer_norm, f"{name}_layer_norm")
        for linear, group in zip(spec.linear, groups, strict=True):
            self._linear(linear, *(f"{name}.{part}_proj" for part in group))

    def _linear(self, spec: Any, *names: str) -> None:
        weights = [self._read(f"{name}.weight") for name in names]
        no_bias = np.zeros(len(weights[0]), np.float32)  # The keys have none.
        biases = [no_bias if name.endswith("k_proj") else self._read(f"{name}.bias") for name in names]
        spec.weight, spec.bias = np.concatenate(weights), np.concatenate(biases)

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._read(f"{name}.weight"), self._read(f"{name}.bias")

    def _read(self, name: str) -> NDArray[np.float32]:
        values = np.array(self._tensors[name].read())
        self._done += values.nbytes
        return values
