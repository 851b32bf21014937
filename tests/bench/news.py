"""Against a real `bardo up`: how soon news comes while other channels hang, and after a kill."""

import os
import time

import django

HANGING_OWNERS = 10
HANGING_EACH = 4


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings
    from django.core.management import call_command
    from django.test import Client

    from apps.engagement.models import Message
    from apps.golems import inbox
    from apps.golems.mind.protocol.letters import Retire
    from apps.nfts.models import Token
    from tests.bench.report import Report
    from tests.fixtures import news
    from tests.fixtures.golems import begin_world, hatch, person
    from tests.fixtures.portal import Portal, wait_until

    def add(user, server, kind, **changes):
        client = Client(headers={"Host": "localhost"})
        client.force_login(user)
        form = server.form_for(kind) | {"topics": ["death"]} | changes
        assert client.post(f"/news/add/{kind}/", form).status_code == 302

    def await_all(words):
        began = time.monotonic()
        wait_until(
            lambda: {*news.KINDS} == {e.kind for e in services.arrived if words in e.text}, 300
        )
        return time.monotonic() - began

    call_command("migrate", verbosity=0)
    begin_world()
    owner, report = person(), Report()
    ember, wick = hatch("Ember", owner), hatch("Wick", owner)
    tls, certificate = news.certify(settings.HOME.folder("run"))
    with news.serving(tls=tls) as services, news.serving() as hanging:
        environment = news.environment_for(services) | {"SSL_CERT_FILE": str(certificate)}
        environment["BARDO_NEWS_ALLOW"] += f",127.0.0.1:{hanging.server_port}"
        with Portal(settings.HOME.root, **environment).up() as portal:
            wait_until(lambda: Token.objects.minted().count() == 2, 300)
            for kind in news.KINDS:
                add(owner, services, kind)
            report.note("from adding five channels to their tests", f"{await_all('test'):.0f} s")

            count = HANGING_OWNERS * HANGING_EACH
            hanging.next.extend([news.hang] * count)
            for number in range(HANGING_OWNERS):
                user = person(f"slow{number}")
                for path in range(HANGING_EACH):
                    add(user, hanging, "webhook", address=f"{hanging.url}/{path}")
            wait_until(lambda: not hanging.next)
            inbox.post(ember.pk, Retire())
            took = await_all("Ember has died")
            report.note("from a death to all five", f"{took:.0f} s")
            hung = Message.objects.filter(topic="test", status="waiting").count()
            report.check("  other tries that hung throughout", hung, hung == count, count)

            wait_until(lambda: Token.objects.minted().filter(golem=ember).count() >= 2, 300)
            services.next.extend([news.hang] * len(news.KINDS))
            inbox.post(wick.pk, Retire())
            wait_until(lambda: not services.next)
            (worker,) = (each for each in portal.processes() if "errands" in each.cmdline())
            worker.kill()
            took = await_all("Wick has died")
            report.note("from killing the worker in five tries to their delivery", f"{took:.0f} s")
            wait_until(lambda: not Message.objects.filter(status="waiting").exists())
            copies = sum("has died" in each.text for each in services.arrived)
            report.check("copies of the two deaths", copies, copies == 10, "10")
            leaks = [each for each in news.SECRETS if each in portal.log.read_text()]
            report.check("secrets in the log", len(leaks), not leaks, "0")
    return report.passed


if __name__ == "__main__":
    raise SystemExit(not main())
