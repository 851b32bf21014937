"""Tokens, the Bazaar and wallets."""

from django.urls import path

from apps.portal.pages import appraisal, collection, dealing, gallery, tokens, wallets

golem_patterns = [
    path("art/", gallery.artist, name="artist"),
    path("appraisal/", appraisal.appraisal, name="appraisal"),
]

urlpatterns = [
    path("gallery/", gallery.gallery, name="gallery"),
    path("tokens/<number:token_id>/", tokens.token, name="token"),
    path("bazaar/", gallery.bazaar, name="bazaar"),
    path("bazaar/<number:token_id>/<slug:name>/", dealing.deal, name="deal"),
    path("collection/", collection.collection, name="collection"),
    path("collection/read/", collection.mark_read, name="mark-read"),
    path("collection/withdraw/", dealing.withdraw, name="withdraw"),
    path("wallets/challenge/", wallets.challenge, name="wallet-challenge"),
    path("wallets/prove/", wallets.prove, name="wallet-prove"),
    path("wallets/unlink/", wallets.unlink, name="wallet-unlink"),
    path("wallets/unfollow/", collection.stop_following, name="wallet-unfollow"),
]
