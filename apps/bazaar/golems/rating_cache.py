"""Copying each dream's latest self-rating to its token, where a gallery can sort by it."""

from django.db.models import F, FloatField, OuterRef, QuerySet, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce

from apps.golems.mind.protocol.records import Artwork
from apps.golems.models import Golem, Record
from apps.nfts.models import Token

_UNRATED = -1.0


def refresh(artists: QuerySet[Golem]) -> None:
    """It keeps no cursor, so a copy that a crash lost is made by the next call."""
    piece = Record.objects.filter(golem=OuterRef("golem"), kind=Artwork.kind, number=OuterRef("pk"))
    rated = piece.exclude(data__rating=None).values(value=Cast(KT("data__rating"), FloatField()))
    dreams = Token.objects.filter(golem__in=artists, occasion="dream").alias(
        shown=Coalesce("rating", _UNRATED), latest=Coalesce(Subquery(rated), _UNRATED)
    )
    dreams.exclude(shown=F("latest")).update(rating=Subquery(rated))
