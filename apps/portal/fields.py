"""Form fields that take what people really type and upload."""

from decimal import Decimal
from typing import Any

from charset_normalizer import from_bytes
from django import forms

from apps.common.errors import Refusal
from apps.golems.mind import Config, parse_config
from apps.golems.mind.config_file import MAX_CONFIG_CHARACTERS
from apps.market.files.numbers import parse_number


class DollarsField(forms.DecimalField):
    """Takes $1,000 and 12,50 as well as 50."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        super().__init__(decimal_places=2, **options)

    def to_python(self, value: Any) -> Any:
        for decimal_mark in ".,":
            if (number := parse_number(str(value), decimal_mark)) is not None:
                return Decimal(str(number))
        return super().to_python(value)


class ConfigFileField(forms.FileField):
    widget = forms.FileInput(attrs={"accept": ".toml,.txt"})

    def clean(self, data: Any, initial: Any = None) -> Config | None:
        upload = super().clean(data, initial)
        if not upload:
            return None
        if upload.size > 4 * MAX_CONFIG_CHARACTERS:
            raise forms.ValidationError(f"{upload.name} is too large to be a Golem's settings.")
        text = from_bytes(upload.read()).best()
        if text is None:
            raise forms.ValidationError(f"{upload.name} is not a text file.")
        return config_from(str(text))


def config_from(text: str) -> Config:
    try:
        return parse_config(text)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from refusal
