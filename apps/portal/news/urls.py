from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.news import adding, installing, mail_links, views

app_name = "news"
menu = [MenuEntry("Notifications", "settings", 20, "News by phone, chat or email; price alerts")]
urlpatterns = [
    path("news/", views.index, name="index"),
    path("news/add/<slug:kind>/", adding.add, name="add"),
    path("news/channels/<number:channel_id>/test/", views.test, name="test"),
    path("news/channels/<number:channel_id>/topics/", views.choose_topics, name="topics"),
    path("news/channels/<number:channel_id>/remove/", views.remove, name="remove"),
    path("news/alerts/<number:alert_id>/remove/", views.remove_alert, name="remove-alert"),
    path("mail/confirm/<token>/", mail_links.follow, {"purpose": "confirm"}, name="mail-confirm"),
    path(
        "mail/unsubscribe/<token>/",
        mail_links.follow,
        {"purpose": "unsubscribe"},
        name="mail-unsubscribe",
    ),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
    path("icons/<slug:name>.png", installing.icon, name="icon"),
]
