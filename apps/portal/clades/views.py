"""The public pages of clades."""

from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from apps.golems.models import Golem
from apps.portal.clades import ring
from apps.portal.layout.pagination import page_of
from apps.world import solaris
from apps.world.models import Clade, Loan

CLADES_LISTED = 8
LESSONS_SHOWN = 20
DEAD_SHOWN = 12


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    peopled = solaris.living().order_by("clade").values_list("clade", flat=True).distinct()
    page = page_of(request, list(peopled), CLADES_LISTED)
    shown = Clade.objects.filter(pk__in=list(page)).order_by("pk")
    members: dict[int, list[Golem]] = {clade.pk: [] for clade in shown}
    golems = Golem.objects.living().filter(member__clade__in=list(members), hidden=False)
    for golem in golems.with_vitals().select_related("member").order_by("pk"):
        members[golem.member.clade_id].append(golem)
    context = {
        "page": page,
        "clades": [(clade, members[clade.pk]) for clade in shown],
        "mine": Clade.objects.filter(owner_id=request.user.pk or 0).first(),
    }
    return render(request, "clades/index.html", context)


@require_safe
def clade(request: HttpRequest, clade_id: int) -> HttpResponse:
    found = get_object_or_404(Clade, pk=clade_id)
    is_owner = request.user.is_authenticated and found.owner_id == request.user.pk
    seen = Golem.objects.seen_by(request.user).filter(member__clade=found)
    if not (is_owner or seen.exists()):
        raise Http404
    living = list(seen.living().with_vitals().order_by("pk"))
    lessons = Loan.objects.filter(channel="clade", reader__in=seen.living(), author__in=seen)
    lessons = lessons.exclude(result=Loan.Result.SENT)
    pairs = lessons.values_list("author", "reader").annotate(Count("pk"))
    taught = {(author, reader): count for author, reader, count in pairs}
    context = {
        "clade": found,
        "is_owner": is_owner,
        "ring": ring.ring(living, taught),
        "members": [
            (
                golem,
                sum(count for (author, _), count in taught.items() if author == golem.pk),
                sum(count for (_, reader), count in taught.items() if reader == golem.pk),
            )
            for golem in living
        ],
        "totals": lessons.aggregate(
            taken=Count("pk"),
            validated=Count("pk", Q(result=Loan.Result.VALIDATED)),
            contradicted=Count("pk", Q(result=Loan.Result.CONTRADICTED)),
        ),
        # What a lesson says is Grimoire text, and the template shows it to the owner alone.
        "lessons": lessons.order_by("-pk").values(
            "at", "type", "title", "result", "source_id", "author", "author__name", "reader__name"
        )[:LESSONS_SHOWN],
        "dead": seen.dead().with_vitals().order_by("-died_at")[:DEAD_SHOWN],
    }
    return render(request, "clades/clade.html", context)
