"""The Grimoire, the Playbook and dreams: what a Golem comes to believe, and how it tests that."""
