"""A Golem's settings as a TOML file, or as fields generated from their own descriptions."""

from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from django import forms
from django.utils.html import format_html
from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from apps.golems.mind import Config
from apps.portal.golem_settings.labels import HEADINGS, LABELS
from apps.portal.layout.fields import ConfigFileField, config_from


class ConfigForm(forms.Form):
    """Fields are named by their TOML keys. Funding is left out: after birth, feeding adds money."""

    def __init__(self, config: Config, data: Any = None) -> None:
        super().__init__(data)
        self._settings = config.model_dump()
        for key, info, value in settings_of(config):
            self.fields[key] = field = _field(key, info, value)
            field.help_text = format_html("{} <code>{}</code>", field.help_text, key)

    def sections(self) -> Iterator[tuple[str, str, str | None, list[forms.BoundField]]]:
        for name, info in Config.model_fields.items():
            if fields := [field for field in self if field.name.startswith(f"{name}.")]:
                yield name, HEADINGS[name], info.description, fields

    def clean(self) -> dict[str, Any]:
        for key, value in self.cleaned_data.items():
            *tables, name = key.split(".")
            table = self._settings
            for each in tables:
                table = table[each]
            table[name] = value
        try:
            self.config = Config.model_validate(self._settings)
        except ValidationError as error:
            for fault in error.errors():
                key = ".".join(map(str, fault["loc"]))
                self.add_error(key if key in self.fields else None, fault["msg"])
        return self.cleaned_data


def settings_of(section: BaseModel, prefix: str = "") -> Iterator[tuple[str, FieldInfo, Any]]:
    for name, info in type(section).model_fields.items():
        value = getattr(section, name)
        if isinstance(value, BaseModel):
            yield from settings_of(value, f"{prefix}{name}.")
        elif prefix:
            yield prefix + name, info, value


def _field(key: str, info: FieldInfo, value: Any) -> forms.Field:
    common: dict[str, Any] = {
        "label": LABELS[key],
        "label_suffix": "",
        "help_text": info.description,
        "initial": value,
    }
    kind = info.annotation
    if kind is bool:
        return forms.BooleanField(required=False, **common)
    if get_origin(kind) is Literal:
        return forms.ChoiceField(choices=_choices(kind), **common)
    if get_origin(kind) is tuple:
        widget, choices = forms.CheckboxSelectMultiple, _choices(get_args(kind)[0])
        return forms.MultipleChoiceField(choices=choices, widget=widget, required=False, **common)
    least, most = info.metadata
    common["help_text"] += f" From {least.ge:,} to {most.le:,}."
    if key.endswith("_bps"):
        common["help_text"] += " 100 is 1%."
    number = forms.IntegerField if kind is int else forms.FloatField
    return number(min_value=least.ge, max_value=most.le, required=kind in (int, float), **common)


def _choices(literal: Any) -> list[tuple[str, str]]:
    return [(name, name) for name in get_args(literal)]


class TomlForm(forms.Form):
    toml = forms.CharField(
        label="golem.toml",
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 24, "spellcheck": "false"}),
        help_text="A key that is left out goes back to its default.",
    )
    file = ConfigFileField(required=False, label="Or upload one")

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.config = self.cleaned_data["file"] or config_from(self.cleaned_data["toml"])
        return self.cleaned_data
