"""Shows, tries and saves a company's settings for a source. They are stored encrypted, and secrets never come back."""

from dataclasses import asdict, replace

from app import exact_json
from app.problems import NotFound, Problem
from app.sources import SECTIONS
from app.sources.provider import Field, Reach, Section, Settings
from app.store import activity, sources
from app.store.activity import Actor
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record


def section_named(name: str) -> Section:
    if name not in SECTIONS:
        raise NotFound(f"There is no such source. They are: {', '.join(SECTIONS)}.")
    return SECTIONS[name]


def section_json(reach: Reach, section: Section) -> Record:
    saved = _saved(reach, section)
    fields = section.fields(replace(reach, unsaved={section.name: saved}))
    return {
        "name": section.name,
        "title": section.title,
        "about": section.about,
        "is_connected": bool(saved),
        "fields": [_field_json(field, saved) for field in fields],
    }


def connect(reach: Reach, section: Section, typed: Settings, actor: Actor) -> str:
    """Saves only settings that work, and says what was found with them. A secret left empty stays as it was."""
    saved, given = _saved(reach, section), {name: value.strip() for name, value in typed.items()}
    secrets = {one.name for one in section.fields(replace(reach, unsaved={section.name: {}})) if one.kind == "secret"}
    given |= {name: saved[name] for name in secrets & saved.keys() if not given.get(name)}
    fields = section.fields(replace(reach, unsaved={section.name: given}))
    settings = {field.name: _checked(field, given.get(field.name, field.suggested)) for field in fields}
    try:
        found = section.check(replace(reach, unsaved={section.name: settings}))
    except Refuse as refusal:
        raise Problem(f"Not saved. {refusal}") from None
    _save(reach, section, settings, actor)
    return found


def disconnect(reach: Reach, section: Section, actor: Actor) -> None:
    with reach.database.writing() as db:
        sources.forget(db, reach.company_id, section.name)
        activity.record(db, reach.company_id, "settings", actor, f"Disconnected {section.title}.")


def connect_practice_sources(reach: Reach, company: Record, actor: Actor) -> None:
    """Leaves alone a source that has been set up already."""
    for section in SECTIONS.values():
        if not _saved(reach, section) and (settings := section.demo(reach, company)):
            _save(reach, section, settings, actor)


def _saved(reach: Reach, section: Section) -> Settings:
    """Settings that can't be decrypted are as good as none: they must be entered again."""
    try:
        return reach.settings(section.name) or {}
    except Refuse:
        return {}


def _save(reach: Reach, section: Section, settings: Settings, actor: Actor) -> None:
    sealed = reach.surroundings.seal.encrypt(exact_json.dumps(dict(settings)).encode()).decode()
    with reach.database.writing() as db:
        sources.save(db, reach.company_id, section.name, sealed)
        activity.record(db, reach.company_id, "settings", actor, f"Saved the settings for {section.title}.")


def _checked(field: Field, value: str) -> str:
    if field.required and not value:
        raise Problem(f"Not saved. Fill in “{field.label}”.")
    if field.kind == "choice" and value and value not in dict(field.options):
        raise Problem(f"Not saved. Pick “{field.label}” from its list.")
    return value


def _field_json(field: Field, saved: Settings) -> Record:
    value = "" if field.kind == "secret" else saved.get(field.name, field.suggested)
    return asdict(field) | {"value": value, "is_saved": bool(saved.get(field.name))}
