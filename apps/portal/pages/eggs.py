"""A Golem that waits for the prologue to end."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from apps.common.page_refresh import is_refresh
from apps.world.models import Egg


@require_safe
@login_required
def egg(request: HttpRequest, egg_id: int) -> HttpResponse:
    egg = get_object_or_404(Egg, pk=egg_id, owner=request.user)
    # An open page is told of the birth, and follows it by itself.
    if egg.golem and not is_refresh(request):
        return redirect(egg.golem)
    return render(request, "house/egg.html", {"egg": egg})
