"""Writing a rule, seeing how it reads and where it would have acted, and keeping it."""

from itertools import groupby
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from apps.accounts.models import User
from apps.common.errors import Refusal
from apps.golems import teaching
from apps.golems.mind.protocol.language import WORDS, Rule, english, parse
from apps.golems.mind.protocol.language.vocabulary import usage
from apps.golems.mind.protocol.taught import title_of
from apps.golems.models import Golem
from apps.portal.rules import drawings
from apps.portal.rules.examples import BUILT_IN, EXAMPLES, TRIGGERS
from apps.portal.rules.forms import RuleForm, editor_url
from apps.trials import saved_rules
from apps.trials.backtests import jobs
from apps.trials.models import SavedRule


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def index(request: HttpRequest, rule_id: int | None = None) -> HttpResponse:
    owner = cast(User, request.user)
    saved = None if rule_id is None else get_object_or_404(SavedRule, owner=owner, pk=rule_id)
    pupil = _living(owner, request.GET.get("golem", ""))
    pupil_id = pupil.pk if pupil else None
    form = RuleForm(_fields(request, saved, Rule.model_construct() if pupil else EXAMPLES[0]))
    refusal = " ".join(map(str, form.non_field_errors())) if request.method == "POST" else ""
    # A tab that was opened before the last save must not undo it.
    stored = saved.rule.canonical() if saved else ""
    opened_on = request.POST.get("opened_on", stored)
    try:
        if form.rule and "test" in request.POST:
            return redirect("rules:test", jobs.start(owner, form.rule).pk)
        if form.rule and "teach" in request.POST:
            return _teach(request, owner, form.rule)
        if form.rule and "save" in request.POST:
            saved = saved_rules.save(
                owner, form.rule, replacing=saved if opened_on == stored else None
            )
            messages.success(request, f"“{saved.name}” is saved.")
            return redirect("rules:saved", saved.pk)
    except Refusal as refused:
        refusal = str(refused)
    context = _previewed(owner, form) | {
        "pupil": pupil,
        "refusal": refusal,
        "opened_on": opened_on,
        "examples": [(rule.name, editor_url(rule, pupil_id)) for rule in EXAMPLES],
        "built_in": [
            (rule.name, TRIGGERS[rule.name], editor_url(rule, pupil_id)) for rule in BUILT_IN
        ],
        "vocabulary": _vocabulary(),
        "saved_rules": owner.saved_rules.order_by("name"),
        "tests": owner.backtests.defer("cells", "result", "trades_csv").order_by("-pk"),
        "limits": jobs,
    }
    return render(request, "rules/index.html", context)


@require_POST
@login_required
def preview(request: HttpRequest) -> HttpResponse:
    """The parts of the page that change as a rule is typed."""
    context = _previewed(cast(User, request.user), RuleForm(request.POST))
    return render(request, "rules/as_typed.html", context)


@require_POST
@login_required
def remove(request: HttpRequest, rule_id: int) -> HttpResponse:
    saved_rules.remove(get_object_or_404(SavedRule, owner=request.user, pk=rule_id))
    return redirect("rules:index")


def _living(owner: User, golem_id: str) -> Golem | None:
    theirs = Golem.objects.living().filter(owner=owner) if golem_id else ()
    return next((golem for golem in theirs if str(golem.pk) == golem_id), None)


def _teach(request: HttpRequest, owner: User, rule: Rule) -> HttpResponse:
    if not (golem := _living(owner, request.POST["teach"])):
        raise Refusal("That is no living Golem of yours.")
    teaching.teach(golem, rule)
    messages.success(request, f"{golem} takes up “{title_of(rule)}” at its next heartbeat.")
    return redirect("playbook:index", golem.pk)


def _fields(request: HttpRequest, saved: SavedRule | None, unasked: Rule) -> dict[str, Any]:
    if request.method == "POST":
        return request.POST.dict()
    if saved:
        return saved.rule.model_dump()
    asked = {name: request.GET[name] for name in Rule.model_fields if name in request.GET}
    return Rule.model_construct().model_dump() | asked if asked else unasked.model_dump()


def _previewed(owner: User, form: RuleForm) -> dict[str, Any]:
    if form.rule is None:
        return {"form": form}
    try:
        seen = jobs.preview_for(owner, form.rule)
    except Refusal as refusal:
        return {"form": form, "no_chart": str(refusal)}
    chart, key = drawings.preview_chart(seen), drawings.preview_key(seen)
    return {"form": form, "chart": chart, "key": key, "unknown": seen.unknown}


def _vocabulary() -> list[tuple[str, list[tuple[str, str]]]]:
    """Each group of words, with an example of each word and its reading."""
    return [
        (group, [(usage(name), english(parse(usage(name), WORDS[name].kind))) for name in names])
        for group, names in groupby(WORDS, key=lambda name: WORDS[name].group)
    ]
