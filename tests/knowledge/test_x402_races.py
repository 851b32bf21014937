import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from apps.bazaar.collectors import wallet_linking
from apps.chain import usdc
from apps.knowledge import audit, facilitator
from apps.knowledge.models import Payment
from tests.fixtures.knowledge import PRICE, funded, member, open_stall, payment_for, present, sweep


def at_once(*errands):
    def run(errand):
        try:
            return errand()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(errands)) as pool:
        return list(pool.map(run, errands))


@pytest.mark.both_stacks
def test_payments_that_arrive_together_are_charged_and_delivered_once(
    transactional_db, dev_chain, monkeypatch
):
    stall, buyer, account = open_stall(), member("buyer"), funded()
    wallet_linking.link(buyer, account.address)
    both_verified, verify = threading.Barrier(2, timeout=60), facilitator.verify

    def verify_in_step(*arguments, **options):
        verify(*arguments, **options)
        both_verified.wait()

    monkeypatch.setattr(facilitator, "verify", verify_in_step)
    same = payment_for(stall.listing, account)
    one, another = (payment_for(stall.other, account) for _ in range(2))

    twice = at_once(lambda: present(stall.listing, same), lambda: present(stall.listing, same))
    two = at_once(lambda: present(stall.other, one), lambda: present(stall.other, another))
    at_once(sweep, sweep)

    assert sorted(answer.status_code for answer in twice) == [200, 402]
    assert two[0].json() == two[1].json()
    assert sorted(Payment.objects.values_list("state", flat=True)) == ["paid", "paid", "waived"]
    assert buyer.library.count() == 2
    assert usdc.balance_of(account.address) == usdc.balance_of(stall.listing.pay_to) == 2 * PRICE
    assert list(audit.problems()) == []
