from django.core.management import call_command


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--dry-run")

    assert capsys.readouterr().out.strip() == "No changes detected"
