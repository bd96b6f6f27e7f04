"""Turns a monitor's browser settings into the site that a session visits."""

from wayline.service.core.monitors.model import BrowserSettings
from wayline.workers.browser.contexts import Site


def site_at(browser: BrowserSettings) -> Site:
    return Site(browser.start_url, browser.allow_hosts, (browser.viewport.width, browser.viewport.height))
