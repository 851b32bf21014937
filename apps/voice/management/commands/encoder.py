from typing import Any

from apps.common.commands import BardoCommand
from apps.voice.understanding import encoder, listener


class Command(BardoCommand):
    help = "Fetch the small model through which Golems follow words, and fit it to the phrasebook."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Getting {encoder.REPOSITORY} (24 MB)")
        encoder.fetch()
        self.stdout.write("Fitting it to the phrasebook, which may take a minute")
        listener.loaded()
        self.stdout.write("Golems can now follow words.")
