"""Form fields that take what people really type and upload."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

from charset_normalizer import from_bytes
from django import forms

from apps.chain.amounts import WEI_PER_ETH, exact_eth
from apps.common.errors import Refusal
from apps.golems.mind import Config, parse_config
from apps.golems.mind.config_file import MAX_CONFIG_CHARACTERS
from apps.market import history
from apps.market.files.numbers import parse_number

_ETHER = re.compile(r"(?:Ξ|ETH)? ?(\d{0,10}(?:[.,]\d{0,18})?) ?(?:Ξ|ETH)?", re.IGNORECASE)
_EITHER_WAY = re.compile(r"[1-9]\d{0,2},\d{3}")


class Choices(forms.RadioSelect):
    template_name = "parts/choices.html"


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


class EtherField(forms.Field):
    """Wei, exactly, from 0.01, 0,01 or 0.01 ETH. $5 is turned into ether at the world's price."""

    widget = forms.TextInput(attrs={"autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        super().__init__(help_text="In ETH, as 0.001, or in dollars, as $2.50.", **options)

    def to_python(self, value: Any) -> int | None:
        text = (value or "").strip()
        if not text:
            return None
        if "$" in text and (candle := history.latest()):
            dollars = DollarsField(min_value=Decimal("0.01"), max_value=10**9).clean(text)
            return int(Decimal(f"{float(dollars) / candle.close:.4g}") * WEI_PER_ETH)
        number = found[1] if (found := _ETHER.fullmatch(text)) else ""
        if not number.strip(".,"):
            raise forms.ValidationError("Write an amount such as 0.001, with 18 decimals at most.")
        if _EITHER_WAY.fullmatch(number):
            point, whole = number.replace(",", "."), number.replace(",", "")
            raise forms.ValidationError(f"Write {point} or {whole}: {number} could be either.")
        return int(Fraction(number.replace(",", ".")) * WEI_PER_ETH)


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
        text = from_bytes(upload.read()).best()
        if text is None:
            raise forms.ValidationError(f"{upload.name} is not a text file.")
        return config_from(str(text))


def config_from(text: str) -> Config:
    try:
        return parse_config(text)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from refusal
