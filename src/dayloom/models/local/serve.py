"""A child process that serves one GGUF file with llama.cpp, on loopback."""

import os
import threading

from dayloom.errors import InstallError
from dayloom.extras import LLAMA_CPP
from dayloom.models.local.child import Parent


def main() -> None:
    parent = Parent()
    # Read as the library loads. By default its threads spin for long, which halves the speed on a busy machine.
    os.environ.setdefault("GOMP_SPINCOUNT", "2000")
    try:
        parent.load(LLAMA_CPP)
    except InstallError as error:
        parent.report(problem=str(error))
        return
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path, params.n_ctx = parent.order["path"], parent.order["context_size"]
    params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [parent.order["key"]]
    params.ui = False
    params.cors_origins = ""
    params.verbosity = 1  # Errors only.
    params.n_parallel = 1
    # A cancelled call is noticed only between batches, and a reply is waiting for that.
    params.n_batch = params.n_ubatch = 128
    # Keeps a chat's prompt while a background call has the slot; reading it again takes a slow machine a minute.
    params.cache_ram_mib = 512
    params.sleep_idle_seconds = 1800  # Gives the memory back; the next call loads the model again.
    if parent.order["embeds"]:
        params.embedding, params.cache_ram_mib = True, 0
        # It works in the background, so half of the cores are left to everything else.
        params.cpuparams.n_threads = params.cpuparams_batch.n_threads = min(max((os.cpu_count() or 1) // 2, 1), 4)
        params.n_batch = params.n_ubatch = params.n_ctx  # An encoder reads a text in one piece.
    server = xllamacpp.Server(params)
    parent.report(address=server.listening_address)
    threading.Event().wait()


if __name__ == "__main__":
    main()
