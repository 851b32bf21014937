"""An owner chooses what strangers may know of one Golem."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from apps.golems.models import Golem
from apps.market import clock
from apps.portal.pages.access import golem_page, owner_only
from apps.world import lethe

ABOUT_DREAMS = (
    "Their journals and causal links, and its reasons for a rating or a burn. These tell what it"
    " believes and how its trades went. A token minted while this is on holds the journal, the"
    " links and the sound of its latest trades for good."
)


def _switch(label: str, help_text: str) -> forms.BooleanField:
    return forms.BooleanField(required=False, label=label, help_text=help_text)


class PrivacyForm(forms.Form):
    shares_last_words = _switch("Its last words", "On its memorial, once it has died.")
    shares_dreams = _switch("Its dreams", ABOUT_DREAMS)
    shares_nav = _switch("Its worth", "Its NAV in dollars, and its trading return.")
    shares_leaderboards = _switch(
        "Enter the leaderboards",
        "From the Friday after its third day. They show its returns, and its purse's band.",
    )
    shares_lethe = _switch(
        "Publish to Lethe",
        "Beliefs that it trusts surface there one to six hours late, with no name. Never a"
        " heuristic. What has surfaced stays.",
    )
    hidden = _switch(
        "Hide it altogether",
        "It leaves the sea, the totals, the gallery and the graveyard, and to strangers its pages"
        " do not exist. This overrules every choice above.",
    )
    everyone = _switch("Do the same for all my Golems, living and dead", "")


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def privacy(request: HttpRequest, golem: Golem) -> HttpResponse:
    posted = request.method == "POST"
    form = PrivacyForm(request.POST) if posted else PrivacyForm(initial=Golem.handed_down(golem))
    if not form.is_valid():
        disclosed = golem.tokens.minted().filter(occasion="dream", is_disclosed=True).count()
        return golem_page(request, golem, "world/privacy.html", form=form, disclosed=disclosed)
    choices = dict(form.cleaned_data)
    golems = Golem.objects.filter(owner_id=golem.owner_id)
    if not choices.pop("everyone"):
        golems = golems.filter(pk=golem.pk)
    with transaction.atomic():
        golems.update(**choices)
        if choices["hidden"] or not choices["shares_lethe"]:
            lethe.withdraw(golems, clock.now())
    messages.success(request, "Saved. It holds from now, on every page.")
    return redirect("privacy", golem.pk)
