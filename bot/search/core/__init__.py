"""The inner loops of every search, in Python that Cython compiles.

The build joins these files into one module, so that the C compiler can inline across them. They also run as they are,
about a hundred times more slowly. `bot.search.native` picks between the two.
"""

import zlib
from pathlib import Path

SOURCES = sorted(Path(__file__).parent.glob("[a-z]*.py"))
# The name holds a checksum of the source, so a module that was compiled before an edit or a `git pull` is never used.
COMPILED_NAME = f"bot.search.compiled_{zlib.crc32(b''.join(map(Path.read_bytes, SOURCES))):08x}"
