from django.urls import path

from apps.portal.library import views

app_name = "library"
urlpatterns = [
    path("library/", views.index, name="index"),
    path("library/deposit/", views.deposit, name="deposit"),
    path("library/equip/", views.equip, name="equip"),
    path("library/import/", views.import_file, name="import"),
    path("library/export.json", views.export, name="export"),
]
