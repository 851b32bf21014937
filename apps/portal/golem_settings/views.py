"""A Golem's settings, as a form or as its TOML file."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from apps.common.errors import Refusal
from apps.golems import care
from apps.golems.mind.protocol.config_file import config_to_toml
from apps.golems.models import Golem
from apps.portal.golem_settings.forms import ConfigForm, TomlForm
from apps.portal.layout.access import owner_only
from apps.portal.layout.golem_pages import golem_page


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    current = care.latest_config(golem)
    form, toml_form = ConfigForm(current), TomlForm(initial={"toml": config_to_toml(current)})
    if request.method == "POST":
        sent: ConfigForm | TomlForm
        if "toml" in request.POST or request.FILES:
            sent = toml_form = TomlForm(request.POST, request.FILES)
        else:
            sent = form = ConfigForm(current, request.POST)
        if sent.is_valid():
            try:
                care.reconfigure(golem, sent.config)
            except Refusal as refusal:
                sent.add_error(None, str(refusal))
            else:
                messages.success(request, f"{golem} takes these up at its next heartbeat.")
                return redirect("golem_settings:index", golem.pk)
    return golem_page(request, golem, "golem_settings/index.html", form=form, toml_form=toml_form)


@require_safe
@owner_only
def config_file(request: HttpRequest, golem: Golem) -> HttpResponse:
    return HttpResponse(
        config_to_toml(care.latest_config(golem)),
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="golem.toml"'},
    )
