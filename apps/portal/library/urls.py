from django.urls import path

from apps.portal.layout.menus import MenuEntry
from apps.portal.library import views

app_name = "library"
menu = [MenuEntry("Saved beliefs", "golems", 50, "Library: what your Golems have known")]
urlpatterns = [
    path("library/", views.index, name="index"),
    path("library/deposit/", views.deposit, name="deposit"),
    path("library/equip/", views.equip, name="equip"),
    path("library/import/", views.import_file, name="import"),
    path("library/export.json", views.export, name="export"),
]
