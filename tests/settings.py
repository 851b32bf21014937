"""The real settings, pointed at a throwaway home."""

import atexit
import os
import shutil
import tempfile

os.environ["BARDO_HOME"] = tempfile.mkdtemp(prefix="bardo-tests-")
atexit.register(shutil.rmtree, os.environ["BARDO_HOME"], ignore_errors=True)

from bardo_portal.settings import *  # noqa: F403
from bardo_portal.settings import EMBEDDED_DATABASE, HOME

# A file, as in production: threads and child processes must see the same database.
EMBEDDED_DATABASE["TEST"] = {"NAME": HOME.database}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
