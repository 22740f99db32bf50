from array import array
from typing import Any, TypeAlias, TypeVar

Int: TypeAlias = int
Long: TypeAlias = int
Bits: TypeAlias = int
Float: TypeAlias = float
Flag: TypeAlias = bool
Ints: TypeAlias = array[int]
Longs: TypeAlias = array[int]
BitSets: TypeAlias = array[int]
Floats: TypeAlias = array[float]

_Function = TypeVar("_Function")

def nogil(function: _Function) -> _Function: ...
def zeros(typecode: str, length: int) -> array[Any]: ...
def large_zeros(typecode: str, length: int) -> array[Any]: ...
