"""An owner chooses what strangers may know of one Golem."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from apps.golems.models import Golem
from apps.portal.layout.access import owner_only
from apps.portal.layout.golem_pages import golem_page
from apps.portal.privacy.forms import PrivacyForm
from apps.world import privacy


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    posted = request.method == "POST"
    form = PrivacyForm(request.POST) if posted else PrivacyForm(initial=Golem.handed_down(golem))
    if not form.is_valid():
        disclosed = golem.tokens.minted().filter(occasion="dream", is_disclosed=True).count()
        return golem_page(request, golem, "privacy/index.html", form=form, disclosed=disclosed)
    privacy.choose(golem, **form.cleaned_data)
    messages.success(request, "Saved. It holds from now, on every page.")
    return redirect("privacy:index", golem.pk)
