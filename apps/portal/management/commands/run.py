import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from apps.chain.models import Chain
from apps.common.commands import BardoCommand
from apps.common.errors import Refusal
from apps.common.schema import require_migrated
from apps.portal.launch import address, checks, parts
from bardo_portal.celery import QUEUES


class Command(BardoCommand):
    help = "Be one process of a portal on PostgreSQL and Redis: pages, a worker or the scheduler."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("part", choices=(parts.WEB, *QUEUES, parts.SCHEDULER))
        address.add_flags(parser)

    def handle(self, *args: Any, part: str, **options: Any) -> None:
        if not settings.OWN_WORKERS:
            raise Refusal("separate processes need DATABASE_URL and REDIS_URL; or run `bardo up`")
        checks.check_surroundings()
        require_migrated()
        if not Chain.objects.exists():
            raise Refusal("this portal has not begun: run `bardo prepare` or `bardo up` first")
        checks.check_home_is_the_databases()
        environment = parts.ENVIRONMENT
        if part == parts.WEB:
            where = address.claim(options["host"], options["port"])
            listener = where.listen()
            command, environment = parts.web(where, listener), parts.web_environment(where)
            self.stdout.write(f"Serving pages at {where.url}")
            self.stdout.flush()
        elif part == parts.SCHEDULER:
            command = parts.scheduler()
        else:
            command = parts.worker(f"{part} {os.getpid()}", part)
        os.execvpe(command[0], command, os.environ | environment)
