"""Making and revoking one's API keys."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from apps.accounts import api_keys
from apps.accounts.models import ApiKey, User
from apps.common.errors import Refusal
from apps.common.submissions.middleware import never_kept
from apps.common.submissions.records import KEY_FIELD
from apps.portal.api_keys.forms import KeyForm
from apps.portal.layout.origin import origin_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def index(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = KeyForm(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {
        "form": form,
        "keys": user.api_keys.in_force().order_by("-pk"),
        "origin": origin_of(request),
    }
    if form.is_valid():
        try:
            ticket = request.POST.get(KEY_FIELD, "")
            key, secret = api_keys.make(user, ticket=ticket, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            context |= {"form": KeyForm(), "made": key, "secret": secret}
            return never_kept(render(request, "api_keys/index.html", context))
    return render(request, "api_keys/index.html", context)


@require_POST
@login_required
def revoke(request: HttpRequest, key_id: int) -> HttpResponse:
    key = get_object_or_404(ApiKey, user=request.user, pk=key_id)
    api_keys.revoke(key)
    messages.success(request, f"“{key}” is revoked, and no longer works.")
    return redirect("api_keys:index")
