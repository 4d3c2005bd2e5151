"""Runs rooms with its time of day moved by the seconds in a file, which a test may change."""

import importlib
import mmap
import struct
import sys
import time
import types
from pathlib import Path

if __name__ == "__main__":
    with Path(sys.argv.pop(1)).open("rb") as file:
        shift = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    importlib.import_module("grpc.aio")  # First, since its deadlines need the true time.
    sys.modules["time"] = shifted = types.ModuleType("time")
    vars(shifted).update(vars(time), time=lambda: time.time() + struct.unpack("d", shift)[0])
    importlib.import_module("ronda_rooms.__main__").main()
