import contextlib
import time


def eventually(condition, seconds=30):
    """Waits for a condition, which may raise OSError while a server comes back."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            if condition():
                return
        time.sleep(0.05)
    assert condition()
