"""The alerts and the dashboard, against a live server's metrics."""

import json
import re
from pathlib import Path

import pytest

from programs import DEPLOY, Server, fetch, run
from round_trip import build_a_room

ALERTS = DEPLOY / "prometheus/alerts.yml"
DASHBOARD = DEPLOY / "grafana/lintel.json"
CASES = Path(__file__).with_name("alerts_test.yml")


@pytest.fixture
def metrics(server: Server, tmp_path: Path) -> str:
    build_a_room(server.grpc, tmp_path)
    return fetch(server.http, "/metrics")


def test_promtool_accepts_the_configuration_and_its_rules() -> None:
    config = DEPLOY / "prometheus/prometheus.yml"
    assert ALERTS.name in run("promtool", "check", "config", "--lint-fatal", config)


def test_each_alert_fires_when_it_should() -> None:
    run("promtool", "test", "rules", CASES)
    tested = re.findall(r'alertname="(\w+)"', CASES.read_text())
    assert set(tested) == set(re.findall(r"- alert: (\w+)", ALERTS.read_text()))


def test_promtool_accepts_the_live_metrics(metrics: str) -> None:
    run("promtool", "check", "metrics", input=metrics)


@pytest.mark.parametrize("path", [ALERTS, DASHBOARD], ids=lambda path: path.name)
def test_every_metric_named_is_live(metrics: str, path: Path) -> None:
    named = set(re.findall(r"\b(?:lintel|process)_\w+", path.read_text()))
    assert named
    assert named - set(re.findall(r"^\w+", metrics, re.M)) == set()


def test_promtool_accepts_the_queries_of_the_dashboard(tmp_path: Path) -> None:
    panels = json.loads(DASHBOARD.read_text().replace("$__rate_interval", "1m"))[
        "panels"
    ]
    queries = [target["expr"] for panel in panels for target in panel["targets"]]
    rules = [{"record": f"query_{n}", "expr": query} for n, query in enumerate(queries)]
    (tmp_path / "rules.yml").write_text(
        json.dumps({"groups": [{"name": "all", "rules": rules}]})
    )
    run("promtool", "check", "rules", tmp_path / "rules.yml")
