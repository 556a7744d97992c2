"""The fixed menu. Each module here that has `INTENTS` adds them."""

from importlib import import_module
from pkgutil import iter_modules

from intents.declaration import Intent
from intents.scan.lexicon import Lexicon

MENU: dict[str, Intent] = {
    intent.name: intent
    for module in iter_modules(__path__)
    for intent in getattr(import_module(f"{__name__}.{module.name}"), "INTENTS", ())
}
LEXICON = Lexicon(MENU.values())
