from django.apps import apps

from apps.accounts.models import User
from apps.golems.models import Golem
from apps.operations.personal_data.tables import PERSONAL_TABLES


def test_every_table_that_points_at_a_person_or_a_golem_is_listed():
    pointing = {
        model._meta.label
        for model in apps.get_models()
        for field in model._meta.fields
        if field.related_model in (User, Golem) or field.name in ("golem_id", "owner_key")
    }

    assert pointing - {holding.table for holding in PERSONAL_TABLES} == set()
