"""Runner labels as people type and read them: `zone=eu`."""

from collections.abc import Iterable, Mapping

from wayline.service.core.errors import BadInput


def read_labels(given: Iterable[str], option: str) -> dict[str, str]:
    labels = {}
    for text in given:
        key, equals, value = text.partition("=")
        if not (key and equals):
            raise BadInput(f"{option} is {text!r}, but it takes KEY=VALUE, such as zone=eu")
        labels[key] = value
    return labels


def show_labels(labels: Mapping[str, str]) -> str:
    return ",".join(f"{key}={value}" for key, value in sorted(labels.items()))
