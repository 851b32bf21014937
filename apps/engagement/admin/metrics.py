from django.contrib import admin

from apps.common.admin_tools import ReadOnlyAdmin
from apps.engagement.models import Farewell, LogCursor, Occasion, Visit

admin.site.register([Farewell, LogCursor, Occasion, Visit], ReadOnlyAdmin)
