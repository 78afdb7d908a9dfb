"""A piece of a build that can be cached, and run in another process."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from generator.aids.downloads import Download
from generator.model.problems import Problem

JobCall = tuple[Callable[..., Any], tuple[Any, ...]]


class Rendered(Struct, frozen=True):
    files: dict[str, bytes]
    missing: str = ""  # Characters that no font has.
    warnings: tuple[str, ...] = ()  # What the layout engine could not use.
    problems: tuple[Problem, ...] = ()  # Warnings that have a place in the source.
    notes: tuple[str, ...] = ()  # Choices that were made for the user, to be said after the build.


class Job(Struct, frozen=True):
    name: str
    aid: str
    function: Callable[..., Rendered]
    arguments: tuple[Any, ...]  # With the parts, the code and the templates, these decide every byte of the result.
    downloads: tuple[Download, ...] = ()
    parts: tuple[JobCall, ...] = ()  # Work that can run side by side first. Its results follow `arguments`.
