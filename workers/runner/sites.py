from wayline.service.core.monitors.model import BrowserSettings, Spec
from wayline.workers.browser.contexts import Site


def site_of(spec: Spec) -> Site:
    return site_at(spec.browser)


def site_at(browser: BrowserSettings) -> Site:
    return Site(browser.start_url, browser.allow_hosts, (browser.viewport.width, browser.viewport.height))
