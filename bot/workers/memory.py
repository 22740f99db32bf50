"""Makes glibc's allocator return freed memory to the system. By default, it keeps most of it for later."""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8  # from malloc.h


def share_one_heap() -> None:
    """Otherwise each thread has its own heap, whose free memory no other thread can use. Call it before any starts."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def give_back_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
