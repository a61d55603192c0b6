"""Times the console in Chromium: a PDF's first page, and the preview after an edit.

Usage: measure.py LETIVO PDF, where LETIVO is a release build. Needs playwright, and chromium.
"""

import json
import os
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
UPLOADS = 5
EDITS = 20
# Milliseconds.
PATIENCE = 300_000

JOBS = """institution: {id: school, name: School, timezone: Europe/Lisbon}
jobs: [{name: unused, type: table, source: unused.pdf}]
"""

# Times, within the page, from the next such event to the frame after the selector's text shows.
STOPWATCH = """([event, selector, text]) => {
  window.stopwatch = new Promise((resolve) => addEventListener(event, () => {
    const started = performance.now();
    const look = async () => {
      const found = document.querySelector(selector);
      if (!found?.textContent.includes(text)) return requestAnimationFrame(look);
      await found.decode?.();
      requestAnimationFrame(() => resolve(performance.now() - started));
    };
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""


def first_page(page: Page, pdf: Path) -> float:
    page.reload()
    expect(page.locator(".drop")).to_be_visible()
    page.evaluate(STOPWATCH, ["change", ".sheet img", ""])
    page.locator("input[type=file]").set_input_files(pdf)
    time = float(page.evaluate("stopwatch"))
    expect(page.locator(".findings .summary")).to_be_visible()
    return time


def preview(page: Page, number: int) -> float:
    page.evaluate(STOPWATCH, ["input", ".result", f"edit {number}."])
    page.get_by_label("Or an expression").fill(f'"edit {number}."')
    return float(page.evaluate("stopwatch"))


def report(what: str, times: list[float]) -> None:
    print(
        f"{what}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms of {len(times)}"
    )


def measure(page: Page, pdf: Path) -> None:
    report("first page", [first_page(page, pdf) for _ in range(UPLOADS)])
    page.get_by_role("button", name="Map fields").click()
    page.get_by_role("button", name="Create").click()
    expect(page.locator(".result .summary")).to_be_visible()
    page.get_by_role("button", name="Add a computed field").click()
    page.get_by_label("Target", exact=True).fill("room")
    page.keyboard.press("Tab")
    expect(page.locator(".row summary")).to_contain_text("room")
    times = [preview(page, number) for number in range(EDITS)]
    report(f"preview ({page.locator('.result .badge').first.inner_text()})", times)


def main(letivo: Path, pdf: Path) -> None:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    token = secrets.token_urlsafe()
    expect.set_options(timeout=PATIENCE)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        Path(folder, "jobs.yml").write_text(JOBS)
        command = [str(letivo), "serve", "jobs.yml", "--listen", "127.0.0.1:0"]
        environment = {**os.environ, "LETIVO_TOKEN": token}
        with subprocess.Popen(
            command, cwd=folder, env=environment, stderr=subprocess.PIPE
        ) as server:
            try:
                url = next(
                    line["url"] for line in map(json.loads, server.stderr or []) if "url" in line
                )
                browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
                page = browser.new_page(locale="en-GB", viewport={"width": 1440, "height": 900})
                page.goto(f"{url}/#/try")
                page.get_by_label("Token").fill(token)
                page.keyboard.press("Enter")
                expect(page.get_by_role("navigation")).to_be_visible()
                measure(page, pdf)
            finally:
                server.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
