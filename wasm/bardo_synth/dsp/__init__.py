"""Signal processing from exactly rounded operations alone, so every machine gets the same bits."""
