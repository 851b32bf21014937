"""A Golem's settings, as a form or as its TOML file."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from apps.common.errors import Refusal
from apps.golems import inbox, outcomes
from apps.golems.mind import Config, config_to_toml
from apps.golems.mind.protocol.letters import Reconfigure
from apps.golems.models import Golem, Mind
from apps.portal.config_form import ConfigForm
from apps.portal.fields import ConfigFileField, config_from
from apps.portal.pages.access import golem_page, owner_only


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


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def config(request: HttpRequest, golem: Golem) -> HttpResponse:
    current = latest_config(golem)
    form, toml_form = ConfigForm(current), TomlForm(initial={"toml": config_to_toml(current)})
    if request.method == "POST":
        sent: ConfigForm | TomlForm
        if "toml" in request.POST or request.FILES:
            sent = toml_form = TomlForm(request.POST, request.FILES)
        else:
            sent = form = ConfigForm(current, request.POST)
        if sent.is_valid():
            settings = sent.config.model_copy(update={"funding": current.funding})
            try:
                inbox.post_from_person(golem, Reconfigure(config=settings))
            except Refusal as refusal:
                sent.add_error(None, str(refusal))
            else:
                messages.success(request, f"{golem} takes these up at its next heartbeat.")
                return redirect("config", golem.pk)
    return golem_page(request, golem, "golems/config.html", form=form, toml_form=toml_form)


@require_safe
@owner_only
def config_file(request: HttpRequest, golem: Golem) -> HttpResponse:
    return HttpResponse(
        config_to_toml(latest_config(golem)),
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="golem.toml"'},
    )


def latest_config(golem: Golem) -> Config:
    """Settings that are saved but not yet read count, or a second save would undo the first."""
    unread = golem.inbox.filter(kind="reconfigure", read_at=None).order_by("pk").last()
    if unread and golem.is_alive:
        return Reconfigure.model_validate(unread.data).config
    return outcomes.wake(Mind.objects.get(golem=golem)).config
