"""The core's number types, and arrays of them. The stub file beside this one describes them to the type checker."""

import mmap
from array import array

import cython

Int = cython.typedef(cython.int)
Long = cython.typedef(cython.longlong)
Bits = cython.typedef(cython.ulonglong)
Float = cython.typedef(cython.double)
Flag = cython.typedef(cython.bint)
Ints = cython.typedef(cython.int[::1])
Longs = cython.typedef(cython.longlong[::1])
BitSets = cython.typedef(cython.ulonglong[::1])
Floats = cython.typedef(cython.double[::1])


def nogil(function):
    """Marks a function that the build turns into plain C, so that other threads can run meanwhile.

    It may touch only numbers, arrays of numbers and the core's own classes, and only the core can call it.
    """
    return function


def zeros(typecode, length):
    return array(typecode, [0]) * length


def large_zeros(typecode, length):
    """The system lends this memory page by page as it is used, and gets all of it back when the array is dropped."""
    return memoryview(mmap.mmap(-1, length * array(typecode).itemsize, access=mmap.ACCESS_COPY)).cast(typecode)
