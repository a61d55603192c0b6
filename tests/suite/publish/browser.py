"""Uses the sample school's site in Chromium, served under a path.

Usage: browser.py FOLDER, which holds the site as `site`
"""

import functools
import http.server
import itertools
import re
import shutil
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, expect, sync_playwright

TERM = "pt.estvs/programmes/leir/2026-2027-1"
CLASS = f"{TERM}/timetable/leir11d.html"
FEED = f"{TERM}/feeds/leir11d.ics"
PHONE = {"viewport": {"width": 320, "height": 640}}
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]

# The lowest ratio of any visible text to what is behind it, as WCAG defines it.
CONTRAST = """() => {
  const numbers = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const light = (colour) => numbers(colour).slice(0, 3)
    .map((v) => (v /= 255) <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = (it) => numbers(getComputedStyle(it).backgroundColor)[3] === 0
    ? behind(it.parentElement) : getComputedStyle(it).backgroundColor;
  return Math.min(...[...document.body.querySelectorAll("*")]
    .filter((it) => it.checkVisibility() && it.firstChild?.nodeType === Node.TEXT_NODE)
    .map((it) => light(getComputedStyle(it).color) / light(behind(it)))
    .map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


def keyboard_finds_a_class(page: Page, top: str) -> None:
    page.goto(top)
    page.keyboard.press("Tab")
    expect(page.get_by_text("Saltar para o conteúdo")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("ROBOTICA 11")
    expect(page.locator(".classes a:visible")).to_have_text(["LEIR11D", "LEIR11N"])
    page.keyboard.type("x")
    expect(page.get_by_text("Nenhuma turma encontrada.")).to_be_visible()
    for key in ["Backspace", "d", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text("LEIR11D")


def one_tap_subscribes_or_copies(page: Page, top: str) -> None:
    page.goto(top + CLASS)
    subscribe = page.get_by_role("link", name="Adicionar à minha agenda")
    expect(subscribe).to_have_attribute("href", top.replace("http:", "webcal:") + FEED)
    page.get_by_role("button", name="Copiar link").click()
    expect(page.get_by_role("button")).to_have_text("Copiado")
    assert page.evaluate("navigator.clipboard.readText()") == top + FEED
    assert page.request.get(top + FEED).text().startswith("BEGIN:VCALENDAR")


def no_script_is_needed(page: Page, top: str) -> None:
    page.goto(top)
    expect(page.get_by_role("searchbox")).to_be_hidden()
    page.get_by_role("link", name="LEIR11D").click()
    expect(page.locator(".lesson:visible")).to_have_count(11)
    expect(page.locator(".primary")).to_have_attribute("href", re.compile(FEED))
    page.get_by_role("link", name="Todos os exames de LEIR").click()
    expect(page.get_by_role("row").filter(has_text="EDA")).to_have_count(4)
    page.get_by_role("navigation").get_by_text("Calendário").click()
    expect(page.get_by_text("Dia da Escola")).to_be_visible()


def lessons_are_whole_and_apart(page: Page, top: str) -> None:
    page.goto(top + CLASS)
    lessons = page.locator(".lesson")
    boxes = lessons.evaluate_all("all => all.map((it) => it.getBoundingClientRect().toJSON())")
    assert len(boxes) == 11
    for a, b in itertools.combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 0 or down <= 0, (a, b)
    fits = "(it) => it.scrollHeight <= it.clientHeight && it.scrollWidth <= it.clientWidth"
    assert lessons.evaluate_all(f"all => all.every({fits})")


def every_page_fits_and_is_legible(page: Page, top: str) -> None:
    paths = [path.relative_to(SITE).as_posix() for path in SITE.rglob("*.html")]
    assert len(paths) > 8
    for path in paths:
        page.goto(top + path)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        assert page.evaluate(CONTRAST) >= 4.5, path


def paper_has_the_grid_and_no_buttons(page: Page, top: str) -> None:
    page.goto(top + CLASS)
    page.emulate_media(media="print")
    expect(page.locator(".subscribe")).to_be_hidden()
    expect(page.locator(".week")).to_have_css("display", "grid")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


CHECKS: list[tuple[Callable[[Page, str], None], dict[str, Any]]] = [
    (keyboard_finds_a_class, {}),
    (one_tap_subscribes_or_copies, {"permissions": ["clipboard-read", "clipboard-write"]}),
    (no_script_is_needed, {"java_script_enabled": False}),
    (lessons_are_whole_and_apart, {}),
    (lessons_are_whole_and_apart, PHONE),
    (every_page_fits_and_is_legible, {}),
    (every_page_fits_and_is_legible, PHONE | {"color_scheme": "dark"}),
    (paper_has_the_grid_and_no_buttons, PHONE | {"color_scheme": "dark"}),
]


def main() -> None:
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=SITE.parent)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    top = f"http://127.0.0.1:{server.server_port}/{SITE.name}/"
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    faults: list[object] = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        for check, options in CHECKS:
            page = browser.new_page(**options)
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda it: it.url.startswith(top) or faults.append(it.url))
            page.on("response", lambda it: it.status < 400 or faults.append(it.url))
            check(page, top)
            assert not faults, (check.__name__, faults)
            page.close()
    print("all passed")


if __name__ == "__main__":
    SITE = Path(sys.argv[1]) / "site"
    main()
