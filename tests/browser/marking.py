"""Starting `dtcourse teach mark`, and working its page as a marker would."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving(root, *options, lesson="02"):
    """The process, and the address that it prints."""
    command = [sys.executable, "-m", "dtcourse", "teach", "mark", lesson, "--no-launch", *options]
    server = subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, encoding="utf-8")
    try:
        found = filter(None, (re.search(r"http://\S+", line) for line in server.stdout))
        yield server, next(found)[0]
    finally:
        server.terminate()
        server.communicate(timeout=120)


class Marker:
    """One tab. `errors` has whatever its script or its content policy complains of."""

    def __init__(self, context, address):
        self.page, self.errors = context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda x: "Policy" in x.text and self.errors.append(x.text))
        self.page.goto(address)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def text(self, part):
        return self.page.locator(f"#{part}").inner_text().strip()

    def wait_for(self, part, words):
        self.page.locator(f"#{part}", has_text=words).wait_for()

    def saved(self):
        self.wait_for("saving", "All saved")

    def go_to(self, words):
        """By the arrow keys, to the answer that holds these words."""
        n = int(self.text("position").split()[-1])
        for key in ["ArrowLeft"] * n + ["ArrowRight"] * n:
            if words in self.text("answer"):
                return
            self.press(key)
        raise AssertionError(f"No answer says {words}.")

    def send_back(self, folder):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Save marks").click()
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path
