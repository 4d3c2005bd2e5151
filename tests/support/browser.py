"""Drives the `chromium` on PATH."""

import json
import re
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from tests.support.programs import program

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}

_FEATURES_OFF = [
    # Each window would build the address bar's menus, which takes as long as loading the table.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    # The flag replaces Playwright's, so these are repeated from its list.
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
]
_FLAGS = [
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_SLOT = re.compile(r"{\w+}")
_DEFAULTS = {"reduced_motion": "reduce", "locale": "en-GB"}


@contextmanager
def chromium():
    """A headless browser. Only one can be open in a thread, so give its fixture module scope."""
    path = program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def with_profile(browser, folder):
    """Stands for `browser` in `visit`. Each visit starts a browser whose storage is on disk."""
    launch = browser.browser_type.launch_persistent_context
    flags = {"executable_path": program("chromium"), "args": _FLAGS}
    return SimpleNamespace(new_context=partial(launch, folder, **flags))


@contextmanager
def visit(browser, url, device=DESKTOP, script=None, **settings):
    """A page with storage of its own, and no animation unless `reduced_motion` says otherwise.

    `script` runs before each document's own. On leaving, it fails if a script threw, the page broke
    its Content-Security-Policy, or anything was asked of another host.
    """
    origin = "/".join(url.split("/")[:3]) + "/"
    faults = []

    def on_request(request):
        if not request.url.startswith((origin, "data:", "blob:")):
            faults.append(f"asked for {request.url}")

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with browser.new_context(**_DEFAULTS | device | settings) as context:
        context.set_default_timeout(30_000)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", on_request)
        page.on("console", on_console)
        page.goto(url)
        try:
            yield page
        finally:
            assert not faults, faults


def assert_translated(scripts, catalogues, also=()):
    """Each catalogue has every label that the scripts pass to `t`, and none that they lack.

    `also` are further catalogues, whose labels the scripts may use too.
    """
    source = "".join(path.read_text() for path in scripts)
    borrowed = {label for path in also for label in json.loads(path.read_text())}
    catalogues = {path: json.loads(path.read_text()) for path in catalogues}
    assert len(catalogues) == 3
    wanted = set(re.findall(r'\bt\("([^"]+)"', source)).union(*catalogues.values()) - borrowed
    for path, labels in catalogues.items():
        assert wanted - labels.keys() == set(), path
        for label, text in labels.items():
            assert f'"{label}"' in source, f"nothing uses {label!r}"
            assert text.strip(), (path, label)
            assert sorted(_SLOT.findall(text)) == sorted(_SLOT.findall(label)), (path, label)
            if path.stem.endswith("ar"):
                assert not re.search("[A-Za-z]", _SLOT.sub("", text)), (path, label)
