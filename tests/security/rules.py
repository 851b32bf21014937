"""Who may use each route. One that is missing here fails the walk in test_routes.py."""

PUBLIC = """
    landing world water clades clade lethe riverbed lethe-entry bloodstains leaderboards leaderboard
    graveyard promises glossary achievements achievement healthz
    hearth log lineage body artist memorial memorial-card reputation reputation-card
    spectre-form spectre-still
    gallery bazaar token token-metadata token-download ipfs
    compare preset shared-rack shared-rack-file
    knowledge listings-json listing listing-entry
    wallet-challenge wallet-prove mail-confirm mail-unsubscribe
    account_login account_logout account_signup account_inactive
    account_reset_password
"""
# Anyone who is signed in.
MEMBER = """
    my-golems hatch trials decisions sprites settings export-data delete-account announce
    library library-export library-import
    stall listing-buy knowledge-faucet
    collection mark-read deal withdraw wallet-unlink wallet-unfollow rack-check rack-share
    account_email account_change_password account_set_password account_reauthenticate
    mfa_index mfa_authenticate mfa_reauthenticate mfa_activate_totp mfa_deactivate_totp
    mfa_view_recovery_codes mfa_download_recovery_codes mfa_generate_recovery_codes
"""
# Whoever owns the thing in the address or the form. Here an operator is a stranger.
OWNER = """
    song feed steer pause press retire heir days day week vault ledger-csv trades trade
    grimoire entry episode playbook dreams dream decide config config-file talk talk-forget
    mortality switch-decay mourn farewell privacy appraisal rack rack-file
    library-deposit library-equip egg remove-trial sell-entry listing-delist
    purse purse-fund purse-withdraw purse-close purse-faucet purse-wallet purse-stray
"""
OPERATOR = """
    operator set-speed skip stop-skipping engagement
    upkeep switch keep-residents bring-back retry-mint metrics listing-bar
"""

EVERYONE = frozenset({"owner", "stranger", "visitor", "staff", "operator"})
ADMITTED = {
    name: who
    for names, who in (
        (PUBLIC, EVERYONE),
        (MEMBER, EVERYONE - {"visitor"}),
        (OWNER, {"owner"}),
        (OPERATOR, {"operator"}),
    )
    for name in names.split()
}
SOCKETS = {
    "ws/golems/<int:golem_id>/": EVERYONE,
    "ws/golems/<int:golem_id>/song/": {"owner"},
    "ws/news/": EVERYONE - {"visitor"},
    "": set(),  # any other address
}
# A signed link is its own proof, and the gateway takes no unsafe method.
WITHOUT_CSRF = {"mail-confirm", "mail-unsubscribe", "ipfs"}
