"""The live course on a plain web server, under a sub-path, and a Chromium that can reach nothing else."""

import json
import os
import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from jupyter_lab import CHROMIUM, wait_for_kernel
from lessons import ROOT

from cardmath._stock import STOCK
from teachkit.course import hand_out

RUNTIME = Path(os.environ.get("CARDMATH_RUNTIME") or ROOT / ".runtime")
PLACE = "maths/cards/live"

_EXECUTE = """async code => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    const future = kernel.requestExecute({code}), said = [];
    future.onIOPub = ({content}) => said.push(content.evalue ?? content.data?.["text/plain"] ?? "");
    await future.done;
    return said.join("");
}"""


def course():
    return hand_out(STOCK.course).files


class Site:
    """`folder` is what is served just now. `sent` counts bytes, and `outside` lists what was refused."""

    def __init__(self, folder):
        self.folder, self.sent, self.outside = folder, [], []
        self.url = self.browser = None

    @contextmanager
    def student(self):
        """A browser profile with nothing stored."""
        with self.browser.new_context(viewport={"width": 1024, "height": 900}) as profile:
            profile.set_default_timeout(120_000)
            profile.on("request", self._note)
            yield profile

    def _note(self, request):
        heartbeat = urljoin(self.url, "/api/service-worker-heartbeat")  # JupyterLite's, to its own worker
        if request.url.startswith("http") and not request.url.startswith((self.url, heartbeat)):
            self.outside.append(request.url)

    def open(self, profile, name):
        page = profile.new_page()
        page.goto(f"{self.url}/lab/index.html?path={name}")
        wait_for(page, name)
        return page


def wait_for(page, name):
    page.wait_for_function("name => window.jupyterapp?.shell.currentWidget?.context?.path === name", arg=name)
    wait_for_kernel(page)


def notebook(page):
    return json.loads(page.evaluate("JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON())"))


def execute(page, code):
    """The text of the result, or of the error, when the notebook's kernel runs this code."""
    return page.evaluate(_EXECUTE, code)


def _handler(site):
    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            self.directory = str(site.folder)
            inside = urlsplit(path).path.startswith(f"/{PLACE}/")
            return super().translate_path(path.removeprefix(f"/{PLACE}") if inside else "/nothing-here")

        def copyfile(self, source, target):
            with suppress(ConnectionError):  # the page was closed
                site.sent.append(target.write(source.read()))

        def log_message(self, *words):
            pass

    return Handler


@contextmanager
def serving(folder):
    from playwright.sync_api import sync_playwright

    site = Site(folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), _handler(site)) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # Unlike a route, this also stops workers, and leaves the browser's cache on.
        blocked = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        site.browser = playwright.chromium.launch(executable_path=CHROMIUM, args=blocked)
        site.url = f"http://127.0.0.1:{server.server_port}/{PLACE}"
        try:
            yield site
        finally:
            server.shutdown()
