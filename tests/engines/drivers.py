"""Starts WebKit and Firefox through Selenium. Each comes with its name for the tests' server."""

import os
import shutil
from pathlib import Path

from selenium import webdriver

os.environ.update(
    SE_OFFLINE="true", SE_AVOID_STATS="true"
)  # or Selenium would fetch drivers and report its use


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(options=options, service=service), "127.0.0.1"


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = os.environ.get("MONKEY_FIREFOX") or shutil.which("firefox")
    options.add_argument("-headless")
    # A name for loopback that is not trusted as 127.0.0.1 is, so the page gets only what plain HTTP gets.
    options.set_preference("network.dns.localDomains", "club.test")
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    return webdriver.Firefox(options=options, service=service), "club.test"
