from django import forms
from django.http import HttpRequest

import bardo_synth
from apps.golems.models import Golem
from apps.nfts import artworks
from apps.nfts.models import Token

OFFERED = 60


class CompareForm(forms.Form):
    left = forms.ChoiceField(label="One")
    right = forms.ChoiceField(label="Another")
    rack = forms.ChoiceField(label="Through")

    def __init__(self, request: HttpRequest) -> None:
        golems, tokens = _on_offer(request)
        self.sources: dict[str, Golem | Token] = {**golems, **tokens}
        left = request.GET.get("left") or next(iter(self.sources), "")
        first = golem_of(self.sources[left]) if left in self.sources else None
        # Another Golem if there is one, or else another moment of the same.
        right = min(
            self.sources,
            key=lambda key: (golem_of(self.sources[key]) == first, key == left),
            default="",
        )
        defaults = {"left": left, "right": right, "rack": "ambient_default"}
        super().__init__(defaults | request.GET.dict())

        mine = [(key, str(golem)) for key, golem in golems.items()]
        minted = [
            (key, f"{artworks.artist_of(t, request.user)}: {t.public_title} (token {t.pk})")
            for key, t in tokens.items()
        ]
        presets = [(name, name.replace("_", " ").capitalize()) for name in bardo_synth.PRESET_NAMES]
        voices = [("Your Golems, now", mine), ("Tokens", minted)]
        offers = {
            "left": voices,
            "right": voices,
            "rack": [("Presets", presets), ("Your racks", [(k, f"{n}’s rack") for k, n in mine])],
        }
        for name, groups in offers.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [group for group in groups if group[1]]
            field.error_messages["invalid_choice"] = "that is not yours, and not public."


def _on_offer(request: HttpRequest) -> tuple[dict[str, Golem], dict[str, Token]]:
    """The asker's Golems and the newest tokens, with any older ones that the address names."""

    def named(kind: str) -> list[int]:
        asked = (value.removeprefix(f"{kind}-") for value in request.GET.dict().values())
        return [int(number) for number in asked if number.isdecimal() and len(number) < 19]

    golems = Golem.objects.with_vitals().order_by("-pk")
    golems = golems.filter(owner=request.user) if request.user.is_authenticated else golems.none()
    tokens = (
        *artworks.public_tokens()[:OFFERED],
        *artworks.minted_tokens().filter(pk__in=named("token")),
    )
    return (
        {f"golem-{g.pk}": g for g in (*golems[:OFFERED], *golems.filter(pk__in=named("golem")))},
        {f"token-{t.pk}": t for t in tokens},
    )


def golem_of(source: Golem | Token) -> Golem:
    return source.golem if isinstance(source, Token) else source
