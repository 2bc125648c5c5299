"""Figures for Prometheus. Every label value comes from a fixed list, never from a request."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from service.calls import Call
from service.core import Core

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 25, 60)
# By how the call log's reasons begin; they go on with a project's own labels.
_REASONS = {"the tagset": "tagset", "already": "duplicate"}
_TIME_LIMIT = "The time limit"


class Metrics:
    def __init__(self, core: Core) -> None:
        self._core = core
        registry = self._registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"finnotate_{name}", meaning, ("recommender", *labels), registry=registry)

        self._calls = counter("calls", "Calls from INCEpTION.", "kind", "outcome")
        self._suggestions = counter("suggestions", "Suggestions that went out.")
        self._left_out = counter("left_out", "Suggestions that were left out.", "reason")
        self._partial = counter("partial_answers", "Answers that the time limit cut short.")
        self._seconds = Histogram(
            "finnotate_call_seconds", "Time to answer.", ("recommender", "kind"), buckets=_SECONDS, registry=registry
        )
        self._ready = Gauge("finnotate_ready", "1 while /health answers 200.", registry=registry)
        self._warnings = Gauge("finnotate_warnings", "Warnings in /health.", registry=registry)
        self._jobs = Gauge("finnotate_unfinished_jobs", "Jobs that wait or run.", ("kind",), registry=registry)
        core.calls.observers.append(self._count)

    def exposition(self) -> bytes:
        health = self._core.health()
        self._ready.set(not health.problems)
        self._warnings.set(len(health.warnings))
        if health.jobs is None:
            self._jobs.clear()
        else:
            live = sum(job.kind == "live" for job in health.jobs)
            self._jobs.labels("live").set(live)
            self._jobs.labels("curated").set(len(health.jobs) - live)
        return generate_latest(self._registry)

    def _count(self, call: Call) -> None:
        name = call.recommender if call.recommender in self._core.catalog.offers else "unknown"
        self._calls.labels(name, call.kind, "error" if call.failed else "ok").inc()
        self._seconds.labels(name, call.kind).observe(call.seconds)
        if call.suggestions is None:
            return
        self._suggestions.labels(name).inc(call.suggestions)
        self._partial.labels(name).inc(any(note.startswith(_TIME_LIMIT) for note in call.notes))
        for reason, count in call.left_out.items():
            kind = next((kind for start, kind in _REASONS.items() if reason.startswith(start)), "other")
            self._left_out.labels(name, kind).inc(count)
