"""A typed gRPC client for the Ronda referee. docs/python.md is its manual.

Replies are the messages of `ronda.v1`. The names in `__all__` are the public interface.
"""

from ronda.v1.match_pb2 import Move, Update
from ronda.v1.service_pb2 import Setup, StartMatchRequest
from ronda_client import moves
from ronda_client._async_client import AsyncClient
from ronda_client._client import Client
from ronda_client._connection import Tls
from ronda_client._errors import (
    AccessError,
    DeadlineError,
    IllegalMoveError,
    InvalidRequestError,
    RondaError,
    StaleError,
    UnavailableError,
)
from ronda_client._messages import to_dict
from ronda_client._reading import from_dict
from ronda_client._shares import check_shares, commitment_of, draw_share, seed_of_shares

__all__ = [
    "AccessError",
    "AsyncClient",
    "Client",
    "DeadlineError",
    "IllegalMoveError",
    "InvalidRequestError",
    "Move",
    "RondaError",
    "Setup",
    "StaleError",
    "StartMatchRequest",
    "Tls",
    "UnavailableError",
    "Update",
    "check_shares",
    "commitment_of",
    "draw_share",
    "from_dict",
    "moves",
    "seed_of_shares",
    "to_dict",
]
