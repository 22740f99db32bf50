"""The inner loops of every search, in Python that Cython compiles.

The build joins these files into one module, `bot.search.compiled`, so that the C compiler can inline across them. They
also run as they are, about a hundred times more slowly. `bot.search.native` picks between the two.
"""
