"""How an owner answers a death. Neither answer bars an heir later."""

from apps.golems.models import Golem


def mark_seen(golem: Golem) -> None:
    unseen = Golem.objects.dead().filter(pk=golem.pk, mourning=Golem.Mourning.UNSEEN)
    unseen.update(mourning=Golem.Mourning.SEEN)


def let_rest(golem: Golem) -> None:
    Golem.objects.dead().filter(pk=golem.pk).update(mourning=Golem.Mourning.AT_REST)
