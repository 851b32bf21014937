"""The world that Golems share."""

from django.urls import path

from apps.portal.pages import commons, landing, library, privacy, solaris

golem_patterns = [path("privacy/", privacy.privacy, name="privacy")]

urlpatterns = [
    path("", landing.landing, name="landing"),
    path("golems/", landing.my_golems, name="my-golems"),
    path("world/", solaris.world, name="world"),
    path("world/water/<slug:weather>.svg", solaris.water, name="water"),
    path("world/clades/", solaris.clades, name="clades"),
    path("world/clades/<number:clade_id>/", solaris.clade, name="clade"),
    path("world/lethe/", commons.lethe_river, name="lethe"),
    path("world/lethe/river.svg", commons.riverbed, name="riverbed"),
    path("world/lethe/<number:entry_id>/", commons.lethe_entry, name="lethe-entry"),
    path("world/bloodstains/", commons.bloodstains, name="bloodstains"),
    path("world/leaderboards/", commons.leaderboard, name="leaderboards"),
    path("world/leaderboards/<slug:name>/", commons.leaderboard, name="leaderboard"),
    path("library/", library.shelves, name="library"),
    path("library/deposit/", library.deposit, name="library-deposit"),
    path("library/equip/", library.equip, name="library-equip"),
    path("library/import/", library.bring_in, name="library-import"),
    path("library/export.json", library.export, name="library-export"),
]
