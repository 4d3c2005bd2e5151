"""grpc.health.v1, which says what /readyz says."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Any

import grpc
from grpc_health.v1 import health_pb2

from ronda_service.telemetry.metrics import SERVICE

NAME = "grpc.health.v1.Health"
_SERVICES = ("", SERVICE)
_WATCH_SECONDS = 0.1
_Reply = health_pb2.HealthCheckResponse


class Health:
    def __init__(self, ready: Callable[[], bool]) -> None:
        self._ready = ready

    async def Check(self, request: health_pb2.HealthCheckRequest, context: Any) -> _Reply:
        if request.service not in _SERVICES:
            await context.abort(grpc.StatusCode.NOT_FOUND)
        return self._status(request.service)

    async def List(self, _request: object, _context: object) -> object:
        statuses = {service: self._status(service) for service in _SERVICES}
        return health_pb2.HealthListResponse(statuses=statuses)  # type: ignore[attr-defined]

    async def Watch(
        self, request: health_pb2.HealthCheckRequest, _context: object
    ) -> AsyncIterator[_Reply]:
        told = None
        while True:
            if (status := self._status(request.service)) != told:
                yield (told := status)
            await asyncio.sleep(_WATCH_SECONDS)

    def _status(self, service: str) -> _Reply:
        if service not in _SERVICES:
            return _Reply(status=_Reply.SERVICE_UNKNOWN)
        return _Reply(status=_Reply.SERVING if self._ready() else _Reply.NOT_SERVING)
