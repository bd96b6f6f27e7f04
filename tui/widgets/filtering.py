"""The filters of a split view: the text that `/` takes, and the facets that `F` offers. The service applies both."""

from collections.abc import Mapping
from typing import Generic, TypeVar, cast

from textual.widgets import Input
from typing_extensions import TypedDict

from wayline.tui.widgets.two_panes import TwoPanes

Filter = TypeVar("Filter", bound=Mapping[str, object])
"""A TypedDict of the optional variables that narrow a view's listing. A facet sets one of them."""


class NoFilter(TypedDict):
    """The filter of a view that has no facets."""


class FilteredPanes(TwoPanes, Generic[Filter]):
    DEFAULT_CSS = "FilteredPanes .filter, FilteredPanes .filter:focus { padding-left: 1; }"

    def __init__(self) -> None:
        super().__init__()
        self.search = ""
        self.chosen: dict[str, Filter] = {}
        """The facets in force, by their labels."""
        self._input = Input(placeholder="Type to filter", compact=True, select_on_focus=False, classes="filter")

    async def facets(self) -> Mapping[str, Filter]:
        """The facets that `F` offers, by their labels."""
        return {}

    def restart(self) -> None:
        """Lists from the top, as after a change of filter."""
        raise NotImplementedError

    @property
    def has_facets(self) -> bool:
        return type(self).facets is not FilteredPanes.facets

    @property
    def filter(self) -> Filter:
        """The variables that the chosen facets set."""
        merged = {name: value for facet in self.chosen.values() for name, value in facet.items()}
        return cast(Filter, merged)  # every key of a filter is optional, so any union of filters is one

    @property
    def filtered(self) -> bool:
        return bool(self.search or self.chosen)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is self._input and event.value.strip() != self.search:
            self.search = event.value.strip()
            self.restart()

    def toggle_facet(self, label: str, facet: Filter) -> None:
        """Turns a facet off, or turns it on in place of any other that sets the same variable."""
        was_on = label in self.chosen
        self.chosen = {name: other for name, other in self.chosen.items() if other.keys() != facet.keys()}
        if not was_on:
            self.chosen[label] = facet
        self.restart()
        self.focus_list()

    def list_only(self, facets: Mapping[str, Filter]) -> None:
        """Puts these facets in place of every filter, for a link to a list."""
        self._set_filters("", facets)
        self.focus_list()

    def focus_filter(self) -> None:
        self.focus_list()
        self._input.display = True
        self.screen.set_focus(self._input)
        self.shell.show_keys()

    def back(self) -> bool:
        if self._in_preview:
            self.focus_list()
        elif self.search or self._input.has_focus:
            self._input.value = ""
            self.focus_list()
        elif self.chosen:
            self.chosen = {}
            self.restart()
        else:
            return False
        return True

    def _set_filters(self, search: str, facets: Mapping[str, Filter]) -> None:
        self.search = search
        self.chosen = dict(facets)
        self._input.value = search
        self.restart()
