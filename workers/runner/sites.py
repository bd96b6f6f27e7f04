from wayline.service.core.monitors.model import Spec
from wayline.workers.browser.contexts import Site


def site_of(spec: Spec) -> Site:
    viewport = spec.browser.viewport
    return Site(spec.browser.start_url, spec.browser.allow_hosts, (viewport.width, viewport.height))
