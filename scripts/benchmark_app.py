"""Measure the explorer in Chromium beside a bare Streamlit page. Run it on an idle machine.

python -m scripts.benchmark_app [--only launch|redraw|visitors|predict] [--rounds N]
"""

import argparse
import os
import random
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from hattr_core.model.lookup import common_words
from hattr_core.store import Store

HATTR = [sys.executable, "-m", "hattr_core"]
COMMANDS = {
    "bare": [
        *(sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("bare_page.py"))),
        *("--server.headless=true", "--server.address=127.0.0.1"),
        *("--browser.gatherUsageStats=false", "--server.port"),
    ],
    "hattr": [*HATTR, "app", "--no-browser", "--port"],
}
NOUNS = ["soup", "rope", "winter", "stone", "wine", "ball"]
BAR = "[data-testid=stVegaLiteChart] .mark-rect path, .bars i"  # the bare page's, and hattr's
ROUNDS = 42

# From the key or click to the frame after the last change to a chart or to the answer, by the
# page's own clock.
STOPWATCH = """() => {
  window.lap = {start: 0, end: 0};
  const begin = event => {
    if (event.type === 'click' || event.key === 'Enter') lap = {start: performance.now(), end: 0};
  };
  for (const type of ['keydown', 'click']) document.addEventListener(type, begin, true);
  const counts = ({target}) => target.parentElement?.closest('svg.marks, .chart-wrapper')
    || target.matches('[data-testid=stHtml]:has(.panels, .answer)');
  new MutationObserver(changes => {
    if (changes.some(counts)) requestAnimationFrame(() => { lap.end = performance.now(); });
  }).observe(document.body, {subtree: true, childList: true, attributeFilter: ['d']});
}"""
SETTLED = "() => lap.end > lap.start && performance.now() - lap.end > 400"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["launch", "redraw", "visitors", "predict"])
    parser.add_argument(
        "--rounds", type=int, default=ROUNDS, help="redraws of each kind; a sixth as many launches"
    )
    options = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        if options.only in (None, "launch"):
            launch(browser, max(1, options.rounds // 6))
        if options.only in (None, "redraw"):
            redraw(browser, options.rounds)
        if options.only in (None, "visitors"):
            visitors(browser)
    if options.only in (None, "predict"):
        predict()


def launch(browser: Browser, rounds: int) -> None:
    """Time each server from its start to the first chart in the browser."""
    seconds: dict[str, list[float]] = {name: [] for name in COMMANDS}
    for name in list(COMMANDS) * rounds:
        with window(browser) as page:
            start = time.perf_counter()
            with server(name) as (url, _):
                page.goto(url)
                page.wait_for_function(f"document.querySelector('{BAR}')")
                seconds[name].append(time.perf_counter() - start)
    bare, ours = (np.median(each) for each in seconds.values())
    print(f"launch to first chart: bare {bare:.2f} s, hattr {ours:.2f} s; ratio {ours / bare:.2f}")


def redraw(browser: Browser, rounds: int) -> None:
    """Time each kind of change. The kinds take turns, so that other load slows them all alike."""
    cases = [("bare", "", "word")]
    cases += product(["hattr"], ["", "?attributes=wide"], ["word", "method"])
    laps: dict[tuple[str, str, str], list[float]] = {case: [] for case in cases}
    with ExitStack() as stack:
        urls = {name: stack.enter_context(server(name))[0] for name in COMMANDS}
        pages = [stack.enter_context(window(browser)) for _ in cases]
        for page, (name, query, _) in zip(pages, cases, strict=True):
            page.goto(urls[name] + query)
            page.wait_for_selector(BAR, state="attached")
            page.evaluate(STOPWATCH)
        for noun, method in islice(zip(cycle(NOUNS), cycle(["MSel", "MPC"])), rounds):
            for page, case in zip(pages, cases, strict=True):
                if case[2] == "word":
                    pick_noun(page, noun)
                else:
                    page.get_by_role("radio", name=method).click()
                page.wait_for_function(SETTLED, polling=100)
                laps[case].append(page.evaluate("lap.end - lap.start"))
    for (name, query, change), times in laps.items():
        median, worst = np.percentile(times, [50, 95])
        print(
            f"redraw, {name}{query}, {change}: median {median:.0f} ms, 95% {worst:.0f} ms; "
            f"ratio {median / np.median(laps[cases[0]]):.2f}"
        )


def visitors(browser: Browser) -> None:
    """Count errors and the server's peak memory while ten visitors change words."""
    with server("hattr") as (url, process), ExitStack() as stack:
        pages = [stack.enter_context(window(browser)) for _ in range(10)]
        views = ["", "?attributes=wide", "?model=paper", "?subcorpus=books", "?filter=P1"]
        for page, view in zip(pages, cycle(views)):
            page.goto(url + view, wait_until="commit")
        errors = peak = 0
        for noun in NOUNS:
            for page in pages:
                pick_noun(page, noun)
            for page in pages:
                page.locator(".vector-title").get_by_text(noun, exact=True).wait_for()
                errors += page.locator("[data-testid=stException], [role=alert]").count()
                peak = max(peak, process.memory_info().rss)
    print(f"ten visitors, {len(NOUNS)} words each: {errors} errors, server {peak / 1e6:.0f} MB")


def predict() -> None:
    """Time `hattr predict` on 100,000 random phrases."""
    store, draw = Store.open(), random.Random(1).choice
    adjectives, nouns = common_words(store, "adjective", 5000), common_words(store, "noun", 20_000)
    with TemporaryDirectory() as folder:
        file = Path(folder, "phrases.txt")
        file.write_text(
            "".join(f"{draw(adjectives)} {draw(nouns)}\n" for _ in range(100_000)), "utf-8"
        )
        for options in (
            [],
            ["--model", "paper"],
            ["--attributes", "everyday"],
            ["--attributes", "wide"],
        ):
            start = time.perf_counter()
            subprocess.run(
                [*HATTR, "predict", file, *options], stdout=subprocess.DEVNULL, check=True
            )
            print(f"predict 100,000 phrases {options}: {time.perf_counter() - start:.1f} s")


def pick_noun(page: Page, noun: str) -> None:
    """Type a noun into either page, and press Enter."""
    box = page.get_by_role("combobox", name="Noun")
    box.click()
    box.fill(noun)
    if not page.locator(".word-box").count():  # the bare page's picker takes only a listed word
        page.get_by_role("option").first.wait_for()
    box.press("Enter")


@contextmanager
def window(browser: Browser) -> Iterator[Page]:
    """Open a page in a browser session of its own, at a laptop's size."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(120_000)
        yield context.new_page()


@contextmanager
def server(name: str) -> Iterator[tuple[str, psutil.Process]]:
    """Run one of COMMANDS on a free port, and give its address and its process."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # An empty folder keeps the checkout's Streamlit settings away from the bare page.
    with TemporaryDirectory() as folder:
        process = psutil.Popen(
            [*COMMANDS[name], str(port)],
            cwd=folder,
            env=os.environ | {"HATTR_HOME": folder},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            for _ in range(3000):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.01)
            yield f"http://127.0.0.1:{port}/", process
        finally:
            process.kill()
            process.wait()


if __name__ == "__main__":
    main()
