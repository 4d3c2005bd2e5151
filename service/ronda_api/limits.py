"""The most that a request may hold. docs/api.md lists them."""

MAX_REQUEST_BYTES = 1 << 20
MAX_REPLAY_MOVES = 10_000
MAX_REVIEW_MOVES = 500
MAX_BATCH_MOVES = 64
MAX_BOT_MOVES = 100
MAX_ENTRIES = 1000
"""In any other list or map."""
MAX_NAME_CHARACTERS = 64
MAX_STREAM_ID_BYTES = 256
MAX_TEXT_CHARACTERS = 256
"""In any other text."""
