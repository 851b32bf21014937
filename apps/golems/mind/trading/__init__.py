"""Buying and selling inside the PolicyCage, and the ledger of it all."""
