"""Sources of entries outside QuickBooks. Each module in `providers` that has a `PROVIDER` adds one."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from app.sources import providers
from app.sources.provider import Provider, Reach, Section
from payload_builders.uploads import Upload

_MODULES = [import_module(f"{providers.__name__}.{module.name}") for module in iter_modules(providers.__path__)]
PROVIDERS: list[Provider] = sorted(
    (module.PROVIDER for module in _MODULES if hasattr(module, "PROVIDER")), key=lambda one: one.is_last_resort
)
SECTIONS: dict[str, Section] = {one.section.name: one.section for one in PROVIDERS if one.section}


def fetchers(reach: Reach) -> dict[str, Callable[..., Any]]:
    return {kind: partial(fetch, reach) for provider in PROVIDERS for kind, fetch in provider.facts.items()}


def words_for(upload: Upload) -> str | None:
    return next(filter(None, (provider.words_for(upload) for provider in PROVIDERS)), None)
