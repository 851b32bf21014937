"""The one optional question that follows a death."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from apps.engagement.metrics import farewells
from apps.golems.models import Golem
from apps.portal.pages.access import owner_only


class FarewellForm(forms.Form):
    score = forms.IntegerField(min_value=0, max_value=farewells.BEST)


@require_POST
@owner_only
def answer(request: HttpRequest, golem: Golem) -> HttpResponse:
    if golem.is_alive:
        return redirect(golem)
    form = FarewellForm(request.POST)
    if form.is_valid():
        farewells.record(golem, form.cleaned_data["score"])
        messages.success(request, "Thank you.")
    else:
        messages.error(request, f"Choose a number from 0 to {farewells.BEST}.")
    return redirect("memorial", golem.pk)
