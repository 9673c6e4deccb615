"""The phone pages, in a real browser of a phone's size."""

import json
import os
import shutil

import pytest
from msgspec.structs import replace
from selenium import webdriver
from selenium.webdriver.common.by import By

from escarmouche import api
from escarmouche.exchange.examples import example_documents
from escarmouche.reports.outlines import outline_of
from escarmouche.warhammer.gear.items import Item
from support.files import DATA, document

HOSTILE = '<script>document.title="run"</script><img src="missing.png">{{ 7 * 7 }}'
QUIET = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage"
)


@pytest.fixture(scope="module")
def browser():
    programs = [shutil.which(each) for each in ("chromium", "chromedriver")]
    if not all(programs):
        pytest.skip("no Chromium: “python packaging/run.py browser” installs Debian's")
    options = webdriver.ChromeOptions()
    options.binary_location = programs[0]
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (*QUIET.split(), *["--no-sandbox"] * is_root):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(programs[1])) as opened:
        size = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": False}
        opened.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        yield opened


def sheets():
    hostile = replace(
        document("ronark"), name="W" * 300, notes=HOSTILE, gear=(Item(name=HOSTILE + "x" * 200),)
    )
    kept = map(api.load, sorted(DATA.glob("format-2/*.json")))
    return [each for each in (hostile, *example_documents(), *kept) if outline_of(each)]


def visit(browser, path, *, scripts=True, scheme="light"):
    """Gives the addresses that the page asked for."""
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
    media = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": media})
    browser.get("about:blank")
    browser.get_log("performance")
    browser.get(path.as_uri())
    events = (json.loads(each["message"])["message"] for each in browser.get_log("performance"))
    sent = (each["params"] for each in events if each["method"] == "Network.requestWillBeSent")
    return {each["request"]["url"] for each in sent if each["documentURL"] == path.as_uri()}


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_page_reads_whole_fits_the_phone_and_asks_for_nothing(browser, tmp_path, scheme, scripts):
    api.save_for_phone(sheets(), path := tmp_path / "party.html")
    asked = visit(browser, path, scripts=scripts, scheme=scheme)
    assert {each for each in asked if not each.startswith("data:")} == {path.as_uri()}
    assert HOSTILE in browser.find_element(By.TAG_NAME, "article").text

    spell = browser.find_element(By.XPATH, "//details[summary/b='Fire Ball']")
    assert "Always hits" not in spell.text
    spell.find_element(By.TAG_NAME, "summary").click()
    assert "Always hits" in spell.text

    browser.execute_script("for (const each of document.querySelectorAll('details')) each.open = 1")
    root = browser.find_element(By.TAG_NAME, "html")
    assert root.get_property("scrollWidth") <= root.get_property("clientWidth") <= 360
    paper = browser.find_element(By.TAG_NAME, "body").value_of_css_property("background-color")
    assert (int(paper[5:].partition(",")[0]) < 100) == (scheme == "dark")


def test_a_tick_survives_a_reload_until_the_sheet_changes(browser, tmp_path):
    def ticks():
        boxes = browser.find_elements(By.XPATH, "//fieldset[legend='Wounds lost']/input")
        return boxes, [each.is_selected() for each in boxes[:3]]

    hero = replace(document("ronark"), wounds_lost=1)
    api.save_for_phone([hero], path := tmp_path / "hero.html")
    visit(browser, path)
    ticks()[0][1].click()
    assert ticks()[1] == [True, True, False]
    browser.refresh()
    assert ticks()[1] == [True, True, False]
    api.save_for_phone([replace(hero, wounds_lost=0)], path)
    visit(browser, path)
    assert ticks()[1] == [False, False, False]


def test_the_command_writes_a_small_page_and_refuses_other_kinds(cli, tmp_path):
    out = tmp_path / "out.html"
    for name in ("ronark", "axel", "legion"):
        assert cli("html", DATA / f"{name}.json", "-o", out, "--json").json == {
            "file": str(out),
            "warnings": [],
        }
        assert out.stat().st_size < 100_000
    assert "Only sheets and lists" in cli("html", DATA / "event.json", "-o", out).err
