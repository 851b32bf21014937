from django.contrib import admin
from django.urls import include, path

# Here and not at start-up, so that workers and commands never import the admin.
admin.autodiscover()

urlpatterns = [
    path("admin/", admin.site.urls),
    path("accounts/", include("allauth.urls")),
    path("", include("apps.nfts.urls")),
    path("", include("apps.portal.urls")),
]
