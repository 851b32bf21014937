"""What a Golem sees of the market, predicts, feels and stops to think about."""
