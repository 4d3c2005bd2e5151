"""The image, compose and Kubernetes files, as far as they can be checked without containers."""

import base64
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import grpc
import kubernetes_validate
import pytest
import yaml
from grpc_health.v1 import health_pb2, health_pb2_grpc

from ronda_service.config.settings import Settings
from ronda_service.runtime.worker import STOP_GRACE_SECONDS
from tests.deploy.parts import DEPLOY, ROOT, output
from tests.support.processes import free_port, megabytes
from tests.support.programs import program
from tests.support.server import KEY, RONDA, Server, clean_environment
from tests.support.waiting import eventually

VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
PORTS = {"grpc": Settings.grpc_port, "http": Settings.http_port}
FLOODED_MEGABYTES = 400 + 150
"""What the tests of floods and of costly requests allow a gRPC worker and an HTTP worker."""


def wheel_files(source, folder):
    output(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=source)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        return sorted(wheel.namelist())


def test_the_build_context_holds_all_of_the_package(tmp_path):
    context = tmp_path / "context"
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    assert "*" in lines, "all is left out unless it is named"
    for path in (path for line in lines if line[0] == "!" for path in ROOT.glob(line[1:])):
        target = context / path.relative_to(ROOT)
        target.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            shutil.copytree(path, target, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(path, target)
    assert (context / re.search(r"--constraint (\S+)", DOCKERFILE)[1]).exists()
    assert wheel_files(context, tmp_path / "image") == wheel_files(ROOT, tmp_path / "checkout")


def image_command(instruction):
    """One of the Dockerfile's commands, with this machine's paths."""
    _, script, *arguments = json.loads(re.search(rf"^{instruction} (\[.*)", DOCKERFILE, re.M)[1])
    source, folder = re.search(r"^COPY (deploy/\S+) (\S+)", DOCKERFILE, re.M).groups()
    assert script == folder + Path(source).name
    assert f"!{source}" in (ROOT / ".dockerignore").read_text().split()
    return sys.executable, ROOT / source, *arguments


def health(**variables):
    command, environment = image_command("  CMD"), clean_environment(**variables)
    return subprocess.run(command, env=environment, capture_output=True, timeout=60).returncode


def test_the_image_serves_at_its_hosts_port_unless_it_is_told_another():
    port, path = free_port(), f"{Path(RONDA).parent}{os.pathsep}{os.environ['PATH']}"
    with Server(
        "--drain-seconds=300",
        command=image_command("ENTRYPOINT"),
        PATH=path,
        PORT=port,
        RONDA_HTTP_PORT=None,
    ) as server:
        try:
            assert server.http_port == port
            assert [server.fetch(probe)[0] for probe in ("/health", "/ready")] == [200, 200]
            assert health(PORT=port) == 0
            assert health(PORT=free_port()) == 1
            assert health(PORT=free_port(), RONDA_HTTP_PORT=port) == 0
            server.process.terminate()
            eventually(lambda: server.fetch("/ready")[0] == 503)
            assert health(PORT=port) == 1
            assert health(PORT=port, RONDA_TLS_CERT="cert.pem") == 0
        finally:
            server.stop(signal.SIGKILL)


@pytest.mark.parametrize("variables", [{}, {"PORT": 50051}, {"PORT": 9, "RONDA_GRPC_PORT": 9}])
def test_the_image_leaves_to_grpc_a_port_that_is_grpcs(tmp_path, variables):
    (tmp_path / "ronda").write_text('#!/bin/sh\necho "$RONDA_HTTP_PORT $@"')
    (tmp_path / "ronda").chmod(0o755)
    environment = clean_environment(**{"PATH": tmp_path, "PORT": ""} | variables)
    told = output(*image_command("ENTRYPOINT"), "serve", "--no-table", env=environment)
    assert told == f"{PORTS['http']} serve --no-table\n"


def compose_config(tmp_path, **secrets):
    (tmp_path / "env").write_text("".join(f"{name}={text}\n" for name, text in secrets.items()))
    files = ("-f", DEPLOY / "compose.yaml", "--env-file", tmp_path / "env")
    command = [program("docker-compose"), *files, "config"]
    return subprocess.run(command, env=clean_environment(), capture_output=True, text=True)


def test_compose_accepts_its_file_and_insists_on_secrets(tmp_path):
    secrets = {"RONDA_STATE_KEYS": "ab" * 32, "RONDA_API_KEYS": "k", "GRAFANA_PASSWORD": "p"}
    done = compose_config(tmp_path, **secrets)
    assert done.returncode == 0, done.stderr
    variables = yaml.safe_load(done.stdout)["services"]["ronda"]["environment"]
    assert variables["RONDA_STATE_KEYS"] == secrets["RONDA_STATE_KEYS"]
    done = compose_config(tmp_path, **secrets | {"RONDA_API_KEYS": ""})
    assert done.returncode != 0
    assert "RONDA_API_KEYS" in done.stderr


def test_the_parts_of_compose_find_each_other():
    def read(path):
        return yaml.safe_load((DEPLOY / path).read_text())

    services = read("compose.yaml")["services"]
    assert services["ronda"]["image"] == f"ronda:{VERSION}"
    assert services["rooms"]["image"] == f"ronda-rooms:{VERSION}"
    published = [port for one in services.values() for port in one.get("ports", [])]
    assert all(port.startswith("127.0.0.1:") for port in published)
    [job] = read("prometheus/prometheus.yml")["scrape_configs"]
    assert job["static_configs"] == [{"targets": [f"ronda:{PORTS['http']}"]}]

    mounts = dict(mount.split(":")[1::-1] for mount in services["grafana"]["volumes"])
    provisioning = mounts["/etc/grafana/provisioning"]
    [source] = read(f"{provisioning}/datasources/prometheus.yaml")["datasources"]
    assert source["url"] == f"http://prometheus:{services['prometheus']['ports'][0].split(':')[2]}"
    [provider] = read(f"{provisioning}/dashboards/ronda.yaml")["providers"]
    assert (DEPLOY / mounts[provider["options"]["path"]] / "ronda.json").exists()


def kustomize(folder, state_keys):
    shutil.copytree(DEPLOY / "kubernetes", folder)
    (folder / "state-keys").write_text(state_keys)
    (folder / "api-keys").write_text("backend\n")
    text = output(program("kubectl"), "kustomize", folder)
    return list(yaml.safe_load_all(text))


def of_kind(manifests, kind):
    [found] = [one for one in manifests if one["kind"] == kind]
    return found


def pod_of(manifests):
    return of_kind(manifests, "Deployment")["spec"]["template"]


@pytest.fixture(scope="module")
def manifests(tmp_path_factory):
    return kustomize(tmp_path_factory.mktemp("kubernetes") / "base", f"{KEY}\n{'22' * 32}\n")


@pytest.mark.parametrize("release", ["1.27", kubernetes_validate.utils.latest_version()])
def test_the_manifests_fit_their_schemas(manifests, release):
    assert len(manifests) == 6
    for manifest in manifests:
        kubernetes_validate.validate(manifest, release, strict=True)
    misspelt = of_kind(manifests, "PodDisruptionBudget") | {"spec": {"maxUnavailabel": 1}}
    with pytest.raises(kubernetes_validate.ValidationError):
        kubernetes_validate.validate(misspelt, release, strict=True)


def test_the_manifests_agree_with_each_other_and_with_the_image(manifests):
    pod = pod_of(manifests)
    labels, [container] = pod["metadata"]["labels"], pod["spec"]["containers"]
    assert container["image"].endswith(f"/ronda:{VERSION}")
    assert "USER {runAsUser}:{runAsGroup}\n".format(**pod["spec"]["securityContext"]) in DOCKERFILE
    assert {port["name"]: port["containerPort"] for port in container["ports"]} == PORTS
    for service in (one["spec"] for one in manifests if one["kind"] == "Service"):
        assert service["selector"] == labels
        assert all(PORTS[port["targetPort"]] == port["port"] for port in service["ports"])
    assert of_kind(manifests, "PodDisruptionBudget")["spec"]["selector"]["matchLabels"] == labels
    scaled = of_kind(manifests, "HorizontalPodAutoscaler")["spec"]["scaleTargetRef"]
    assert scaled["name"] == of_kind(manifests, scaled["kind"])["metadata"]["name"]
    assert pod["spec"]["enableServiceLinks"] is False


def test_a_change_of_keys_rolls_the_pods(manifests, tmp_path):
    assert pod_of(kustomize(tmp_path / "rotated", f"{'22' * 32}\n{KEY}\n")) != pod_of(manifests)


def test_a_server_set_up_as_the_pod_is_passes_its_probes(manifests, tmp_path):
    pod, secret = pod_of(manifests)["spec"], of_kind(manifests, "Secret")
    [container], [keys] = pod["containers"], [one for one in pod["volumes"] if "secret" in one]
    assert keys["secret"]["secretName"] == secret["metadata"]["name"]
    for name, data in secret["data"].items():
        (tmp_path / name).write_bytes(base64.b64decode(data))
    mounts = {mount["name"]: mount["mountPath"] for mount in container["volumeMounts"]}
    variables = {
        one["name"]: one["value"].replace(mounts[keys["name"]], str(tmp_path))
        for one in container["env"]
    }
    drain = float(variables["RONDA_DRAIN_SECONDS"])
    assert pod["terminationGracePeriodSeconds"] > drain + STOP_GRACE_SECONDS

    with (
        Server("--drain-seconds=0", RONDA_STATE_KEYS=None, **variables) as server,
        grpc.insecure_channel(server.target) as channel,
    ):
        assert len(server.wait_for_log("ready")["keyIds"]) == 2
        assert server.fetch("/v1/rulesets")[0] == 401
        assert server.fetch("/v1/rulesets", headers={"Authorization": "Bearer backend"})[0] == 200
        for kind in ("startupProbe", "readinessProbe"):
            assert container[kind]["httpGet"]["port"] == "http"
            assert server.fetch(container[kind]["httpGet"]["path"])[0] == 200
        assert container["livenessProbe"]["grpc"] == {"port": PORTS["grpc"]}
        reply = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), 30)
        assert reply.status == reply.SERVING

        children = [line["child"] for line in server.log("worker started")]
        at_rest = sum(map(megabytes, [server.process.pid, *children]))
    asked, most = (container["resources"][kind]["memory"] for kind in ("requests", "limits"))
    assert at_rest < int(asked.removesuffix("Mi"))
    assert at_rest + FLOODED_MEGABYTES < int(most.removesuffix("Mi"))


def test_the_image_holds_rooms_and_pins_what_it_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pinned = re.findall(r"^([\w-]+)==", (ROOT / "requirements.lock").read_text(), re.M)
    [extra] = re.findall(r'"\.\[(\w+)\]"', DOCKERFILE)
    assert {re.split("[<>=]", one)[0] for one in project["optional-dependencies"][extra]} < {
        *pinned
    }
