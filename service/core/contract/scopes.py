"""Definitions that are limited to some scenarios: by playwright-bdd's tags, or Reqnroll's scopes."""

from collections.abc import Iterable, Iterator

from wayline.service.core.contract.contexts import Context, selects
from wayline.service.core.contract.definitions.model import UNKNOWN, Definition, Scope
from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.contract.tags import path_tags


def in_scope(definitions: list[Definition], context: Context) -> list[Definition]:
    """Of the definitions whose limits the scenario is within, those with the most limits."""
    fits = {definition: _fit(definition, context) for definition in definitions}
    best = max([0, *fits.values()])
    return [definition for definition, fit in fits.items() if fit == best]


def scope_faults(definitions: Iterable[Definition]) -> Iterator[Fault]:
    for definition in definitions:
        if definition.tags:
            import cucumber_tag_expressions

            try:
                cucumber_tag_expressions.parse(definition.tags)
            except cucumber_tag_expressions.TagExpressionError as error:
                cause = f"has tags that are no tag expression: {str(error).splitlines()[0]}"
                yield definition.fault(Code.UNREADABLE_DEFINITION, cause)


def _fit(definition: Definition, context: Context) -> int:
    """How many of the definition's limits the scenario meets, or -1 if it is outside them."""
    if definition.tags:
        return 1 if selects(definition.tags, (*context.pickle.tags, *path_tags(context.pickle.path))) else -1
    return max((_scope_fit(scope, context) for scope in definition.scopes), default=0)


def _scope_fit(scope: Scope, context: Context) -> int:
    limits = [
        (scope.tag, [tag.removeprefix("@") for tag in context.pickle.tags]),
        (scope.feature.casefold(), [context.feature_name.casefold()]),
        (scope.scenario.casefold(), [context.pickle.scenario.name.casefold()]),
    ]
    met = [limit in values for limit, values in limits if limit and UNKNOWN not in limit]
    return len(met) if all(met) else -1
