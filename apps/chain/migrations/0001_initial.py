import django.db.models.deletion
from django.db import migrations, models

import apps.chain.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                ("hash", models.CharField(max_length=66)),
                ("read_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.CreateModel(
            name="Dispatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(help_text="Names the act.", max_length=150, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("own", "The wallet pays"),
                            ("funded", "The treasury pays"),
                            ("sweep", "Empties the wallet"),
                        ],
                        max_length=6,
                    ),
                ),
                ("calls", models.JSONField()),
                (
                    "state",
                    models.CharField(
                        choices=[("pending", "Pending"), ("done", "Done"), ("failed", "Failed")],
                        db_index=True,
                        default="pending",
                        max_length=7,
                    ),
                ),
                ("trouble", models.TextField(blank=True, help_text="Why it waits, or failed.")),
                (
                    "gas_wei",
                    apps.chain.fields.WeiField(
                        default=0, help_text="What the wallet spent on gas, even in failing."
                    ),
                ),
                (
                    "value_wei",
                    apps.chain.fields.WeiField(
                        default=0, help_text="What the wallet sent with its calls."
                    ),
                ),
                (
                    "hash",
                    models.CharField(
                        blank=True, help_text="Of its last transaction.", max_length=66
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "verbose_name_plural": "dispatches",
            },
        ),
        migrations.CreateModel(
            name="Holding",
            fields=[
                ("token_id", models.BigIntegerField(primary_key=True, serialize=False)),
                (
                    "holder",
                    models.CharField(db_index=True, help_text="Zero once burned.", max_length=42),
                ),
                ("creator", models.CharField(max_length=42)),
                ("minted_uri", models.TextField()),
                ("uri", models.TextField(help_text="Of the latest revision.")),
            ],
        ),
        migrations.CreateModel(
            name="JournalEntry",
            fields=[
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                ("hash", models.CharField(max_length=66)),
                ("time", models.BigIntegerField(help_text="World time, in Unix seconds.")),
                ("raw_transactions", models.JSONField()),
            ],
            options={
                "verbose_name_plural": "journal entries",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Wallet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=42, unique=True)),
                ("sealed_key", models.TextField(editable=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Transaction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(help_text="Names the act.", max_length=200, unique=True)),
                ("nonce", models.BigIntegerField()),
                (
                    "to",
                    models.CharField(
                        blank=True, help_text="Empty deploys a contract.", max_length=42
                    ),
                ),
                ("data", models.BinaryField()),
                ("value_wei", apps.chain.fields.WeiField(default=0)),
                ("gas_limit", models.BigIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("signed", "Signed"),
                            ("sent", "Sent"),
                            ("mined", "Mined"),
                            ("reverted", "Reverted"),
                            ("displaced", "Displaced"),
                        ],
                        db_index=True,
                        default="signed",
                        max_length=9,
                    ),
                ),
                (
                    "hash",
                    models.CharField(
                        help_text="Of the mined signing, or else the newest.", max_length=66
                    ),
                ),
                (
                    "gas_cost_wei",
                    models.BigIntegerField(
                        help_text="What it cost or, while open, the most it can."
                    ),
                ),
                ("block_number", models.BigIntegerField(db_index=True, null=True)),
                (
                    "complaint",
                    models.TextField(blank=True, help_text="Why the node last turned it away."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "priced_at",
                    models.DateTimeField(db_index=True, help_text="When its fee was last set."),
                ),
                (
                    "overtaken_at",
                    models.DateTimeField(
                        help_text="When its nonce was first seen used with no receipt of ours.",
                        null=True,
                    ),
                ),
                (
                    "dispatch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transactions",
                        to="chain.dispatch",
                    ),
                ),
                (
                    "wallet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transactions",
                        to="chain.wallet",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Signing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hash", models.CharField(max_length=66, unique=True)),
                ("raw", models.BinaryField()),
                ("max_fee_wei", models.BigIntegerField()),
                (
                    "tip_wei",
                    models.BigIntegerField(
                        help_text="Empty on a chain without EIP-1559.", null=True
                    ),
                ),
                (
                    "transaction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="signings",
                        to="chain.transaction",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deployment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, unique=True)),
                ("address", models.CharField(max_length=42, unique=True)),
                (
                    "transaction",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, to="chain.transaction"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="dispatch",
            name="wallet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="dispatches",
                to="chain.wallet",
            ),
        ),
        migrations.CreateModel(
            name="Chain",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("chain_id", models.BigIntegerField()),
                (
                    "is_dev",
                    models.BooleanField(
                        help_text="The portal's own anvil, whose ether is worthless."
                    ),
                ),
                (
                    "first_block",
                    models.BigIntegerField(help_text="Nothing of ours is in an earlier block."),
                ),
                (
                    "dumped_through",
                    models.BigIntegerField(default=0, help_text="The dev chain's last dump."),
                ),
                (
                    "operator",
                    models.OneToOneField(
                        help_text="Deploys, mints, pays gas.",
                        on_delete=django.db.models.deletion.PROTECT,
                        to="chain.wallet",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Log",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("block_number", models.BigIntegerField()),
                ("position", models.IntegerField(help_text="Within the block.")),
                ("time", models.BigIntegerField(help_text="Its block's, in Unix seconds.")),
                ("transaction_hash", models.CharField(db_index=True, max_length=66)),
                ("name", models.CharField(max_length=60)),
                ("token_id", models.BigIntegerField(db_index=True, null=True)),
                ("arguments", models.JSONField()),
                (
                    "contract",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="chain.deployment"
                    ),
                ),
            ],
            options={
                "ordering": ["block_number", "position"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("block_number", "position"), name="one_log_a_place"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="transaction",
            constraint=models.UniqueConstraint(fields=("wallet", "nonce"), name="one_act_a_nonce"),
        ),
        migrations.AddConstraint(
            model_name="chain",
            constraint=models.CheckConstraint(condition=models.Q(("id", 1)), name="one_chain"),
        ),
    ]
