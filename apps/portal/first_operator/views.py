"""The page behind the link that `bardo up` prints. Opening it does not use it up."""

from typing import cast

from allauth.account.forms import SignupForm
from allauth.account.utils import perform_login
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from apps.accounts import first_operator
from apps.accounts.models import User
from apps.common.errors import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
def index(request: HttpRequest, token: str) -> HttpResponse:
    if request.user.is_superuser:
        return redirect("operator:index")
    is_post = request.method == "POST"
    form = None if request.user.is_authenticated else SignupForm(request.POST if is_post else None)
    try:
        if not first_operator.is_open(token):
            raise Refusal(first_operator.SPENT)
        if not is_post or (form and not form.is_valid()):
            status = 400 if is_post else 200
            return render(request, "first_operator/index.html", {"form": form}, status=status)
        with transaction.atomic():  # so that the loser of a race is left with no account
            user = cast(User, form.save(request) if form else request.user)
            first_operator.appoint(token, user)
    except Refusal as refusal:
        return render(request, "first_operator/spent.html", {"reason": refusal}, status=410)
    messages.success(request, "You are this portal's operator. Its controls are under Settings.")
    if form is None:
        return redirect("operator:index")
    return cast(HttpResponse, perform_login(request, user, redirect_url=reverse("hatch:index")))
