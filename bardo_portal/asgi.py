import gc
import os

from django.core.asgi import get_asgi_application

from apps.common.submissions.asgi import finishing_posts
from bardo_portal import bounds

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bardo_portal.settings")
bounds.impose()
pages = finishing_posts(get_asgi_application())

# These import models, so Django must be set up first.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from apps.portal.sockets.routing import sockets  # noqa: E402

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
# Every socket waits through a full collection, which need not look at our modules again.
gc.freeze()
