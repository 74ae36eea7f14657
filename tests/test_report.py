import json
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

ODD = "a <i>&é"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_run_writes_a_page_with_its_scores_that_loads_nothing(original):
    folder, summary = original
    page = Page(folder / "report.html")
    assert f"R² is {summary['r2']:.3f} against {summary['r2_persistence']:.3f}" in page.text
    assert "More runs would" in page.text
    assert summary["cost"]["energy"] in page.text
    assert page.links
    assert all(link.startswith("data:") for link in page.links)


def test_a_study_of_failed_runs_gets_a_page_on_which_names_stay_text(cli):
    (cli.folder / "study.toml").write_text(f"""
        simulation = {{ command = ["sh", "-c", "echo '{ODD}' >&2; exit 1"], outputs.phi = "p.csv" }}
        parameters = {{ "{ODD}" = [1, 2, 3] }}
    """)
    cli("run", "study.toml", "-o", ODD, status=1)
    cli("report", ODD)
    page = Page(cli.folder / ODD / "report.html")
    assert "all 3 runs so far have failed" in page.text
    assert f"Study {ODD}" in page.text
    assert f"The solver said:\n{ODD}" in page.text
    assert "i" not in page.tags


PROBE = """<script>
  const slider = document.querySelector("input");
  const seen = [0, slider.max].map((position) => {
    slider.value = position;
    slider.dispatchEvent(new Event("input"));
    return [...document.querySelectorAll(".item:not([hidden]) p")].map((p) => p.textContent);
  });
  document.body.style.width = "328px";  // a small phone, less the page's margins
  document.title = JSON.stringify({ seen, overflow: document.body.scrollWidth - 360 });
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_in_a_browser_the_sliders_work_and_the_page_fits_a_phone(study):
    page = study / "probed.html"
    page.write_text((study / "report.html").read_text() + PROBE)
    # Offline: no name resolves, and Chromium's own services are off.
    options = ["--headless", "--no-sandbox", "--disable-background-networking"]
    options += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={study / 'profile'}"]
    shown = subprocess.check_output(
        ["chromium", *options, "--dump-dom", page], text=True, timeout=300
    )
    probed = json.loads(re.search("<title>(.*)</title>", shown)[1])
    entries = json.loads((study / "study.json").read_text())["entries"]
    tests = sorted(
        (entry["point"]["tau"], entry["name"]) for entry in entries if entry["kind"] == "test"
    )
    assert probed["seen"] == [[f"Run {tests[0][1]}"], [f"Run {tests[-1][1]}"]]
    assert probed["overflow"] <= 0
