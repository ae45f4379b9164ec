"""What a person does on the page, and small files for them to bring."""

import json
import os
import re
import subprocess
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import expect

from tests.heavy.browser.paper import Printed

SAMPLES = Path(__file__).parents[3] / "docs/samples"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
# Read day first, both lines are in March; read month first, they are in January and February.
AMBIGUOUS = b"Date,Description,Amount\n01/03/2024,Pay,1000.00\n02/03/2024,Shop,-250.00\n"
DAY_FIRST = "Read 01/03/2024 as 1 March"

_DROP = """([name, base64]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
# A fold builds its content, which may hold more folds, when it hears that it has opened.
_UNFOLD_ALL = """async () => {
  for (let closed; (closed = [...document.querySelectorAll("main details:not([open])")]).length; ) {
    const heard = closed.map((fold) => new Promise((done) => fold.addEventListener("toggle", done)));
    for (const fold of closed) fold.open = true;
    await Promise.all(heard);
  }
}"""


class Visitor:
    def __init__(self, page, url):
        self.page, self.url, self.mishaps = page, url, []
        self.conclusion = page.locator(".conclusion")
        self.state = page.locator(".state")
        self.form = page.get_by_role("form", name="Inputs")
        self.notice = page.locator(".notice")
        self.requests = []
        page.on("pageerror", lambda error: self.mishaps.append(error.stack))
        page.on("console", self._heard)
        page.on("request", self._asked)

    def _heard(self, message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):  # as any refusal is
            self.mishaps.append(message.text)

    def _asked(self, request):
        self.requests.append(request)
        if not request.url.removeprefix("blob:").startswith(f"{self.url}/"):
            self.mishaps.append(request.url)

    def open(self, calculator):
        self.page.goto(f"{self.url}/#/{calculator}")
        expect(self.page.locator("h1")).to_be_visible()

    @property
    def posted(self):
        return [request for request in self.requests if request.method == "POST"][-1]

    @property
    def sent(self):
        """Return the inputs of the latest calculation."""
        return self.posted.post_data_json

    def go_to(self, title):
        self.press("All calculators")
        link = self.page.locator(".menu").get_by_role("link", name=title, exact=True)
        if not link.is_visible():
            self.page.locator(".menu summary").click()
        link.click()
        expect(self.page.locator("h1")).to_have_text(title)

    def enter(self, **typed):
        for label, text in typed.items():
            self.field(label.replace("_", " ")).fill(text)

    def field(self, label):
        return self.form.get_by_label(label, exact=True).locator("visible=true")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def unfold(self, text):
        self.page.locator("summary", has_text=text).locator("visible=true").first.click()

    def unfold_all(self):
        self.page.evaluate(_UNFOLD_ALL)

    def open_evidence(self):
        """Open the folds under the result, but none within them. They stay open for later results."""
        expect(self.page.locator(".evidence")).to_be_visible()
        closed = self.page.locator(".chapter:not([open]) > summary")
        closed.evaluate_all("(all) => all.forEach((summary) => summary.click())")

    def printed(self):
        self.drawn_charts()
        return Printed(self.page.pdf(format="A4"))

    def calculate(self):
        self.press("Calculate")
        self.settled()

    def apply(self, fix):
        """Press a fix by a part of its label."""
        self.page.locator(".answer").get_by_role("button", name=fix).first.click()
        self.settled()

    def settled(self):
        expect(self.page.locator(".answer.busy")).to_have_count(0)

    def try_sample(self, button):
        self.press(button)
        expect(self.state).to_have_text("Result for an invented sample")

    def tile(self, title):
        return self.page.locator(".tiles > div", has=self.page.get_by_text(title, exact=True)).locator("dd")

    def row(self, table, label):
        """Return the cells of a row."""
        return self.page.get_by_role("group", name=table, exact=True).get_by_role("row", name=label).get_by_role("cell")

    def choose_files(self, **contents):
        files = [{"name": name, "mimeType": "", "buffer": content} for name, content in contents.items()]
        self.page.locator(".dropzone input").set_input_files(files)
        self.settled()

    def drop(self, name, content):
        self.page.evaluate(_DROP, [name, b64encode(content).decode()])

    def copied(self, button):
        self.press(button)
        expect(self.page.locator(".said")).to_contain_text(f"Copied the {'link' if 'link' in button else 'command'}")
        return self.page.evaluate("navigator.clipboard.readText()")

    def drawn_charts(self):
        """Return each chart's values by series, as the library holds them once it has drawn."""
        for canvas in self.page.locator("canvas").all():
            expect(canvas).to_have_attribute("width", re.compile(r"\d+"))
        return self.page.locator("canvas").evaluate_all(
            "(all) => all.map((canvas) => Chart.getChart(canvas).data.datasets.map((series) => series.data))"
        )


def run_in_shell(command, folder, **environment):
    done = subprocess.run(["sh", "-c", command], cwd=folder, env=os.environ | environment, capture_output=True)
    return json.loads(done.stdout)


def bank_file(lines):
    rows = (f"{day},{payee},{amount}.00" for day, payee, amount in lines)
    return "\n".join(["Date,Description,Amount", *rows]).encode()


def register(category="Rent"):
    """Return a YNAB export of two months: 4,000 of income, 2,000 spent, 600 moved to an account of unknown kind."""
    rows = ["Account,Flag,Date,Payee,Category Group/Category,Category Group,Category,Memo,Outflow,Inflow,Cleared"]
    for month in ("01", "02"):
        rows += [
            f"Checking,,{month}/01/2024,Work,Inflow: Ready to Assign,Inflow,Ready to Assign,,$0.00,$2000.00,Cleared",
            f"Checking,,{month}/15/2024,Landlord,Home: {category},Home,{category},,$1000.00,$0.00,Cleared",
            f"Checking,,{month}/28/2024,Transfer : Pot,Future: Pot,Future,Pot,,$300.00,$0.00,Cleared",
            f"Pot,,{month}/28/2024,Transfer : Checking,,,,,$0.00,$300.00,Cleared",
        ]
    return "\r\n".join(rows).encode()
