from django.dispatch import Signal

# Sent with `logs`, those just added or just lost to a reorg, inside the indexer's transaction.
logs_changed = Signal()

# Sent by `bardo chain check` beyond the dev chain. A later app answers (name, ok, detail).
checking = Signal()
