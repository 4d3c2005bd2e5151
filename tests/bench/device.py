"""`python -m tests.bench.device`, after `make offline`: the referee on a device, in Chromium."""

import gzip
import os
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles

from tests.bench import rig
from tests.support.browser import PHONE, chromium, visit, with_profile
from tests.support.static_host import hosting

ROUNDS = 5
_PLAY = """async (seed) => {
  const { openReferee } = await import("./referee.js");
  const { RondaClient } = await import("./assets/ronda.js");
  const referee = new RondaClient({ fetch: await openReferee() });
  const taken = {};
  async function timed(name, call, request) {
    const began = performance.now();
    const reply = await referee[call](request);
    (taken[name] ??= []).push(performance.now() - began);
    return reply;
  }
  for (const seatCount of [2, 4]) {
    const start = { ruleset: "ronda-classic", seatCount, seed };
    const moves = [];
    let update = await referee.startMatch(start);
    while (!update.public.result) {
      const [seat] = update.public.awaiting;
      const asked = { state: update.state, seat };
      const hard = `a hard move, ${seatCount} seats`;
      const { move } = await timed(hard, "suggestMove", { ...asked, level: "hard" });
      await timed("a move in Arabic", "applyMove", { ...asked, move, narrate: { language: "ar" } });
      update = await timed("a plain move", "applyMove", { ...asked, move });
      moves.push({ seat, move });
    }
    await timed(`a review, ${seatCount} seats`, "reviewMatch", { start, moves, seat: 0 });
  }
  return taken;
}"""


def page_megabytes():
    """The largest renderer holds the page and its workers."""
    family = rig.family(os.getpid())
    pages = [pid for pid in family if b"=renderer" in Path(f"/proc/{pid}/cmdline").read_bytes()]
    largest = max(pages, key=rig.resident_megabytes)
    return {f"memory, {kind} MB": rig.resident_megabytes(largest, kind) for kind in ("Pss", "Rss")}


def main():
    seen = defaultdict(list)
    with chromium() as browser, tempfile.TemporaryDirectory() as profile:
        phone = with_profile(browser, profile)
        with hosting(Path("dist/offline")) as host, visit(phone, host.url, PHONE) as page:
            page.wait_for_selector(".kept")
            sent = [gzip.compress(host.read(name) or b"", 6) for name in host.asked]
            print(f"download with gzip: {sum(map(len, sent)) / 1e6:.2f} MB in {len(sent)} requests")
        for seed in range(ROUNDS):
            with phone.new_context(**PHONE) as context:
                [page] = context.pages
                began = time.perf_counter()
                page.goto(host.url)
                page.locator(".play").dispatch_event("click")
                page.wait_for_selector(".hand .card")
                seen["to the first deal, s"].append(time.perf_counter() - began)
                time.sleep(2)
                for name, size in page_megabytes().items():
                    seen[f"{name}, at the table"].append(size)
                page.evaluate("localStorage.clear()")
            with visit(phone, f"{host.url}manifest.json", PHONE) as page:
                for name, taken in page.evaluate(_PLAY, f"device {seed}").items():
                    seen[f"{name}, ms"] += taken
                for name, size in page_megabytes().items():
                    seen[f"{name}, after two matches"].append(size)
    print("| measure | median | 95% | most |\n|---|--:|--:|--:|")
    for name, values in seen.items():
        figures = median(values), quantiles(values, n=20, method="inclusive")[-1], max(values)
        print(f"| {name} | {' | '.join(f'{one:.2f}' for one in figures)} |")


if __name__ == "__main__":
    main()
