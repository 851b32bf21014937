"""Settings as TOML."""

import json
import tomllib
from difflib import get_close_matches
from typing import Any, get_args

import tomli_w
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from apps.common.errors import Invalid, Refusal
from apps.golems.mind.protocol.config import Config
from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.language.rule import mistakes

MAX_CONFIG_CHARACTERS = 64_000
_MAX_QUOTED = 60


def parse_config(text: str) -> Config:
    """The settings in `text`, or a `Refusal` that names what is wrong with them."""
    if len(text) > MAX_CONFIG_CHARACTERS:
        raise Refusal(f"The settings are longer than {MAX_CONFIG_CHARACTERS:,} characters.")
    try:
        # By way of JSON, whose strict mode reads a list as a tuple but never "yes" as true.
        # With a last line end, a mistake in the last line is given its number too.
        written = tomllib.loads(text.removeprefix("\ufeff").rstrip() + "\n")
        document = json.dumps(_with_known_choices(written, Config), default=str)
    except ValueError as error:
        raise Refusal(f"The settings are not valid TOML: {error}.") from error
    except RecursionError as error:
        raise Refusal("The settings are nested too deeply.") from error
    return _validated(document)


def changed_config(config: Config, changes: dict[str, Any]) -> Config:
    """`changes` has some of the file's keys. They are checked as the file's are."""
    document = json.dumps(overlaid(config.model_dump(), _with_known_choices(changes, Config)))
    if len(document) > MAX_CONFIG_CHARACTERS:
        raise Invalid(f"The settings are longer than {MAX_CONFIG_CHARACTERS:,} characters.")
    return _validated(document)


def overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    tables = (key for key in over if all(isinstance(each.get(key), dict) for each in (under, over)))
    return under | over | {key: overlaid(under[key], over[key]) for key in tables}


def _validated(document: str) -> Config:
    try:
        return Config.model_validate_json(document, strict=True)
    except ValidationError as error:
        first, *rest = error.errors()
        more = f" ({len(rest)} more to fix.)" if rest else ""
        explained = (
            _explain_rule(first, error) if first["loc"][:1] == ("rules",) else _explain(first)
        )
        raise Invalid(explained + more) from error


def config_to_toml(config: Config) -> str:
    settings = config.model_dump(mode="json", exclude_none=True, exclude={"rules"})
    # Always as tables, so that one more can be added by copying the last.
    rules = (rule.model_dump(exclude_defaults=True) for rule in config.rules)
    return "\n[[rules]]\n".join(map(tomli_w.dumps, (settings, *rules)))


def _with_known_choices(value: Any, kind: Any) -> Any:
    """`value`, with each name of a choice in the letter case that its setting has."""
    if isinstance(value, dict) and (fields := getattr(kind, "model_fields", None)):
        return {
            key: _with_known_choices(each, fields[key].annotation) if key in fields else each
            for key, each in value.items()
        }
    if isinstance(value, list) and get_args(kind):
        return [_with_known_choices(each, get_args(kind)[0]) for each in value]
    if isinstance(value, str):
        return next((name for name in get_args(kind) if name == value.casefold()), value)
    return value


def _explain_rule(error: ErrorDetails, invalid: ValidationError) -> str:
    _, *place = error["loc"]
    if error["type"] in ("tuple_type", "model_type"):
        return "Write each rule as a table of its own, under [[rules]]."
    if not place:
        return error["msg"].removeprefix("Value error, ")
    number, field = int(place[0]) + 1, "".join(map(str, place[1:2]))
    if error["type"] == "extra_forbidden":
        guesses = get_close_matches(field.lower()[:_MAX_QUOTED], Rule.model_fields, n=1)
        hint = f"Did you mean {guesses[0]}?" if guesses else f"Use {', '.join(Rule.model_fields)}."
        return f"Rule {number} has an unknown setting {_quote(field)}. {hint}"
    mistake = mistakes(invalid)[0]
    mistake.field = field
    return f"Rule {number}{', ' if field else ': '}{mistake}"


def _explain(error: ErrorDetails) -> str:
    key = ".".join(part for part in error["loc"] if isinstance(part, str))
    known = dict(_keys(Config))
    if error["type"] == "json_invalid":
        return "The settings are nested too deeply."
    if error["type"] == "extra_forbidden":
        leaf = key.lower().rpartition(".")[2]
        guesses = [name for name in known if name.rpartition(".")[2] == leaf]
        guesses += get_close_matches(key.lower()[:_MAX_QUOTED], known, n=1, cutoff=0.8)
        hint = f" Did you mean {guesses[0]}?" if guesses else ""
        return f"Unknown setting {_quote(key)}.{hint}"
    given = f"{key} is {_quote(error['input'])}"
    if error["type"] in ("greater_than_equal", "less_than_equal"):
        least, most = known[key].metadata
        return f"{given}, but must be from {least.ge} to {most.le}."
    if error["type"] == "model_type":
        return f"{given}, but must be a table, written [{key}]."
    return f"{given}, but {error['msg'].removeprefix('Input ')}."


def _keys(model: type[BaseModel], prefix: str = "") -> list[tuple[str, Any]]:
    keys: list[tuple[str, Any]] = []
    for name, field in model.model_fields.items():
        keys.append((prefix + name, field))
        if isinstance(field.default, BaseModel):
            keys += _keys(type(field.default), f"{prefix}{name}.")
    return keys


def _quote(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _MAX_QUOTED else text[:_MAX_QUOTED] + "…"
