from allauth.account.decorators import secure_admin_login
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.urls import include, path, register_converter

from apps.common.converters import Number

# Here and not at start-up, so that workers and commands never import the admin.
admin.autodiscover()
admin.site.unregister(Authenticator)  # its page would show each secret
# The admin's own form would take guesses at a password without limit.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Bardo Portal admin"

register_converter(Number, "number")

urlpatterns = [
    path("admin/", admin.site.urls),
    path("accounts/", include("apps.accounts.urls")),
    path("", include("apps.nfts.urls")),
    path("", include("apps.api.urls")),
    path("", include("apps.portal.urls")),
]
