"""One worker process: pickled calls in on standard input, pickled outcomes out."""

import os
import pickle
import queue
import signal
import struct
import sys
import threading
import traceback

LENGTH = struct.Struct("!I")
_NICENESS = 10


def framed(message: object) -> bytes:
    data = pickle.dumps(message)
    return LENGTH.pack(len(data)) + data


def _read_calls(calls: queue.SimpleQueue[bytes]) -> None:
    # The pipe closes however the bot ends, `kill -9` included, and takes this process with it in mid-search.
    while len(header := sys.stdin.buffer.read(LENGTH.size)) == LENGTH.size:
        calls.put(sys.stdin.buffer.read(*LENGTH.unpack(header)))
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then stops its workers
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    outcomes, sys.stdout = sys.stdout.buffer, sys.stderr
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_calls, args=(calls,), daemon=True).start()
    while True:
        try:
            outcome = framed((True, pickle.loads(calls.get())()))
        except Exception:
            outcome = framed((False, traceback.format_exc()))
        try:
            outcomes.write(outcome)
            outcomes.flush()
        except BrokenPipeError:  # the bot ended just as this job did
            os._exit(0)


if __name__ == "__main__":
    main()
