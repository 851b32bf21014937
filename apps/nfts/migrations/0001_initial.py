import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import apps.chain.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("chain", "0001_initial"),
        ("golems", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="BazaarAccount",
            fields=[
                ("address", models.CharField(max_length=42, primary_key=True, serialize=False)),
                (
                    "approved",
                    models.BooleanField(default=False, help_text="The Bazaar may move its tokens."),
                ),
                (
                    "owed_wei",
                    apps.chain.fields.WeiField(
                        default=0, help_text="Payments that it refused, and may withdraw."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("occasion", models.CharField(max_length=16)),
                ("title", models.TextField()),
                ("tick", models.BigIntegerField()),
                ("at", models.BigIntegerField(help_text="World time, in Unix seconds.")),
                ("emotion", models.CharField(max_length=16)),
                ("phase", models.CharField(max_length=16)),
                ("generation", models.PositiveIntegerField()),
                ("vitality", models.FloatField()),
                (
                    "dream_id",
                    models.PositiveIntegerField(help_text="Within the Golem's life.", null=True),
                ),
                (
                    "family",
                    models.CharField(blank=True, help_text="Of a dream's picture.", max_length=20),
                ),
                ("sonic_character", models.TextField(blank=True)),
                ("pcm_sha256", models.CharField(blank=True, max_length=64)),
                ("snapshot_cid", models.CharField(blank=True, max_length=59)),
                ("preview_cid", models.CharField(blank=True, max_length=59)),
                ("image_cid", models.CharField(blank=True, max_length=59)),
                ("thumbnail_cid", models.CharField(blank=True, max_length=59)),
                ("engine_cid", models.CharField(blank=True, max_length=59)),
                ("folder_cid", models.CharField(blank=True, max_length=59)),
                ("metadata_cid", models.CharField(blank=True, max_length=59)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("captured", "Captured"),
                            ("rendered", "Rendered"),
                            ("stored", "Stored"),
                            ("signed", "Signed"),
                            ("broadcast", "Broadcast"),
                            ("minted", "Minted"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="captured",
                        max_length=9,
                    ),
                ),
                (
                    "tries",
                    models.PositiveSmallIntegerField(default=0, help_text="Of the next step."),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Of the next step, or the pin."
                    ),
                ),
                (
                    "trouble",
                    models.TextField(
                        blank=True, help_text="Why it waits, failed or is not pinned."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("minted_at", models.DateTimeField(null=True)),
                ("pinned_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "golem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tokens",
                        to="golems.golem",
                    ),
                ),
                (
                    "intent",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="token",
                        to="golems.intent",
                    ),
                ),
                (
                    "transaction",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="chain.transaction",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "token",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="standing",
                        serialize=False,
                        to="nfts.token",
                    ),
                ),
                (
                    "holder",
                    models.CharField(
                        blank=True,
                        db_index=True,
                        help_text="The Bazaar while in escrow, and zero once burned.",
                        max_length=42,
                    ),
                ),
                (
                    "seller",
                    models.CharField(
                        blank=True,
                        db_index=True,
                        help_text="Whose it is: the holder, or whoever put it in escrow.",
                        max_length=42,
                    ),
                ),
                ("in_escrow", models.BooleanField(default=False)),
                (
                    "approved",
                    models.BooleanField(
                        default=False, help_text="The seller lets the Bazaar move it."
                    ),
                ),
                ("royalty_receiver", models.CharField(blank=True, db_index=True, max_length=42)),
                (
                    "last_sale_wei",
                    apps.chain.fields.WeiField(help_text="Empty until its first sale.", null=True),
                ),
                (
                    "price_wei",
                    apps.chain.fields.WeiField(help_text="At which anyone may buy it.", null=True),
                ),
                (
                    "auction",
                    models.CharField(
                        blank=True,
                        choices=[("reserve", "Reserve"), ("scheduled", "Scheduled")],
                        max_length=9,
                    ),
                ),
                ("reserve_wei", apps.chain.fields.WeiField(null=True)),
                (
                    "duration",
                    models.IntegerField(help_text="In seconds, with any extension.", null=True),
                ),
                (
                    "starts_at",
                    models.BigIntegerField(help_text="Empty until a reserve is met.", null=True),
                ),
                ("ends_at", models.BigIntegerField(db_index=True, null=True)),
                ("bid_wei", apps.chain.fields.WeiField(null=True)),
                ("bidder", models.CharField(blank=True, db_index=True, max_length=42)),
                ("offer_wei", apps.chain.fields.WeiField(null=True)),
                ("offerer", models.CharField(blank=True, db_index=True, max_length=42)),
                ("offered_at", models.BigIntegerField(null=True)),
                (
                    "asking_wei",
                    apps.chain.fields.WeiField(
                        db_index=True, help_text="The bid, price or reserve.", null=True
                    ),
                ),
                (
                    "changed_at",
                    models.BigIntegerField(default=0, help_text="The time of its last event."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rating", models.FloatField()),
                (
                    "metadata_cid",
                    models.CharField(blank=True, help_text="Empty for a comment.", max_length=59),
                ),
                ("pinned_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "dispatch",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="chain.dispatch",
                    ),
                ),
                (
                    "token",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="nfts.token",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="The same if a reorg mines it again.", max_length=100
                    ),
                ),
                (
                    "at",
                    models.BigIntegerField(
                        help_text="Its block's time: world time on the dev chain."
                    ),
                ),
                ("transaction_hash", models.CharField(db_index=True, max_length=66)),
                ("receiver", models.CharField(blank=True, db_index=True, max_length=42)),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("refund", "Refund"),
                            ("proceeds", "Proceeds"),
                            ("royalty", "Royalty"),
                            ("fee", "Fee"),
                        ],
                        max_length=8,
                    ),
                ),
                ("amount_wei", apps.chain.fields.WeiField()),
                (
                    "kept",
                    models.BooleanField(help_text="It was refused, and left to be withdrawn."),
                ),
                (
                    "log",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="chain.log",
                    ),
                ),
                (
                    "token",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="payments",
                        to="nfts.token",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="MarketEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="The same if a reorg mines it again.", max_length=100
                    ),
                ),
                (
                    "at",
                    models.BigIntegerField(
                        help_text="Its block's time: world time on the dev chain."
                    ),
                ),
                ("transaction_hash", models.CharField(db_index=True, max_length=66)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("minted", "Minted"),
                            ("transferred", "Transferred"),
                            ("burned", "Burned"),
                            ("priced", "Priced"),
                            ("unpriced", "Unpriced"),
                            ("offered", "Offered"),
                            ("offer_cancelled", "Offer Cancelled"),
                            ("auction_opened", "Auction Opened"),
                            ("auction_cancelled", "Auction Cancelled"),
                            ("bid", "Bid"),
                            ("bought", "Bought"),
                            ("offer_accepted", "Offer Accepted"),
                            ("auction_won", "Auction Won"),
                            ("auction_unsold", "Auction Unsold"),
                            ("commented", "Commented"),
                            ("revised", "Revised"),
                            ("royalties_passed", "Royalties Passed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("actor", models.CharField(blank=True, db_index=True, max_length=42)),
                ("counterparty", models.CharField(blank=True, db_index=True, max_length=42)),
                (
                    "amount_wei",
                    apps.chain.fields.WeiField(help_text="Without the buyer's fee.", null=True),
                ),
                ("royalty_wei", apps.chain.fields.WeiField(default=0)),
                (
                    "proceeds_wei",
                    apps.chain.fields.WeiField(
                        default=0, help_text="What the seller's payees got."
                    ),
                ),
                ("text", models.TextField(blank=True)),
                (
                    "log",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="chain.log",
                    ),
                ),
                (
                    "token",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="history",
                        to="nfts.token",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
    ]
