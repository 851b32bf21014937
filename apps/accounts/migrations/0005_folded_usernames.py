from django.db import migrations, models

import apps.accounts.models
import apps.accounts.usernames


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_gate_and_rate_limits")]

    operations = [
        migrations.AlterModelOptions(name="user", options={}),
        migrations.AlterModelManagers(
            name="user", managers=[("objects", apps.accounts.models.UserManager())]
        ),
        migrations.AddField(
            model_name="user",
            name="folded_username",
            field=apps.accounts.usernames.FoldedUsernameField(
                db_index=True, default="", editable=False
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="user",
            name="is_twin",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="It shares its folded name with an older account, as release 0.1.0 allowed.",
            ),
        ),
    ]
