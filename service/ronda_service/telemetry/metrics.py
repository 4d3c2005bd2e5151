"""What Prometheus sees. Every label comes from a closed set."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib.metadata import version
from itertools import accumulate
from typing import Any

from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import INF, floatToGoString

from ronda_api.context import Tally
from ronda_api.errors import CANCELLED, CODES, OK, Codes
from ronda_api.states import Opened
from ronda_engine import RULESETS, PublicView
from ronda_engine.bots.levels import LEVELS, level_name
from ronda_engine.core.events import EndReason, TimedOut
from ronda_service.telemetry import series
from ronda_service.telemetry.series import Counter, Family, Gauge, Histogram

SERVICE = "ronda.v1.RefereeService"
STREAM = "StreamMoves"
NO_CALL = "unknown"
MESSAGE = "message"
"""The meter of each message on a stream, beside those of the doors."""
_SECONDS = (
    *(0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005),
    *(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
_GRPC_LABELS = ("grpc_type", "grpc_service", "grpc_method")


def _counter(name: str, meaning: str, *labels: str) -> Family[Counter]:
    return Family(Counter, name, meaning, *labels)


def _histogram(name: str, meaning: str, *labels: str) -> Family[Histogram]:
    return Family(Histogram, name, meaning, *labels, bounds=_SECONDS)


_GRPC_CALLS = _counter("grpc_server_handled", "gRPC calls ended.", *_GRPC_LABELS, "grpc_code")
_GRPC_SECONDS = _histogram("grpc_server_handling_seconds", "Time in gRPC calls.", *_GRPC_LABELS)
_HTTP_CALLS = _counter("ronda_http_requests", "JSON calls answered.", "call", "status")
_HTTP_SECONDS = _histogram("ronda_http_request_seconds", "Time in JSON calls.", "call")
_STREAM_MESSAGES = _counter("ronda_stream_messages", "StreamMoves messages answered.", "grpc_code")
_STREAM_SECONDS = _histogram("ronda_stream_message_seconds", "Time in StreamMoves messages.")
_MOVES = _counter("ronda_moves", "Moves accepted, by any call.", "ruleset")
_STARTED = _counter("ronda_matches_started", "Matches dealt.", "ruleset")
_FINISHED = _counter("ronda_matches_finished", "Matches that ended.", "ruleset")
_ENDINGS = _counter("ronda_match_endings", "Matches that ended, by how.", "ruleset", "reason")
_LENGTHS = Family(
    Histogram,
    "ronda_match_moves",
    "Moves that a finished match took.",
    "ruleset",
    bounds=(10, 25, 50, 100, 200, 400, 1000, 4000),
)
_TIMEOUTS = _counter("ronda_timeouts", "Turns played by a `timeout` move.", "ruleset")
_ABSENCES = _counter("ronda_absences", "People found away after three timeouts.", "ruleset")
_LATENESS = Family(
    Histogram,
    "ronda_wake_late_seconds",
    "How long after a match's time had come AdvanceMatch was called.",
    bounds=(0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 300),
).labels()
_REFUSALS = _counter(
    "ronda_refusals", "Calls, and moves in streams and batches, refused.", "reason"
)
_OPENED = _counter("ronda_states_opened", "States opened.", "key_id", "format")
_BOT_SECONDS = _histogram("ronda_bot_seconds", "Time a computer player thought.", "level")
RESTARTS = _counter("ronda_worker_restarts", "Workers replaced after they died or froze.", "role")
QUEUE_DEPTH = Family(Gauge, "ronda_queue_depth", "Slow calls waiting or running.", "queue")
QUEUE_LIMIT = Family(
    Gauge,
    "ronda_queue_limit",
    "The most slow calls that the gRPC and HTTP workers will hold.",
    "queue",
)
_BUILD = Family(
    Gauge,
    "ronda_build_info",
    "Always 1: the release, and the format and key it seals with.",
    *("version", "state_format", "sealing_key_id"),
)

_MOVES_OF = {name: _MOVES.labels(name) for name in RULESETS}
_STARTS_OF = {name: _STARTED.labels(name) for name in RULESETS}
_TIMEOUTS_OF = {name: _TIMEOUTS.labels(name) for name in RULESETS}
_ABSENCES_OF = {name: _ABSENCES.labels(name) for name in RULESETS}
_FINISHES = {name: (_FINISHED.labels(name), _LENGTHS.labels(name)) for name in RULESETS}
_ENDED = {
    (name, reason): _ENDINGS.labels(name, reason.name) for name in RULESETS for reason in EndReason
}
_THINKING = {name: _BOT_SECONDS.labels(name) for name in map(level_name, LEVELS)}
REFUSALS = {reason: _REFUSALS.labels(reason) for reason in CODES}

Meter = Callable[[Codes, float], None]
"""Counts one call by its code, and how many seconds it took."""


class Counting(Tally):
    def opened(self, opened: Opened, /) -> None:
        _opened(opened.key_id, opened.format).inc()

    def started(self, public: PublicView, /) -> None:
        _STARTS_OF[public.ruleset].inc()
        self._count_ending(public)

    def moved(self, public: PublicView, /) -> None:
        _MOVES_OF[public.ruleset].inc()
        if public.events and type(public.events[0]) is TimedOut:
            _TIMEOUTS_OF[public.ruleset].inc()
        self._count_ending(public)

    def thought(self, level: str, seconds: float, /) -> None:
        _THINKING[level].observe(seconds)

    def woken(self, ruleset: str, seconds_late: float, absences: int, /) -> None:
        _LATENESS.observe(seconds_late)
        for _ in range(absences):
            _ABSENCES_OF[ruleset].inc()

    def _count_ending(self, public: PublicView) -> None:
        if public.result is not None:
            count, lengths = _FINISHES[public.ruleset]
            count.inc()
            lengths.observe(public.revision)
            _ENDED[public.ruleset, public.result.reason].inc()


@cache
def _opened(key_id: str, state_format: int) -> Counter:
    return _OPENED.labels(key_id, state_format)


def declare(
    calls: Iterable[str], queues: Iterable[str], key_ids: Sequence[str], state_format: int
) -> None:
    """Declares the series whose labels come from the layers above, before any worker starts."""
    _BUILD.labels(version("ronda"), state_format, key_ids[0]).set(1)
    for key_id in key_ids:
        for readable in range(1, state_format + 1):
            _opened(key_id, readable)
    for queue in queues:
        QUEUE_DEPTH.labels(queue)
        QUEUE_LIMIT.labels(queue)
    for call in calls:
        meter("grpc", call)
        meter("http", NO_CALL if call == STREAM else call)
    meter(MESSAGE, STREAM)


@cache
def meter(door: str, call: str) -> Meter:
    if door == "http":
        return _meter(_HTTP_CALLS, (call,), _HTTP_SECONDS.labels(call), "http")
    if door == MESSAGE:
        return _meter(_STREAM_MESSAGES, (), _STREAM_SECONDS.labels(), "grpc")
    labels = ("bidi_stream" if call == STREAM else "unary", SERVICE, call)
    return _meter(_GRPC_CALLS, labels, _GRPC_SECONDS.labels(*labels), "grpc")


def _meter(calls: Family[Counter], labels: tuple[str, ...], seconds: Histogram, kind: str) -> Meter:
    by_code = {
        codes: calls.labels(*labels, getattr(codes, kind), shown_at_zero=codes is OK)
        for codes in (OK, CANCELLED, *CODES.values())
    }

    def record(codes: Codes, elapsed: float) -> None:
        by_code[codes].inc()
        seconds.observe(elapsed)

    return record


class _Replica(Collector):
    def collect(self) -> Iterator[Metric]:
        totals = series.totals()
        return (_metric(family, totals) for family in series.FAMILIES)


def _metric(family: Family[Any], totals: list[float]) -> Metric:
    if family.kind is Histogram:
        histogram = HistogramMetricFamily(family.name, family.meaning, labels=family.label_names)
        for labels, one in family.series.items():
            bounds = [floatToGoString(bound) for bound in (*one.bounds, INF)]
            counts = accumulate(totals[one.at + 1 : one.at + 1 + len(bounds)])
            histogram.add_metric(labels, list(zip(bounds, counts, strict=True)), totals[one.at])
        return histogram
    kind = CounterMetricFamily if family.kind is Counter else GaugeMetricFamily
    metric = kind(family.name, family.meaning, labels=family.label_names)
    for labels, one in family.series.items():
        if one.shown_at_zero or totals[one.at]:
            metric.add_metric(labels, totals[one.at])
    return metric


_REGISTRY = CollectorRegistry()
_REGISTRY.register(_Replica())


def scrape() -> bytes:
    """The totals of every process, living or dead, of this replica."""
    return generate_latest(_REGISTRY)
