"""The compose file, as far as it can be checked with no container engine."""

import json
import os
import re
from pathlib import Path

import pytest

from programs import DEPLOY, CommandError, run, unknown_variables, version


def resolve(folder: Path, **variables: str) -> dict:
    """The services, as Compose understands them."""
    nowhere = {"DOCKER_CONFIG": str(folder), "DOCKER_HOST": f"unix://{folder}/none"}
    command = ["docker-compose", "--env-file=/dev/null", "-f", DEPLOY / "compose.yaml"]
    env = {"PATH": os.environ["PATH"], **nowhere, **variables}
    return json.loads(run(*command, "config", "--format=json", env=env))["services"]


@pytest.fixture(scope="module")
def services(tmp_path_factory: pytest.TempPathFactory) -> dict:
    return resolve(tmp_path_factory.mktemp("compose"), POSTGRES_PASSWORD="chosen")


def test_there_is_no_default_password(tmp_path: Path) -> None:
    with pytest.raises(CommandError, match="POSTGRES_PASSWORD"):
        resolve(tmp_path)


@pytest.mark.parametrize("name", ["lintel-1", "lintel-2"])
def test_a_replica_is_known_to_the_others(services: dict, name: str) -> None:
    settings = services[name]["environment"]
    assert services[name]["image"] == f"lintel:{version()}"
    assert not unknown_variables(list(settings))
    assert settings["LINTEL_ADVERTISE"] == f"{name}:7450"
    assert (
        settings["PGPASSWORD"]
        == services["postgres"]["environment"]["POSTGRES_PASSWORD"]
    )
    assert name in re.findall(
        r"presetenv LINTEL_HOST_\d (\S+)", (DEPLOY / "haproxy.cfg").read_text()
    )
    assert f'"{name}:7451"' in (DEPLOY / "prometheus/prometheus.yml").read_text()


def test_the_files_that_it_mounts_exist(services: dict) -> None:
    mounts = [mount for service in services.values() for mount in service["volumes"]]
    sources = [Path(mount["source"]) for mount in mounts if mount["type"] == "bind"]
    assert sources
    assert [source for source in sources if not source.exists()] == []
