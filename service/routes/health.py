"""Probes and metrics."""

from collections.abc import Iterator

from flask import Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from werkzeug.exceptions import ServiceUnavailable

from service.resources import resources
from service.responses import json_response
from service.routes.blueprint import Blueprint
from workers.store.connection import key
from workers.store.slots import live_workers

blueprint = Blueprint("health", __name__, description="For supervisors and monitoring.")

_OK = {"type": "object", "properties": {"status": {"const": "ok"}}}
_BACKLOGS = {"queued": "queued", "waiting": "waiting_for_slot", "leases": "running", "outbox": "webhook_pending"}


class ServiceMetrics(Collector):
    """The counts live in Redis, so every API process gives the same figures for the whole service."""

    def collect(self) -> Iterator[Metric]:
        store = resources().store
        yield GaugeMetricFamily("lotwise_workers", "Live workers.", len(live_workers(store)))
        yield GaugeMetricFamily("lotwise_store_used_ratio", "Share of Redis's memory in use.", store.memory_share())
        backlog = GaugeMetricFamily("lotwise_backlog_jobs", "Jobs that still need work.", labels=["state"])
        for name, state in _BACKLOGS.items():
            backlog.add_metric([state], store.redis.zcard(key(name)))
        yield backlog
        for stored, unit, counter in (
            ("jobs", 1, CounterMetricFamily("lotwise_jobs", "Jobs that ended.", labels=["kind", "status"])),
            ("job_ms", 1000, CounterMetricFamily("lotwise_job_seconds", "Accept to end.", labels=["kind", "status"])),
            ("events", 1, CounterMetricFamily("lotwise_events", "Lost leases and webhook tries.", labels=["event"])),
        ):
            for labels, count in store.redis.hgetall(key("count", stored)).items():
                counter.add_metric(labels.decode().split(), int(count) / unit)
            yield counter


@blueprint.route("/healthz")
@blueprint.doc(security=[])
@blueprint.response(200, _OK)
def check_health() -> Response:
    """200 while the API runs"""
    return json_response({"status": "ok"})


@blueprint.route("/readyz")
@blueprint.doc(security=[])
@blueprint.response(200, _OK)
def check_readiness() -> Response:
    """200 when Redis answers and a warm worker is alive"""
    if not live_workers(resources().store):
        raise ServiceUnavailable("No worker is ready yet.", retry_after=2)
    return json_response({"status": "ok"})


@blueprint.route("/metrics")
@blueprint.response(200, {"type": "string"}, content_type="text/plain")
def get_metrics() -> Response:
    """Prometheus metrics"""
    return Response(generate_latest(ServiceMetrics()), content_type=CONTENT_TYPE_LATEST)
