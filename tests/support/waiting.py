import contextlib
import time


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.05)
    return outcome


def eventually(condition, seconds=30):
    """Waits for a condition, which may raise OSError while a server comes back."""

    def holds():
        with contextlib.suppress(OSError):
            return condition()

    wait_until(holds, "the condition holds", seconds)
