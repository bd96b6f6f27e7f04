"""Turns a monitor's browser settings into the site that a session visits."""

from wayline.service.core.monitors.emulation import Emulation
from wayline.service.core.monitors.model import BrowserSettings
from wayline.workers.browser.contexts import Site


def site_at(browser: BrowserSettings) -> Site:
    viewport = (browser.viewport.width, browser.viewport.height)
    emulation = Emulation(locale=browser.locale, timezone=browser.timezone, phone=browser.phone)
    return Site(browser.start_url, browser.allow_hosts, viewport, emulation=emulation)
