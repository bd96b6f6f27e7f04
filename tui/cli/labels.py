"""TEMPORARY"""

from wayline.tui.labels import read_labels, show_labels

__all__ = ["read_labels", "show_labels"]
