"""The manifests, before a real API server. There are no nodes, so no pod runs."""

import json
import secrets
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from programs import (
    DEPLOY,
    HOUSE,
    PROGRAM,
    CommandError,
    Server,
    Word,
    fetch,
    free_ports,
    run,
    running,
    unknown_variables,
    version,
    wait_until,
)

MANIFESTS = DEPLOY / "kubernetes"
# Pod Security only warns of a controller whose pods it would refuse.
STRICT = ("--validate=strict", "--warnings-as-errors")

Kubectl = Callable[..., str]


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("kubernetes")


@pytest.fixture(scope="module")
def etcd(folder: Path) -> Iterator[str]:
    clients, peers = (f"http://127.0.0.1:{port}" for port in free_ports(2))
    with running(
        "etcd",
        f"--data-dir={folder}/etcd",
        f"--listen-client-urls={clients}",
        f"--advertise-client-urls={clients}",
        f"--listen-peer-urls={peers}",
        f"--initial-advertise-peer-urls={peers}",
        f"--initial-cluster=default={peers}",
    ):
        yield clients
    shutil.rmtree(folder / "etcd")


def api_server(folder: Path, etcd: str, port: int, token: str) -> list[Word]:
    (folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
    run("openssl", "genrsa", "-out", folder / "accounts.key", "2048")
    return [
        "kube-apiserver",
        f"--etcd-servers={etcd}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",  # It would refuse that address.
        f"--secure-port={port}",
        f"--cert-dir={folder}",
        f"--token-auth-file={folder}/tokens.csv",
        "--service-cluster-ip-range=10.0.0.0/24",
        f"--service-account-issuer=https://127.0.0.1:{port}",
        f"--service-account-key-file={folder}/accounts.key",
        f"--service-account-signing-key-file={folder}/accounts.key",
    ]


@pytest.fixture(scope="module")
def kubectl(folder: Path, etcd: str) -> Iterator[Kubectl]:
    [port] = free_ports(1)
    token = secrets.token_hex()
    flags = [
        "--kubeconfig=/dev/null",
        f"--cache-dir={folder}/cache",
        f"--server=https://127.0.0.1:{port}",
        f"--certificate-authority={folder}/apiserver.crt",
        f"--token={token}",
    ]

    def kubectl(*words: Word, **options) -> str:
        return run("kubectl", *flags, *words, **options)

    with running(*api_server(folder, etcd, port, token)) as process:
        wait_until(lambda: kubectl("get", "--raw=/readyz"), process)
        kubectl("apply", *STRICT, "-f", MANIFESTS / "namespace.yaml")
        yield kubectl


@pytest.fixture(scope="module")
def applied(kubectl: Kubectl) -> dict[str, dict]:
    """What the API server made of the manifests, by kind."""
    objects = {}
    for name in ("server", "batch"):
        reply = json.loads(kubectl("apply", *STRICT, "-k", MANIFESTS / name, "-ojson"))
        objects |= {item["kind"]: item for item in reply.get("items", [reply])}
    return objects


def container_of(controller: dict) -> dict:
    [container] = controller["spec"]["template"]["spec"]["containers"]
    return container


def test_the_manifests_are_accepted(applied: dict[str, dict]) -> None:
    assert set(applied) == {"Deployment", "Service", "PodDisruptionBudget", "Job"}
    for kind in ("Deployment", "Job"):
        assert container_of(applied[kind])["image"] == f"lintel:{version()}"


@pytest.mark.parametrize(
    ("good", "bad", "error"),
    [
        ("readinessProbe", "readynessProbe", "unknown field"),
        (
            "runAsNonRoot: true",
            "runAsNonRoot: false",
            'violate PodSecurity "restricted',
        ),
    ],
)
def test_a_spoiled_one_is_refused(
    kubectl: Kubectl, good: str, bad: str, error: str
) -> None:
    spoiled = kubectl("kustomize", MANIFESTS / "server").replace(good, bad)
    with pytest.raises(CommandError, match=error):
        kubectl("apply", *STRICT, "--dry-run=server", "-f-", input=spoiled)


def test_only_replicas_are_served_and_budgeted(applied: dict[str, dict]) -> None:
    replica, shard = (
        applied[kind]["spec"]["template"]["metadata"]["labels"].items()
        for kind in ("Deployment", "Job")
    )
    service = applied["Service"]["spec"]["selector"].items()
    budget = applied["PodDisruptionBudget"]["spec"]["selector"]["matchLabels"].items()
    for selector in (service, budget):
        assert selector <= replica
        assert not selector <= shard


def test_the_server_knows_its_variables_and_probes(
    applied: dict[str, dict], server: Server
) -> None:
    container = container_of(applied["Deployment"])
    assert not unknown_variables([variable["name"] for variable in container["env"]])
    for probe in ("startupProbe", "livenessProbe", "readinessProbe"):
        assert fetch(server.http, container[probe]["httpGet"]["path"]).strip() == "ok"


def test_the_shards_of_the_job_build_every_scene(
    applied: dict[str, dict], tmp_path: Path
) -> None:
    names = {f"house-{number}" for number in range(24)}
    (tmp_path / "scenes").mkdir()
    for name in names:
        shutil.copy(HOUSE, tmp_path / f"scenes/{name}.json")
    words = [
        word.replace("/work", str(tmp_path))
        for word in container_of(applied["Job"])["args"]
    ]
    shards = applied["Job"]["spec"]["completions"]
    for index in range(shards):
        run(
            PROGRAM,
            *(word.replace("$(JOB_COMPLETION_INDEX)", str(index)) for word in words),
        )
    assert {path.stem for path in tmp_path.glob("models/*.glb")} == names
    assert len(list(tmp_path.glob(f"models/report-*-of-{shards}.jsonl"))) == shards
