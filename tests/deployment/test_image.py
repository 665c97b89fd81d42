"""The image, built and run by buildah in a chroot, which needs no container engine.

A user other than root needs `newuidmap`, and a range in /etc/subuid and /etc/subgid.
"""

import json
import os
import resource
import shutil
import signal
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest

import lintel
from programs import (
    PROGRAM,
    RELEASE,
    CommandError,
    Server,
    Word,
    fetch,
    free_ports,
    run,
    running,
    serving,
    version,
    wait_until,
)
from round_trip import build_a_room, load_the_viewer

BUILDAH_PREFIX = Path(shutil.which("buildah")).parents[1]
POLICY = f"--signature-policy={BUILDAH_PREFIX}/etc/containers/policy.json"
HOST = "--add-host=database.test:127.0.0.1"
PASSWORD = "only for this test"


@dataclass
class Image:
    buildah: list[Word]
    container: str
    config: dict
    files: list[tarfile.TarInfo]

    def command(self, *words: Word, flags: tuple[str, ...] = ()) -> list[Word]:
        """What runs `words` in a container of the image, as its user."""
        return [*self.buildah, "run", *flags, self.container, *words]

    def default_command(self, *flags: str) -> list[Word]:
        return self.command(
            *self.config["Entrypoint"], *self.config["Cmd"], flags=flags
        )


def configure_buildah(folder: Path, patch: pytest.MonkeyPatch) -> list[Word]:
    """Returns a buildah that keeps everything in the folder."""
    settings = f"""
        engine.helper_binaries_dir = ["{BUILDAH_PREFIX}/lib/podman"]
        network.network_config_dir = "{folder}/networks"
    """
    (folder / "containers.conf").write_text(settings)
    patch.setenv("CONTAINERS_CONF", str(folder / "containers.conf"))
    patch.setenv("TMPDIR", str(folder))
    patch.setenv("BUILDAH_ISOLATION", "chroot")
    storage = [f"--root={folder}/storage", f"--runroot={folder}/run"]
    return ["buildah", "--log-level=error", "--storage-driver=vfs", *storage]


def limits() -> list[str]:
    """This process's own, since buildah's defaults may be above what is allowed."""
    kinds = {"nofile": resource.RLIMIT_NOFILE, "nproc": resource.RLIMIT_NPROC}
    return [
        f"--ulimit={name}={resource.getrlimit(kind)[1]}" for name, kind in kinds.items()
    ]


def files_of(layers: Path) -> Iterator[tarfile.TarInfo]:
    for layer in json.loads((layers / "manifest.json").read_text())["layers"]:
        with tarfile.open(layers / layer["digest"].removeprefix("sha256:")) as archive:
            yield from archive


@pytest.fixture(scope="module")
def image(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Image]:
    folder = tmp_path_factory.mktemp("image")
    name = f"lintel:{version()}"
    with pytest.MonkeyPatch.context() as patch:
        buildah = configure_buildah(folder, patch)
        run(RELEASE / "image.sh", PROGRAM, *buildah, "build", POLICY, "--pull=never")
        run(*buildah, "push", POLICY, name, f"dir:{folder}/layers")
        config = json.loads(run(*buildah, "inspect", "--type=image", name))["Docker"]
        container = run(
            *buildah, "from", POLICY, "--pull=never", HOST, *limits(), name
        ).strip()
        yield Image(
            buildah, container, config["config"], list(files_of(folder / "layers"))
        )
        run(*buildah, "rm", "--all")
        run(*buildah, "rmi", "--all")
        shutil.rmtree(folder / "layers")


@pytest.fixture
def database_port(tmp_path: Path) -> Iterator[int]:
    # PostgreSQL will not run as root.
    nobody = ["unshare", "--map-user=65534", "--map-group=65534"]
    [port] = free_ports(1)
    (tmp_path / "password").write_text(PASSWORD)
    data = f"-D{tmp_path}/postgres"
    access = ["-Ulintel", "--auth=scram-sha-256", f"--pwfile={tmp_path}/password"]
    run(*nobody, "initdb", data, "--no-sync", *access)
    with running(
        *nobody, "postgres", data, "-h127.0.0.1", f"-p{port}", "-k", ""
    ) as postgres:
        wait_until(
            lambda: run("pg_isready", "-h127.0.0.1", f"-p{port}", "-Ulintel"), postgres
        )
        yield port
        # Its children have sessions of their own, so only it can end them.
        postgres.send_signal(signal.SIGQUIT)
        postgres.wait()


def innermost(pid: int) -> int:
    """Buildah runs a command several processes down."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for path in lists for child in path.read_text().split()]
    return innermost(int(children[0])) if children else pid


def user_of(server: Server) -> int:
    status = Path(f"/proc/{innermost(server.process.pid)}/status").read_text()
    return int(status.split("Uid:")[1].split()[0])


def stop(server: Server) -> None:
    """As a container engine would."""
    os.kill(innermost(server.process.pid), signal.SIGTERM)
    assert server.process.wait() == 0


def test_it_is_under_200_mb_unpacked(image: Image) -> None:
    size = sum(file.size for file in image.files)
    print(f"{size / 1e6:.0f} MB")
    assert size < 200e6


def test_its_user_can_write_only_to_the_volume(image: Image) -> None:
    user, group = map(int, image.config["User"].split(":"))
    writable = [
        f"/{file.name}"
        for file in image.files
        if file.uid == user or file.gid == group or file.mode & 0o002
    ]
    assert writable == list(image.config["Volumes"]) == ["/data"]


def test_it_serves_a_client_and_keeps_the_session(image: Image, tmp_path: Path) -> None:
    with serving(*image.default_command()) as server:
        load_the_viewer(server.http)
        build_a_room(server.grpc, tmp_path)
        assert user_of(server) not in (0, os.getuid())
        stop(server)
    with (
        serving(*image.default_command()) as server,
        lintel.Client(server.grpc) as client,
    ):
        assert client.get_session("room").id == "room"


def test_its_health_check_follows_the_server(image: Image) -> None:
    form, *words = image.config["Healthcheck"]["Test"]
    assert form == "CMD"
    with serving(*image.default_command()) as server:
        # As the image has it, but for the port.
        address = server.http.replace("127.0.0.1", "0.0.0.0")
        check = image.command(*words, flags=(f"--env=LINTEL_HTTP={address}",))
        run(*check)
        stop(server)
    with pytest.raises(CommandError):
        run(*check)


def test_it_reaches_postgresql_by_name(
    image: Image, database_port: int, tmp_path: Path
) -> None:
    command = image.default_command(
        f"--env=LINTEL_DATABASE=postgresql://lintel@database.test:{database_port}/postgres",
        f"--env=PGPASSWORD={PASSWORD}",
    )
    with serving(*command) as server:
        build_a_room(server.grpc, tmp_path)
        assert "\nlintel_replicas 1\n" in fetch(server.http, "/metrics")
