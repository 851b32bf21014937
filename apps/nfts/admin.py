from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from apps.common.admin import ReadOnlyAdmin
from apps.nfts import minting
from apps.nfts.models import Token


@admin.register(Token)
class TokenAdmin(ReadOnlyAdmin):
    list_display = ["id", "picture", "golem", "occasion", "state", "trouble", "pinned_at"]
    list_filter = [
        "state",
        "occasion",
        "emotion",
        "phase",
        ("pinned_at", admin.EmptyFieldListFilter),
    ]
    list_select_related = ["golem"]
    search_fields = ["=id", "golem__name", "=metadata_cid", "=transaction__hash"]
    search_help_text = "A token's id, metadata CID or transaction hash, or a Golem's name."
    actions = ["try_again", "pin_again"]

    def picture(self, token: Token) -> str:
        if not token.thumbnail_cid:
            return ""
        return format_html('<img src="{}" width="48" height="48" alt="">', token.thumbnail_url)

    def has_mend_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("nfts.change_token")

    @admin.action(description="Try the failed mints again", permissions=["mend"])
    def try_again(self, request: HttpRequest, tokens: QuerySet[Token]) -> None:
        restarted = [token for token in tokens if minting.retry(token)]
        for token in restarted:
            self.log_change(request, token, "Tried the mint again.")
        self.message_user(request, f"Failed mints started again: {len(restarted)}.")

    @admin.action(description="Pin again, as for a new Kubo node", permissions=["mend"])
    def pin_again(self, request: HttpRequest, tokens: QuerySet[Token]) -> None:
        pinned = list(tokens.exclude(pinned_at=None))
        tokens.update(pinned_at=None)
        for token in pinned:
            self.log_change(request, token, "Queued to be pinned again.")
        self.message_user(request, f"Tokens to be pinned again: {len(pinned)}.")
