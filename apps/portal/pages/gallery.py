"""Tokens, on the wall and one by one. All of it is public, as it is on the chain."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from apps.chain.models import Chain, Deployment
from apps.golems.mind.terms import EMOTIONS, PHASES
from apps.golems.models import Golem
from apps.nfts.models import Token
from apps.portal.pages.access import page_of

OCCASIONS = ("birth", "achievement", "pressed", "death")


def _any_of(names: tuple[str, ...], label: str) -> forms.ChoiceField:
    choices = [("", "Any"), *((name, name.title()) for name in names)]
    return forms.ChoiceField(choices=choices, required=False, label=label)


class GalleryFilter(forms.Form):
    occasion = _any_of(OCCASIONS, "Kind")
    emotion = _any_of(EMOTIONS, "Emotion")
    phase = _any_of(PHASES, "Phase")
    golem = forms.ModelChoiceField(
        Golem.objects.only("name"), required=False, widget=forms.HiddenInput
    )


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    form = GalleryFilter(request.GET)
    form.is_valid()  # a filter that makes no sense is left out, and the form says which
    chosen = {name: value for name, value in form.cleaned_data.items() if value}
    tokens = Token.objects.minted().filter(**chosen).select_related("golem").defer("golem__rack")
    context = {"form": form, "chosen": chosen, "page": page_of(request, tokens.order_by("-pk"), 24)}
    return render(request, "tokens/gallery.html", context)


@require_safe
def token(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens = Token.objects.minted().select_related("golem__wallet", "transaction", "intent")
    found = get_object_or_404(tokens, pk=token_id)
    context = {
        "token": found,
        "holding": found.holding,
        "state": found.intent.payload["moment"]["cortical_state"],
        "chain": Chain.current(),
        "series": Deployment.objects.get(name="Series"),
        "origin": request.build_absolute_uri("/").rstrip("/"),
    }
    return render(request, "tokens/token.html", context)
