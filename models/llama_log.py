"""Keeps llama.cpp's log off the terminal. Its own `verbose=False` still prints warnings."""

import ctypes

import llama_cpp


@llama_cpp.llama_log_callback  # type: ignore[untyped-decorator]
def _discard(level: int, text: bytes, user_data: ctypes.c_void_p) -> None:
    pass


def silence_llama() -> None:
    llama_cpp.llama_log_set(_discard, ctypes.c_void_p())
