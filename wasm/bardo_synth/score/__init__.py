"""From a Golem's state and events to the CVs and gates that play a rack."""
