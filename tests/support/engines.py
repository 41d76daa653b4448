"""Firefox and WebKit, driven by Selenium. Playwright can drive only its own builds of them."""

import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common import JavascriptException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.common.proxy import Proxy

from games.rules import DECK, FREECELL
from tests.support.programs import eventually, require
from tests.support.table import IN_GAME_MENU, boxes, grip, middle, read_board

_KEYS = {
    "ArrowDown": Keys.DOWN,
    "ArrowLeft": Keys.LEFT,
    "End": Keys.END,
    "Escape": Keys.ESCAPE,
    "Home": Keys.HOME,
}
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
}
# WebKit's driver cannot report a page's errors, so each page has to run this first.
RECORD_ERRORS = """{
    const record = (text) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${text}\\n`);
    // A file that is still loading when its page is left counts as an error too: a style sheet in
    // WebKit, and in Firefox a script of a page that starts its game at once.
    const leavesAtOnce = () => document.querySelector("form[data-start-at-once]");
    addEventListener("error", ({ message, target }) => {
        // This only says that a resize is handled in the next frame.
        if (message?.startsWith("ResizeObserver loop")) return;
        if (message) record(message);
        else if (target.localName !== "link" && !leavesAtOnce()) record(target.outerHTML);
    }, true);
    addEventListener("unhandledrejection", ({ reason }) => record(reason));
    addEventListener("securitypolicyviolation", ({ blockedURI }) => record(`CSP: ${blockedURI}`));
}"""


class Window:
    """What a person does in a browser's one window."""

    def __init__(self, driver):
        self.driver = driver

    def goto(self, url):
        self.driver.get(url)

    def reload(self):
        """Firefox's driver would force its reload past the service worker."""
        self.evaluate("() => { window.isOld = true; setTimeout(() => location.reload()) }")

        def is_loaded():
            with suppress(JavascriptException):
                return self.evaluate("() => !window.isOld && document.readyState === 'complete'")

        eventually(is_loaded)

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def shown(self, selector):
        """Waits for a visible element."""
        first_shown = """(selector) => [...document.querySelectorAll(selector)]
            .find((element) => element.checkVisibility())"""
        return eventually(lambda: self.evaluate(first_shown, selector))

    def wait_for_text(self, selector, text):
        read = "(selector) => document.querySelector(selector)?.textContent ?? ''"
        eventually(lambda: text in self.evaluate(read, selector))

    def click(self, selector):
        self.shown(selector).click()

    def press(self, name):
        if name in IN_GAME_MENU:
            self.press("Game")
        button = f"//button[normalize-space()='{name}' or @aria-label='{name}']"

        def usable():
            found = self.driver.find_elements(By.XPATH, button)
            return next((one for one in found if one.is_displayed() and one.is_enabled()), None)

        eventually(usable).click()

    def type(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*(_KEYS.get(k, k) for k in keys)).perform()

    def drag(self, *moves):
        for move in moves:
            actions = ActionBuilder(self.driver, duration=0)
            mouse = actions.pointer_action
            mouse.move_to_location(*grip(self, move.card)).pointer_down()
            mouse.move_to_location(*middle(self, move.to)).pointer_up()
            actions.perform()

    def board(self, table="#table", variant=FREECELL):
        eventually(lambda: len(boxes(self, f"{table} [data-card]")) == len(DECK))
        return read_board(self, table, variant)

    def new_errors(self):
        errors = self.evaluate("() => sessionStorage.errors ?? ''")
        if errors:
            self.evaluate("() => sessionStorage.removeItem('errors')")
        return errors.splitlines()


@contextmanager
def open_window(engine, folder):
    """The browser has an empty home folder, and reaches nothing but this machine."""
    log = folder / "browser.log"
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
    with ExitStack() as stack:
        start = {"firefox": _firefox, "webkit": _webkit}[engine]
        environment["DISPLAY"] = stack.enter_context(_virtual_screen())
        # A port that is bound but does not listen refuses whatever the browser sends to its proxy.
        dead_end = stack.enter_context(socket.socket())
        dead_end.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{dead_end.getsockname()[1]}"
        proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
        driver = stack.enter_context(start(proxy, env=environment, log_output=str(log)))
        yield Window(driver)


# Selenium is given each driver's path, and so never runs its manager, which downloads drivers and
# sends statistics.


def _firefox(proxy, **service):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.proxy = require("firefox-esr"), proxy
    options.add_argument("--width=1280")
    options.add_argument("--height=900")
    for name, value in _FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(require("geckodriver"), **service))


def _webkit(proxy, **service):
    driver = require("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = require("MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-4.*"))
    options.proxy = proxy
    options.add_argument("--automation")
    options.add_argument("--enable-write-console-messages-to-stdout=true")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, **service))


@contextmanager
def _virtual_screen():
    command = [require("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()
