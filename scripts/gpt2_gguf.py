"""Converts GPT-2's weights to GGUF, which Ollama cannot do: gpt2_gguf.py FOLDER FILE."""

import json
import sys
from pathlib import Path

import gguf
from safetensors.numpy import load_file

# GPT-2 was not trained to chat, so a chat becomes a text for it to continue.
TEMPLATE = "{% for message in messages %}{{ message.content }}\n{% endfor %}Answer:"


def write_shape(out: gguf.GGUFWriter, config: dict) -> None:
    out.add_block_count(config["n_layer"])
    out.add_head_count(config["n_head"])
    out.add_context_length(config["n_positions"])
    out.add_embedding_length(config["n_embd"])
    out.add_feed_forward_length(4 * config["n_embd"])
    out.add_layer_norm_eps(config["layer_norm_epsilon"])


def write_tokenizer(out: gguf.GGUFWriter, folder: Path) -> None:
    ids = json.loads((folder / "vocab.json").read_bytes())
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("gpt-2")
    out.add_token_list(sorted(ids, key=ids.get))
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(out, quiet=True)
    out.add_chat_template(TEMPLATE)


def write_tensors(out: gguf.GGUFWriter, folder: Path, layers: int) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.GPT2, layers)
    bits = gguf.GGMLQuantizationType.Q8_0
    for source, tensor in load_file(folder / "model.safetensors").items():
        if source.endswith(".attn.bias"):  # the causal mask, not a weight
            continue
        name = names.get_name(source, try_suffixes=(".weight", ".bias"))
        if tensor.ndim == 1 or source == "wpe.weight":
            out.add_tensor(name, tensor)
            continue
        if source.startswith("h."):  # a layer keeps its matrices transposed
            tensor = tensor.T.copy()
        out.add_tensor(name, gguf.quantize(tensor, bits), raw_dtype=bits)


def convert(folder: Path, file: Path) -> None:
    config = json.loads((folder / "config.json").read_bytes())
    out = gguf.GGUFWriter(file, "gpt2")
    out.add_name("gpt2")
    write_shape(out, config)
    write_tokenizer(out, folder)
    write_tensors(out, folder, config["n_layer"])
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


convert(Path(sys.argv[1]), Path(sys.argv[2]))
