"""Writes a BERT sentence encoder with a Unigram vocabulary as an 8-bit GGUF file."""

from base64 import b64decode
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Kind

from dayloom.models.local.safetensors import Tensor

_ROWS_AT_ONCE = 4096
_UNUSED = ("pooler.", "embeddings.position_ids")
_KEPT_EXACT = ("position_embeddings", "token_type_embeddings")


def convert(
    tensors: Sequence[Tensor],
    describe: Callable[[str], Any],
    target: Path,
    quantization: str,
    progress: Callable[[int], None],
) -> None:
    """The arguments are those of `convert.convert`."""
    config, tokenizer = describe("config.json"), describe("tokenizer.json")
    writer = gguf.GGUFWriter(target, "bert")
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantization}"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    _describe_network(writer, config)
    _describe_tokenizer(writer, tokenizer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.BERT, config["num_hidden_layers"])
    for each in (each for each in tensors if not each.name.startswith(_UNUSED)):
        published, tensor = each.name, each.read()
        name = names.get_name(published, try_suffixes=(".weight", ".bias"))
        assert name, published
        if "word_embeddings" in published:  # It is padded past the vocabulary.
            tensor = tensor[: len(tokenizer["model"]["vocab"])]
        if tensor.ndim == 1 or any(part in published for part in _KEPT_EXACT):
            writer.add_tensor(name, np.array(tensor))
        else:
            pieces = (np.array(tensor[at : at + _ROWS_AT_ONCE]) for at in range(0, len(tensor), _ROWS_AT_ONCE))
            kind = Kind[quantization]
            writer.add_tensor(name, np.concatenate([gguf.quantize(piece, kind) for piece in pieces]), raw_dtype=kind)
        progress(each.reached)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_token_type_count(config["type_vocab_size"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)


def _describe_tokenizer(writer: gguf.GGUFWriter, tokenizer: dict[str, Any]) -> None:
    tokens, scores = zip(*tokenizer["model"]["vocab"], strict=True)
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    kinds = dict.fromkeys(special, gguf.TokenType.CONTROL) | {"<unk>": gguf.TokenType.UNKNOWN}
    writer.add_tokenizer_model("t5")  # llama.cpp's name for Unigram.
    writer.add_tokenizer_pre("default")
    writer.add_token_list(tokens)
    writer.add_token_scores([float(score) for score in scores])
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    writer.add_precompiled_charsmap(b64decode(tokenizer["normalizer"]["precompiled_charsmap"]))
    writer.add_add_space_prefix(True)
    writer.add_remove_extra_whitespaces(True)
    writer.add_bos_token_id(special["<s>"])
    writer.add_eos_token_id(special["</s>"])
    writer.add_unk_token_id(special["<unk>"])
    writer.add_pad_token_id(special["<pad>"])
    writer.add_add_bos_token(True)
    writer.add_add_eos_token(True)
