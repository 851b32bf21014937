"""Form fields that take what people really type and upload."""

import json
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

import tomli_w
from charset_normalizer import from_bytes
from django import forms

from apps.chain.amounts import WEI_PER_ETH, exact_eth
from apps.common.amounts import Amount, read_amount
from apps.common.errors import Refusal
from apps.golems.mind import Config
from apps.golems.mind.protocol.config_file import MAX_CONFIG_CHARACTERS, parse_config
from apps.market import history


class Choices(forms.RadioSelect):
    template_name = "layout/choices.html"


class DollarsField(forms.DecimalField):
    """Takes $1,000 and 12,50 as well as 50."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        super().__init__(decimal_places=2, **options)

    def to_python(self, value: Any) -> Any:
        amount = _typed_amount(str(value), "dollars")
        if amount is None:
            return super().to_python(value)
        if amount.unit not in ("", "dollars"):
            raise forms.ValidationError("Write it in dollars.")
        cents = round(amount.value, 2) if amount.value < 10**18 else None
        return cents if cents == amount.value else amount.value


class EtherField(forms.Field):
    """Wei, exactly, from 0.01, 0,01 or 0.01 ETH. $5 is turned into ether at the world's price."""

    widget = forms.TextInput(attrs={"autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        super().__init__(help_text="In ETH, as 0.001, or in dollars, as $2.50.", **options)

    def to_python(self, value: Any) -> int | None:
        text = (value or "").strip()
        if not text:
            return None
        amount = _typed_amount(text, "ether")
        if amount and amount.unit == "dollars" and (candle := history.latest()):
            dollars = DollarsField(min_value=Decimal("0.01"), max_value=10**9).clean(text)
            return int(Decimal(f"{float(dollars) / candle.close:.4g}") * WEI_PER_ETH)
        if amount and amount.unit in ("", "ether") and amount.value < 10**10:
            wei = Fraction(amount.value) * WEI_PER_ETH
            if wei.denominator == 1:
                return int(wei)
        raise forms.ValidationError("Write an amount such as 0.001, with 18 decimals at most.")


def _typed_amount(text: str, assumed: str) -> Amount | None:
    try:
        return read_amount(text, assumed=assumed)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from refusal


def typed_eth(wei: int) -> str:
    """As an `EtherField` takes it."""
    return exact_eth(wei).removesuffix(" ETH").replace(",", "")


class ConfigFileField(forms.FileField):
    widget = forms.FileInput(attrs={"accept": ".toml,.txt"})

    def clean(self, data: Any, initial: Any = None) -> Config | None:
        upload = super().clean(data, initial)
        if not upload:
            return None
        if upload.size > 4 * MAX_CONFIG_CHARACTERS:
            raise forms.ValidationError(f"{upload.name} is too large to be a Golem's settings.")
        upload.seek(0)
        text = from_bytes(upload.read()).best()
        if text is None:
            raise forms.ValidationError(f"{upload.name} is not a text file.")
        return config_from(str(text))


class KeptFileInput(forms.FileInput):
    """A browser empties a file field with each page, so settings read before are offered again."""

    template_name = "layout/settings_file.html"

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return files.get(name) or data.get(f"{name}_kept")

    def get_context(self, name: str, value: Config | None, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, None, attrs)
        if value:
            stated = value.model_dump(mode="json", exclude_unset=True, exclude_none=True)
            context |= {"kept": tomli_w.dumps(stated), "summary": ", ".join(_lines(stated))}
        return context


def _lines(table: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _lines(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key} = {json.dumps(value)}"


class KeptConfigFileField(ConfigFileField):
    widget = KeptFileInput(attrs={"accept": ".toml,.txt"})

    def clean(self, data: Any, initial: Any = None) -> Config | None:
        return config_from(data) if isinstance(data, str) else super().clean(data)

    def bound_data(self, data: Any, initial: Any) -> Config | None:
        try:
            return self.clean(data)
        except forms.ValidationError:
            return None


def config_from(text: str) -> Config:
    try:
        return parse_config(text)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from refusal
