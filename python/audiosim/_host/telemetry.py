"""Keeps an entry's traces from its collector, which may be production's, or absent and waited for."""

from __future__ import annotations

import functools
import importlib
from typing import Any

from .call import Call
from .imports import after_import


def silence_trace_exporters() -> None:
    for protocol in ("grpc", "http"):
        after_import(f"opentelemetry.exporter.otlp.proto.{protocol}.trace_exporter", _silence)


def _silence(module: Any) -> None:
    construct = module.OTLPSpanExporter.__init__

    @functools.wraps(construct)
    def construct_silent(exporter: Any, *args: Any, **options: Any) -> None:
        construct(exporter, *args, **options)
        call = Call.current
        if call and call.settings["isEntry"]:
            sent = importlib.import_module("opentelemetry.sdk.trace.export").SpanExportResult.SUCCESS
            exporter.export = lambda _spans: sent
            call.note("replaced", what="OpenTelemetry's trace export", by="nothing")

    module.OTLPSpanExporter.__init__ = construct_silent
