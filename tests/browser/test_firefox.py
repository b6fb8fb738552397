"""The lessons in Firefox, driven through WebDriver BiDi: Playwright needs a build of its own."""

import json
import subprocess
import time

import psutil
import pytest
from websockets.sync.client import connect

from .conftest import program

LOOK = """async () => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (element) => element.getBoundingClientRect();
    const font = await document.fonts.load("1em 'M11 Math'");
    while (all(".explorer .controls[disabled]").length) await new Promise(requestAnimationFrame);
    all("details").forEach((one) => (one.open = true));
    const flat = all("mfrac").filter(({ children: [top, bottom] }) => box(top).bottom > box(bottom).top);
    const frozen = all("[data-explorer]").filter((form) => {
        const [slider, picture] = [form.querySelector("[type=range]"), form.querySelector(".panels")];
        const drawings = [slider.min, slider.max].map((position) => {
            slider.value = position;
            slider.dispatchEvent(new Event("input", { bubbles: true }));
            return picture.innerHTML;
        });
        return drawings[0] === drawings[1] || box(picture).height < 100;
    });
    return {
        formulas: font.length && all("math").filter((formula) => box(formula).width).length,
        flat: flat.map((fraction) => fraction.textContent),
        frozen: frozen.map((form) => form.dataset.explorer),
        width: document.querySelector("article").scrollWidth,
    };
}"""

FIRST_TERM = """async () => {
    while (!document.querySelector(".term")) await new Promise(requestAnimationFrame);
    document.querySelector(".term").scrollIntoView({ block: "center" });
    const [{ x, y }] = document.querySelector(".term").getClientRects();
    return [Math.round(x + 5), Math.round(y + 5)];
}"""
BUBBLES = "async () => document.querySelectorAll('.bubble').length"


class Firefox:
    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self.send("session.new", capabilities={})
        self.tab = {"context": self.send("browsingContext.create", type="tab")["context"]}
        self.send("session.subscribe", events=["log.entryAdded"], contexts=[self.tab["context"]])
        self.send("browsingContext.setViewport", viewport={"width": 360, "height": 800}, **self.tab)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 0, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(timeout=60)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def look(self, url):
        self.send("browsingContext.navigate", url=url, wait="complete", **self.tab)
        return self.call(LOOK)

    def point(self, x, y):
        move = {"type": "pointerMove", "x": x, "y": y}
        mouse = {"type": "pointer", "id": "mouse", "actions": [move, {"type": "pause", "duration": 600}]}
        self.send("input.performActions", actions=[mouse], **self.tab)

    def call(self, function):
        script = f"({function})().then(JSON.stringify)"
        answer = self.send("script.evaluate", expression=script, target=self.tab, awaitPromise=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    profile = tmp_path_factory.mktemp("firefox")
    command = [program("firefox"), "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    command += ["--wait-for-browser"] * psutil.WINDOWS
    address = profile / "WebDriverBiDiServer.json"
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            for _ in range(600):
                if process.poll() is not None or (address.exists() and address.stat().st_size):
                    break
                time.sleep(0.1)
            port = json.loads(address.read_bytes())["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
                browser = Firefox(socket)
                yield browser
                browser.send("browser.close")
            process.wait(timeout=60)
        finally:
            process.kill()


def test_formulas_are_laid_out_and_explorers_redraw(firefox, base, site):
    lessons = sorted(page.parent.name for page in site.glob("cours/*/index.html"))
    seen = {lesson: firefox.look(f"{base}cours/{lesson}/") for lesson in lessons}
    assert sum(page["formulas"] for page in seen.values())
    for lesson, page in seen.items():
        assert (page["flat"], page["frozen"]) == ([], []), lesson
        assert page["width"] <= 360, lesson
    assert firefox.errors == []


def test_tooltip_stays_under_a_resting_mouse(firefox, base):
    firefox.look(f"{base}cours/kkt/")
    firefox.point(*firefox.call(FIRST_TERM))
    assert firefox.call(BUBBLES) == 1
    firefox.point(3, 400)
    assert firefox.call(BUBBLES) == 0
