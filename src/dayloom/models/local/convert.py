"""Writes the published weights of SmolLM2 or SmolLM3 as a quantized GGUF file, one tensor in memory at a time."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Kind
from numpy.typing import NDArray

from dayloom.models.local.safetensors import Tensor

_ROWS_AT_ONCE = 256
# llama.cpp's names for the way in which each architecture splits text.
_SPLITTERS = {"llama": "smollm", "smollm3": "smaug-bpe"}
# SmolLM3's own adds the real date and instructions of its own. An empty thought tells it to answer without reasoning.
_SMOLLM3_TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n"
    "{% if message.role == 'assistant' %}<think>\n\n</think>\n{% endif %}{{ message.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n<think>\n\n</think>\n{% endif %}"
)


def convert(
    tensors: Sequence[Tensor],
    describe: Callable[[str], Any],
    target: Path,
    quantization: str,
    progress: Callable[[int], None],
) -> None:
    """`describe` gives one of the repository's JSON files. `progress` hears how many bytes have been read."""
    config, tokenizer_config = describe("config.json"), describe("tokenizer_config.json")
    writer = gguf.GGUFWriter(target, config["model_type"])
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantization}"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    _describe_network(writer, config)
    _describe_tokenizer(writer, config, describe("tokenizer.json"))
    own = config["model_type"] == "smollm3"
    writer.add_chat_template(_SMOLLM3_TEMPLATE if own else tokenizer_config["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    kinds = [_stored_as(tensor, Kind[quantization]) for tensor in tensors]
    for tensor, kind in zip(tensors, kinds, strict=True):
        block, block_bytes = gguf.GGML_QUANT_SIZES[kind]
        size = int(np.prod(tensor.shape)) // block * block_bytes
        name = names.get_name(tensor.name, try_suffixes=(".weight",))
        assert name, tensor.name
        writer.add_tensor_info(name, tensor.shape, np.dtype(np.float32), size, kind)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for tensor, kind in zip(tensors, kinds, strict=True):
            writer.write_tensor_data(_quantized(_rows(tensor, config), kind))
            progress(tensor.reached)
    finally:
        writer.close()


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any]) -> None:
    added = tokenizer["added_tokens"]
    ids: dict[str, int] = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    kinds = {token["content"]: gguf.TokenType["CONTROL" if token["special"] else "USER_DEFINED"] for token in added}
    tokens = sorted(ids, key=ids.__getitem__)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_SPLITTERS[config["model_type"]])
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(ids["<|im_end|>"])
    writer.add_add_bos_token(False)


def _stored_as(tensor: Tensor, kind: Kind) -> Kind:
    # The embeddings double as the output layer, where four bits would cost the most.
    return Kind.F32 if len(tensor.shape) == 1 else Kind.Q8_0 if "embed_tokens" in tensor.name else kind


def _rows(tensor: Tensor, config: dict[str, Any]) -> NDArray[np.uint16]:
    """The tensor's bfloat16 bits, as rows in the order that llama.cpp expects."""
    bits, columns = np.asarray(tensor.read()), tensor.shape[-1]
    if ".q_proj." in tensor.name or ".k_proj." in tensor.name:
        # The two halves of each head's rotary pairs are published apart, and wanted interleaved.
        half = config["hidden_size"] // config["num_attention_heads"] // 2
        bits = bits.reshape(-1, 2, half, columns).swapaxes(1, 2)
    return bits.reshape(-1, columns)


def _quantized(rows: NDArray[np.uint16], kind: Kind) -> NDArray[Any]:
    pieces = (rows[start : start + _ROWS_AT_ONCE] for start in range(0, len(rows), _ROWS_AT_ONCE))
    # A bfloat16 is the upper half of a float32.
    return np.concatenate([gguf.quantize((piece.astype(np.uint32) << 16).view(np.float32), kind) for piece in pieces])
