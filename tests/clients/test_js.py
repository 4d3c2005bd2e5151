"""The JavaScript client. Most assertions are in the suites of js/, which Node runs."""

import json
import shutil

import pytest

from tests.clients.js.running import API_KEY, CLIENT, ROOT, TSC, need_packages, node, passes
from tests.support.browser import chromium


def test_time_outs_retries_and_errors():
    passes("transport")


def test_the_verifier_agrees_with_the_vectors():
    passes("verifier")


def test_every_call_and_the_verifier_against_a_real_referee(keyed):
    passes("gateway", GATEWAY_URL=keyed.url, API_KEY=API_KEY)


def test_node_plays_over_grpc_with_only_the_proto_files(keyed):
    need_packages()
    passes("grpc", GRPC_TARGET=keyed.target, API_KEY=API_KEY)


def test_tsc_accepts_the_client_and_refuses_wrong_requests():
    need_packages()
    done = node(TSC)
    assert done.returncode == 0, done.stdout


def test_a_commonjs_project_finds_the_packages_types(tmp_path):
    need_packages()
    package = tmp_path / "node_modules/ronda-client"
    package.mkdir(parents=True)
    for name in ["package.json", *json.loads((CLIENT / "package.json").read_text())["files"]]:
        shutil.copy(CLIENT / name, package)
    (tmp_path / "app.ts").write_text("""
        import { RondaClient } from "ronda-client";
        import type { Update } from "ronda-client/contract";
        export const update: Promise<Update> = new RondaClient().startMatch({ ruleset: "kent" });
    """)
    flags = "--module", "commonjs", "--target", "es2020", "--strict", "--skipDefaultLibCheck"
    done = node(TSC, *flags, "--noEmit", "app.ts", cwd=tmp_path)
    assert done.returncode == 0, done.stdout


def test_the_generated_files_are_current():
    need_packages()
    done = node("generate.mjs", "--check")
    assert done.returncode == 0, done.stderr


def test_a_change_to_the_contract_or_the_sources_is_noticed(tmp_path):
    need_packages()
    copy = tmp_path / "clients/js"
    shutil.copytree(CLIENT, copy, ignore=shutil.ignore_patterns("node_modules"))
    (copy / "node_modules").symlink_to(CLIENT / "node_modules")
    name = "proto/ronda/v1/openapi.json"
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / name).write_text((ROOT / name).read_text().replace('"seatCount"', '"players"'))
    with (copy / "src/shares.js").open("a") as source:
        source.write("export const added = 1;\n")
    done = node("generate.mjs", "--check", cwd=copy)
    assert done.returncode == 1
    for stale in ("contract.d.ts", "ronda.js", "ronda.d.ts"):
        assert f"{stale} is out of date" in done.stderr


@pytest.mark.parametrize("folder", ["clients/js", "tests/bench/rivals"])
def test_a_lock_file_names_no_registry(folder):
    packages = json.loads((ROOT / folder / "package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []


def test_the_verifier_works_on_a_plain_http_page():
    vectors = json.loads((ROOT / "docs/fairness-vectors.json").read_text())
    seed, round_ = vectors["commitments"][0], vectors["deals"][0]
    script = """async ([seed, round]) => {
        const { checkShares, commitmentOf, dealsOf, drawShare, seedOfShares } =
            await import("./ronda.js");
        const shares = [drawShare(), drawShare()];
        const commitments = await Promise.all(shares.map(commitmentOf));
        const fair = await checkShares({ shares, commitments, seed: await seedOfShares(shares) });
        return [typeof crypto.subtle, await commitmentOf(seed), await dealsOf(round), fair];
    }"""
    with chromium() as browser:
        page = browser.new_page()
        # Loopback counts as secure, so the browser is handed both files under another name.
        page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=""))
        page.route("**/ronda.js", lambda route: route.fulfill(path=CLIENT / "ronda.js"))
        page.goto("http://game.test/")
        found = page.evaluate(script, [seed["seed"], round_])
    assert found == ["undefined", seed["commitment"], round_["deals"], True]
