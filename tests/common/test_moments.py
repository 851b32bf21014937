from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from apps.accounts.models import User
from apps.common.consistent_reads import one_moment


def sign_up_elsewhere(name):
    def sign_up():
        User.objects.create(username=name)
        connection.close()

    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(sign_up).result()


@pytest.mark.both_stacks
@pytest.mark.django_db(transaction=True)
def test_a_moment_neither_sees_a_later_write_nor_holds_it_up():
    sign_up_elsewhere("before")
    with one_moment():
        assert User.objects.count() == 1
        sign_up_elsewhere("meanwhile")
        assert User.objects.count() == 1
    assert User.objects.count() == 2
    assert connection.vendor != "sqlite" or connection.transaction_mode == "IMMEDIATE"
